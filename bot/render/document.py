"""A post before it has any markup. Every text in it is plain text, which a renderer must escape."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

ESSENTIAL = 1000

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Style(StrEnum):
    PLAIN = "plain"
    BOLD = "bold"
    MUTED = "muted"
    QUOTE = "quote"
    """A member's own words, already between quotation marks."""
    URL = "url"
    """A web address, to be shown as it is, so that it cannot pose as another."""
    OWN = "own"
    """The bot's fixed wording, in which commands may stay tappable."""


@dataclass(frozen=True, slots=True)
class Source:
    """The message that a point rests on."""

    id: str
    thread: str | None
    label: str
    """Stands in for the link where there is none: the author, unless the line names them, and the time."""


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style = Style.PLAIN
    source: Source | None = None
    """When set, the span is a link to that message."""


@dataclass(frozen=True, slots=True)
class Line:
    spans: tuple[Span, ...]
    worth: int = ESSENTIAL
    """When a post is too long, the lines of least worth go first."""


@dataclass(frozen=True, slots=True)
class Section:
    kind: Literal["header", "topic", "highlights", "note", "text"]
    lines: tuple[Line, ...]
    """In a topic and in highlights, the first line is the heading."""
    folded: bool = False


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    command: str = ""
    """What pressing it says to the bot, as if typed without the slash."""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    sections: tuple[Section, ...]
    buttons: tuple[tuple[Button, ...], ...] = ()
    cut_note: str = ""
    """Added when lines had to go."""

    def spans(self) -> Iterator[Span]:
        return (span for section in self.sections for line in section.lines for span in line.spans)


def visible(text: str) -> str:
    """Without control characters, and those that would turn the direction of the text around it."""
    return _INVISIBLE.sub("", text)


def text_section(text: str, kind: Literal["note", "text"] = "text") -> Section:
    return Section(kind, tuple(Line((Span(line, Style.OWN),)) for line in text.splitlines()))


def text_document(text: str, *buttons: tuple[Button, ...]) -> Document:
    return Document((text_section(text),), buttons)


def fit(document: Document, fits: Callable[[Document], bool]) -> Document:
    """Drops the lines of least worth until the post fits a platform's limits, and says that it did."""
    sections = list(document.sections)
    note = (text_section(document.cut_note, "note"),) if document.cut_note else ()
    while not fits(document):
        _, at, row = min(
            (line.worth, -at, -row)
            for at, section in enumerate(sections)
            for row, line in enumerate(section.lines)
        )
        section = sections[-at]
        lines = section.lines[:-row] + section.lines[-row + 1 :]
        only_heading = len(lines) == 1 and section.kind in ("topic", "highlights")
        sections[-at : -at + 1] = [replace(section, lines=lines)] if lines and not only_heading else []
        document = replace(document, sections=(*sections, *note))
    return document
