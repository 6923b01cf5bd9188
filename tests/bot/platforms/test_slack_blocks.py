from hypothesis import given
from hypothesis import strategies as st

from bot.platforms.slack.blocks import to_message
from bot.render.document import Document, Line, Section, Source, Span, Style
from tests.support.slack_rules import show

WORKSPACE = "https://hiking.slack.example"
PIECES = st.sampled_from(
    ["<", ">", "&", "|", "*", "<!channel>", "<@U1>", "@here", "@\u202echannel", "&lt;",
     "https://", "a.example/", "<https://a.example|bank>", "한글", " ", "\n", "&" * 700]
)  # fmt: skip
TEXTS = st.lists(PIECES, min_size=1, max_size=8).map("".join)


def shown(*lines, note=""):
    return show(to_message(Document((Section("text", lines),), cut_note=note), WORKSPACE, "C1"))


@given(st.lists(st.tuples(TEXTS, st.sampled_from(Style)), min_size=1, max_size=6))
def test_no_text_pings_poses_as_a_link_or_passes_a_limit(spans):
    line = Line((Span("1."), *(Span(text, style) for text, style in spans)))
    assert not [label for _, label in shown(line, line).links if label]


def test_words_and_addresses_show_as_they_were_written():
    words, address = "a < b && <@U1> R&D", "https://a.example/?a=1&b=2"
    disguised = "https://bank.example@a.example/"
    post = shown(
        *(Line((span,)) for span in (Span(words), Span(address, Style.URL), Span(disguised, Style.URL)))
    )
    assert post.text.splitlines() == [words, address, disguised]
    assert post.links == [(address, "")]


def test_a_message_that_slack_never_held_is_cited_in_words():
    post = shown(
        Line(
            (
                Span("Yes "),
                Span("↗", source=Source("import-1", None, "Mina 10:12")),
            )
        )
    )
    assert (post.text, post.links) == ("Yes (Mina 10:12)", [])


def test_a_long_post_keeps_its_worthiest_lines_and_says_that_it_was_cut():
    post = shown(*(Line((Span(f"line {n} " + "가" * 500),), worth=100 - n) for n in range(80)), note="Cut.")
    assert "line 0 " in post.text and "line 20 " in post.text and "line 79 " not in post.text
    assert post.text.endswith("Cut.")
