"""A Document for the terminal. Text never passes through rich's markup, and loses its control characters."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from bot.render.document import Document, Line, Section, Style
from bot.render.plain import shown_text

# Named colours follow the terminal's own theme, light or dark.
_STYLES = {Style.BOLD: "bold", Style.MUTED: "dim", Style.QUOTE: "italic", Style.URL: "underline blue"}
_ACCENTS = {"topic": "cyan", "highlights": "magenta"}


def to_terminal(document: Document) -> RenderableType:
    parts = [part for section in document.sections for part in (Text(), *_section(section))]
    return Group(*parts[1:])


def _section(section: Section) -> Iterator[RenderableType]:
    accent = _ACCENTS.get(section.kind)
    if accent is None:
        yield from (_line(line, "dim" if section.kind == "note" else "") for line in section.lines)
        return
    heading, *points = section.lines
    title = _line(heading)
    title.stylize(accent, 0, len(heading.spans[0].text))
    yield title
    # A table, so that a point's later lines stay clear of its bullet.
    bullets = Table.grid()
    bullets.add_column(no_wrap=True, style=accent)
    bullets.add_column(overflow="fold")
    for point in points:
        bullets.add_row(Text("  • "), _line(point))
    yield bullets


def _line(line: Line, style: str = "") -> Text:
    spans = ((shown_text(span), "dim" if span.source else _STYLES.get(span.style, "")) for span in line.spans)
    text = Text.assemble(*spans, style=style)
    text.rstrip()
    return text
