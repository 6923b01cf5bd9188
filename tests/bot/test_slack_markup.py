import pytest

from bot.slack_markup import referenced_ids, to_text

NAMES = {"U1": "수아", "C1": "공지", "S1": "dev"}


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("<@U1> <@U2|old> <@U3>", "@수아 @old @U3"),
        ("<#C1> <#C2|general> <#C1|>", "#공지 #general #공지"),
        ("<!subteam^S1> <!subteam^S2|@ops> <!here|here> <!channel>", "@dev @ops @here @channel"),
        ("<!date^1392734382^{date}|18 Feb 2014>", "18 Feb 2014"),
        ("<https://example.com/a?b=1&amp;copy=2>", "https://example.com/a?b=1&copy=2"),
        ("<https://example.com/t|티켓>", "티켓 (https://example.com/t)"),
        ("<http://example.com|example.com>", "http://example.com"),
        ("<https://example.com/long/path|example.com/lo…>", "https://example.com/long/path"),
        ("<mailto:a@example.com|a@example.com>", "a@example.com"),
        ("&lt;@U1&gt; &amp;lt;", "<@U1> &lt;"),
        (":coffee::+1::skin-tone-3: :our_logo:", "☕👍🏼 :our_logo:"),
        (
            "at 10:100:30, `:coffee:` <https://example.com/:coffee:>",
            "at 10:100:30, `:coffee:` https://example.com/:coffee:",
        ),
    ],
)
def test_markup_becomes_what_a_member_sees(raw, text):
    assert to_text(raw, NAMES) == text


def test_the_ids_to_look_up_are_listed():
    assert referenced_ids("<@U1> <#C2|x> <!subteam^S3> <!here> &lt;@U4&gt;") == {"U1", "C2", "S3"}
