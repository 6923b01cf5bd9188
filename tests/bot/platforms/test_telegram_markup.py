import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from bot.platforms.telegram.markup import to_html
from bot.render.layout import lay_out
from summarizer.digest import Action, Digest, Highlights, Link, Point, Topic
from summarizer.message import Message
from tests.support.telegram_rules import parse_html

NOW = datetime(2027, 3, 10, tzinfo=UTC)
TRICKS = [
    "<b>", "</i>", '<a href="https://evil.example">', "&amp;", "&", "@everyone", " @mina_kim", "/forget",
    "\n",
    "\u202e", "😀" * 200, "가" * 700, "<" * 500, "x.com " * 60, "#tag " * 60, "https://x.com/@mina",
    "a@",
]  # fmt: skip
texts = st.lists(st.sampled_from(TRICKS) | st.text(max_size=20), min_size=1, max_size=4).map("".join)


def render(name, text, topics=1, points=1, chat="-1001234567890"):
    message = Message("7", NOW, name, text)
    quote = Point(text, ("7",), name)
    topic = Topic(text, (Point(text, ("7",)), *[quote] * points), "model", (name,) * 5, ("7",))
    highlights = Highlights(
        (quote,) * points,
        (Action(text, text, name, ("7",)),) * points,
        (quote,) * points,
        (Link(text, ("7",)),),
    )
    digest = Digest("en", 1, 1, NOW, NOW, (topic,) * topics, highlights)
    return parse_html(to_html(lay_out(digest, [message], "en", ZoneInfo("UTC"), title=name), chat))


@given(texts, texts, st.integers(1, 12), st.integers(0, 5), st.sampled_from(["-1001234567890", "-55"]))
def test_any_names_and_text_give_a_valid_post_that_pings_nobody(name, text, topics, points, chat):
    post = render(name, text, topics, points, chat)
    assert set(post.links) <= {"https://t.me/c/1234567890/7"}
    assert not re.search(r"(?<![A-Za-z0-9])@", post.text)
    assert not re.search(r"(^|\s)/forget", post.text)
    assert "\u202e" not in post.text
    assert "1 message" in post.text


def test_markup_and_addresses_stay_readable():
    text = render("Mina", "<b>mail</b> mina@example.com & @joon_k at https://example.com/@team/page").text
    assert "“<b>mail</b> mina@example.com & ＠joon_k at https://example.com/%40team/page”" in text


def test_a_post_that_was_cut_says_so_and_keeps_its_decisions_and_first_topic():
    text = render("Mina", "word " * 60, topics=12, points=3).text
    assert "did not fit" in text and "Decided" in text and "1. word" in text
    assert "did not fit" not in render("Mina", "word").text
