"""A Document for the terminal. Text never passes through rich's markup, and loses its control characters."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.text import Text

from bot.render.document import Document, Line, Section, Style
from bot.render.plain import shown_text

# Named colours follow the terminal's own theme, light or dark.
_STYLES = {Style.BOLD: "bold", Style.MUTED: "dim", Style.QUOTE: "italic", Style.URL: "underline blue"}
_ACCENTS = {"topic": "cyan", "highlights": "magenta"}


def to_terminal(document: Document) -> RenderableType:
    parts: list[RenderableType] = []
    for section in document.sections:
        parts += [Text(), *_section(section)]
    return Group(*parts[1:])


@dataclass(frozen=True, slots=True)
class _Wrapped:
    """Its later lines stay clear of its bullet. A table would do that, but pads each line with spaces."""

    text: Text
    bullet: Text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        indent = self.bullet.cell_len
        for number, row in enumerate(self.text.wrap(console, max(2, options.max_width - indent))):
            row.rstrip()
            yield Text.assemble(" " * indent if number else self.bullet, row)


def _section(section: Section) -> Iterator[_Wrapped]:
    accent = _ACCENTS.get(section.kind)
    if accent is None:
        style = "dim" if section.kind == "note" else ""
        yield from (_Wrapped(_line(line, style), Text()) for line in section.lines)
        return
    heading, *points = section.lines
    title = _line(heading)
    title.stylize(accent, 0, len(heading.spans[0].text))
    yield _Wrapped(title, Text())
    yield from (_Wrapped(_line(point), Text("  • ", accent)) for point in points)


def _line(line: Line, style: str = "") -> Text:
    spans = ((shown_text(span), "dim" if span.source else _STYLES.get(span.style, "")) for span in line.spans)
    return Text.assemble(*spans, style=style)
