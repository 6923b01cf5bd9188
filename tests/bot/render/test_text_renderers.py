import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len
from rich.console import Console

from bot.render.document import Document, Line, Section, Source, Span, Style
from bot.render.markdown import to_markdown
from bot.render.plain import to_plain
from bot.render.terminal import to_terminal

CITATION = (Span(" "), Span("↗", source=Source("1", None, "10:12")))


def document(quotation="가자", sentence="강릉에 간다."):
    heading = Line((Span("1. 여행", Style.BOLD), Span(" (수아)", Style.MUTED)))
    quoted = Line((Span("수아: ", Style.MUTED), Span(f"“{quotation}”", Style.QUOTE), *CITATION))
    links = (Line((Span("링크", Style.BOLD),)), Line((Span("https://example.com/a_b", Style.URL),)))
    topic = Section("topic", (heading, Line((Span(sentence), *CITATION)), quoted))
    return Document((topic, Section("highlights", links)))


def on_screen(shown, **options):
    screen = Console(file=io.StringIO(), **options)
    screen.print(to_terminal(shown))
    return screen.file.getvalue()


def test_plain_text_can_be_pasted_into_a_room():
    assert to_plain(document()) == (
        "1. 여행 (수아)\n• 강릉에 간다. (10:12)\n• 수아: “가자” (10:12)\n\n[링크]\n• https://example.com/a_b"
    )


def test_markdown_sets_quotations_apart():
    html = MarkdownIt().render(to_markdown(document()))
    assert "<li>강릉에 간다. (10:12)</li>\n<li>수아: <em>“가자”</em> (10:12)</li>" in html
    assert '<a href="https://example.com/a_b">' in html


@given(st.text("a1 #*_`[]()<>&!\\-+.=~|;", min_size=1).filter(lambda text: text == text.strip()))
def test_no_text_becomes_markdown(text):
    tokens = MarkdownIt().parse(to_markdown(document(text, text)))
    assert [token.type for token in tokens] == [
        token.type for token in MarkdownIt().parse(to_markdown(document()))
    ]
    _, sentence, quotation, *_ = (token.children for token in tokens if token.type == "inline")
    assert [child.content for child in sentence] == [f"{text} (10:12)"]
    assert [child.content for child in quotation] == ["수아: ", "", f"“{text}”", "", " (10:12)"]


def test_the_terminal_sets_quotations_in_italics():
    shown = on_screen(document(), force_terminal=True, color_system="standard")
    assert "\x1b[3m“가자”" in shown
    assert "\x1b[3m강릉" not in shown


def test_a_long_point_wraps_clear_of_its_bullet():
    lines = on_screen(document(sentence="word " * 12), width=40).splitlines()
    assert (lines[1][:8], lines[2][:8]) == ("  • word", "    word")


@pytest.mark.parametrize("width", [12, 40, 200])
def test_no_row_is_padded_or_too_wide(width):
    lines = on_screen(document("한글 낱말 " * 12 + "가" * 30), width=width).splitlines()
    assert [line for line in lines if line.endswith(" ") or cell_len(line) > width] == []
    assert "".join(lines).count("가") == 30


@pytest.mark.parametrize("render", [to_plain, to_markdown, on_screen])
def test_chat_text_cannot_drive_the_terminal(render):
    shown = render(document("\x1b]0;title\x07\x9b2J\u202e[bold]x :smile:"))
    assert not set(shown) & set("\x1b\x07\x9b\u202e")
    assert "[bold]x :smile:" in shown.replace("\\", "")
