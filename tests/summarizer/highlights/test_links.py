import pytest

from summarizer.digest import Link
from tests.support.highlights import highlights_of


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("see https://example.com/a?b=1&c=2.", "https://example.com/a?b=1&c=2"),
        ("(https://example.com/wiki/Go_(game))", "https://example.com/wiki/Go_(game)"),
        ("[map](https://example.com/map), then left", "https://example.com/map"),
        ("https://example.com/form에서 신청", "https://example.com/form"),
        ("https://example.com/w/강원도", "https://example.com/w/강원도"),
        ("https://example.com/cat1ㅋㅋㅋ", "https://example.com/cat1"),
        ("www.example.com/menu!", "https://www.example.com/menu"),
    ],
)
def test_an_address_is_freed_from_its_sentence(text, url):
    assert highlights_of(f"가은: {text}").links == (Link(url, ("1",)),)


def test_a_repeated_link_is_listed_once_and_outweighs_the_rest():
    script = "A: https://example.com/a\n" * 4 + "B: https://example.com/b"
    assert highlights_of(script, limit=1).links == (Link("https://example.com/a", ("1", "2", "3")),)


def test_only_web_addresses_count():
    assert highlights_of("A: javascript:alert(1) file:///etc/hosts https://...").links == ()
