"""A Document as plain text, for pasting into a chat room."""

from bot.exports.text import printable
from bot.render.document import Document, Line, Section, Span


def to_plain(document: Document) -> str:
    return "\n\n".join(map(_section, document.sections))


def shown_text(span: Span) -> str:
    """Where nothing can link to a message, its author and time stand in for the link."""
    if span.source is None:
        return printable(span.text)
    return f"({printable(span.source.label)})" if span.source.label else ""


def _section(section: Section) -> str:
    lines = [_line(line) for line in section.lines]
    if section.kind not in ("topic", "highlights"):
        return "\n".join(lines)
    heading = lines[0] if section.kind == "topic" else f"[{lines[0]}]"
    return "\n".join([heading, *(f"• {line}" for line in lines[1:])])


def _line(line: Line) -> str:
    return "".join(map(shown_text, line.spans)).rstrip()
