"""The one layout of a digest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import chain
from zoneinfo import ZoneInfo

from bot.locales import say, say_period
from bot.render.document import Document, Line, Section, Source, Span, Style
from summarizer.digest import Action, Digest, Link, Point, Topic
from summarizer.message import Message

OPEN_TOPICS = 5
NAMED_PARTICIPANTS = 2
LONGEST_NAME = 32
LONGEST_TITLE = 80
LONGEST_POINT = 600


def lay_out(
    digest: Digest,
    messages: Sequence[Message],
    language: str,
    timezone: ZoneInfo,
    *,
    now: datetime | None = None,
    title: str = "",
    waiting: Sequence[Point] = (),
) -> Document:
    """`messages` holds at least those that the digest cites. With `now`, a day may read "today"."""
    layout = _Layout(digest, messages, language, timezone)
    shown = [topic for topic in digest.topics if topic.shown]
    found = digest.highlights
    sections = [
        layout.header(title, now.astimezone(timezone).date() if now else None),
        layout.highlights("waiting", waiting, worth=200),
        *(layout.topic(number, topic) for number, topic in enumerate(shown, 1)),
        layout.highlights("decisions", found.decisions, worth=95),
        layout.highlights("actions", found.actions, worth=90),
        layout.highlights("questions", found.questions, worth=70),
        layout.highlights("links", found.links, worth=40),
    ]
    return Document(tuple(section for section in sections if section.lines), cut_note=say(language, "cut"))


def one_line(text: str, longest: int) -> str:
    """A line break in a member's text could pose as the next line of the digest."""
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def titled(document: Document, title: str) -> Document:
    """The title may be a member's text, or empty."""
    heading = (Section("header", (_title_line(title),)),) if title else ()
    return replace(document, sections=(*heading, *document.sections))


def _title_line(title: str) -> Line:
    return Line((Span(one_line(title, LONGEST_TITLE), Style.BOLD),))


def _quotation(point: Point) -> Iterator[Span]:
    yield Span(f"{one_line(point.speaker or '', LONGEST_NAME)}: ", Style.MUTED)
    yield Span(f"“{one_line(point.text, LONGEST_POINT)}”", Style.QUOTE)


class _Layout:
    def __init__(
        self, digest: Digest, messages: Sequence[Message], language: str, timezone: ZoneInfo
    ) -> None:
        self.digest = digest
        self.language = language
        self.timezone = timezone
        self.by_id = {message.id: message for message in messages}
        days = {time.astimezone(timezone).date() for time in (digest.first, digest.last) if time}
        self.spans_days = len(days) > 1

    def header(self, title: str, today: date | None) -> Section:
        digest, language = self.digest, self.language
        parts = [
            say(language, "messages", count=digest.messages),
            say(language, "people", count=digest.speakers),
        ]
        if digest.first and digest.last:
            first, last = digest.first.astimezone(self.timezone), digest.last.astimezone(self.timezone)
            parts.insert(0, say_period(language, first, last, today))
        if left_out := sum(not topic.shown for topic in digest.topics):
            parts.append(say(language, "topics_left_out", count=left_out))
        coverage = Line((Span(" · ".join(parts), Style.MUTED),))
        heading = (_title_line(title),) if title else ()
        return Section("header", (*heading, coverage))

    def topic(self, number: int, topic: Topic) -> Section:
        names = [one_line(name, LONGEST_NAME) for name in topic.participants[: NAMED_PARTICIPANTS + 1]]
        who = ", ".join(names)
        if (others := len(topic.participants) - NAMED_PARTICIPANTS) > 1:
            who = say(self.language, "and_others", names=", ".join(names[:NAMED_PARTICIPANTS]), count=others)
        title = f"{number}. {one_line(topic.title, LONGEST_TITLE)}"
        heading = Line((Span(title, Style.BOLD), Span(f" ({who})", Style.MUTED)))
        points = (
            Line(tuple(self.point(point)), worth=100 - 3 * number - 10 * row)
            for row, point in enumerate(topic.points)
        )
        return Section("topic", (heading, *points), folded=number > OPEN_TOPICS)

    def highlights(self, kind: str, items: Sequence[Point | Action | Link], worth: int) -> Section:
        heading = Line((Span(say(self.language, kind), Style.BOLD),))
        lines = [Line(tuple(self.highlight(item)), worth=worth - 5 * row) for row, item in enumerate(items)]
        return Section("highlights", (heading, *lines) if lines else ())

    def highlight(self, item: Point | Action | Link) -> Iterator[Span]:
        if isinstance(item, Link):
            return chain([Span(item.url, Style.URL)], self.citation(item.sources[0], named=False))
        if isinstance(item, Point) and item.speaker:
            return self.point(item)
        speaker = item.speaker or self.by_id[item.sources[0]].speaker
        remarks = []
        if isinstance(item, Action):
            if item.owner and item.owner != speaker:
                remarks.append(f"→ {one_line(item.owner, LONGEST_NAME)}")
            if item.due and item.due not in item.text:
                remarks.append(f"({say(self.language, 'due', due=one_line(item.due, LONGEST_NAME))})")
        return self.point(Point(item.text, item.sources, speaker, item.answers), " ".join(remarks))

    def point(self, point: Point, remark: str = "") -> Iterator[Span]:
        if point.speaker is None:
            yield Span(one_line(point.text, LONGEST_POINT))
        else:
            yield from _quotation(point)
        if remark:
            yield Span(f" {remark}")
        if point.answers:
            yield Span(" ↩ ", Style.MUTED)
            yield from _quotation(point.answers)
        yield from self.citation(point.sources[0], named=point.speaker is not None)

    def citation(self, message_id: str, named: bool) -> Iterator[Span]:
        message = self.by_id[message_id]
        label = [] if named else [one_line(message.speaker, LONGEST_NAME)]
        if message.time:
            time = message.time.astimezone(self.timezone)
            label.append(f"{time.month}/{time.day} {time:%H:%M}" if self.spans_days else f"{time:%H:%M}")
        yield Span(" ")
        yield Span("↗", source=Source(message.id, message.thread, " ".join(label)))
