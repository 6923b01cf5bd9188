"""A Document as CommonMark."""

import re

from bot.render.document import Document, Line, Section, Span, Style
from bot.render.plain import shown_text

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
_LIST_MARKER = re.compile(r"^(\s*[0-9]*)([-+.)=])(?=\s|$|[-=])")


def to_markdown(document: Document) -> str:
    return "\n\n".join(map(_section, document.sections))


def _section(section: Section) -> str:
    if section.kind in ("topic", "highlights"):
        heading, *points = section.lines
        return "\n".join([f"## {_line(heading)}", "", *(f"- {_paragraph(line)}" for line in points)])
    return "\n\n".join(
        f"# {_line(line)}"
        if section.kind == "header" and line.spans[0].style is Style.BOLD
        else _paragraph(line)
        for line in section.lines
    )


def _paragraph(line: Line) -> str:
    """Text that begins like a list item or a rule must not become one."""
    return _LIST_MARKER.sub(r"\1\\\2", _line(line))


def _line(line: Line) -> str:
    return "".join(map(_span, line.spans)).strip()


def _span(span: Span) -> str:
    text = shown_text(span)
    if span.style is Style.URL:
        return "<" + text.replace("<", "%3C").replace(">", "%3E").replace(" ", "%20") + ">"
    text = _MARKUP.sub(r"\\\g<0>", text)
    return f"*{text}*" if span.style is Style.QUOTE else text
