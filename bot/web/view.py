"""What the page shows, as JSON. Times are clock times in the reader's zone; messages go by their index."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.exports import Chat
from bot.period_units import Unit
from bot.periods import Period, split
from bot.render.document import Document, Line
from bot.render.layout import LONGEST_POINT, one_line
from summarizer.digest import Action, Digest, Link, Point
from summarizer.message import Message


def chat_view(chat: Chat, zone: ZoneInfo) -> dict[str, Any]:
    times = [message.time for message in chat.messages if message.time]
    return {
        "name": chat.name,
        "count": len(chat.messages),
        "first": _clock(min(times, default=None), zone),
        "last": _clock(max(times, default=None), zone),
    }


def periods_view(periods: list[Period], language: str, zone: ZoneInfo) -> list[dict[str, Any]]:
    """The periods to choose from. A chat that fits one digest can still be read day by day."""
    if periods[0].unit is Unit.ALL:
        periods = split(periods[0].messages, Unit.DAY, zone)
    if len(periods) == 1:
        return []
    views = []
    for period in periods:
        times = [message.time for message in period.messages if message.time]
        views.append(
            {
                "label": period.label(language),
                "count": len(times),
                "since": times[0].astimezone(zone).date().isoformat(),
                "until": times[-1].astimezone(zone).date().isoformat(),
            }
        )
    return views


def conversation_view(messages: Sequence[Message], digest: Digest, zone: ZoneInfo) -> list[list[Any]]:
    """Rows of time, speaker, text and the number of the shown topic, or 0."""
    shown = (topic for topic in digest.topics if topic.shown)
    numbers = {id: number for number, topic in enumerate(shown, 1) for id in topic.message_ids}
    return [
        [_clock(message.time, zone), message.speaker, message.text, numbers.get(message.id, 0)]
        for message in messages
    ]


def document_view(document: Document, digest: Digest, messages: Sequence[Message]) -> list[dict[str, Any]]:
    places = {message.id: index for index, message in enumerate(messages)}
    return [
        {
            "kind": section.kind,
            "lines": [
                {
                    "spans": [[span.style, span.text] for span in line.spans if not span.source],
                    "label": next((span.source.label for span in line.spans if span.source), ""),
                    "sources": [places[id] for id in _sources(line, digest)],
                }
                for line in section.lines
            ],
        }
        for section in document.sections
    ]


def _sources(line: Line, digest: Digest) -> Sequence[str]:
    """A post links only to a point's first message. The page has room to mark them all."""
    first = next((span.source.id for span in line.spans if span.source), None)
    if first is None:
        return ()
    text, found = "".join(span.text for span in line.spans), digest.highlights
    points = [point for topic in digest.topics for point in topic.points]
    items: list[Point | Action | Link] = [
        *points,
        *found.decisions,
        *found.actions,
        *found.questions,
        *found.links,
    ]
    for item in items:
        words = item.url if isinstance(item, Link) else one_line(item.text, LONGEST_POINT)
        if item.sources[0] == first and words in text:
            return item.sources
    return (first,)


def _clock(moment: datetime | None, zone: ZoneInfo) -> str | None:
    return moment.astimezone(zone).isoformat()[:16] if moment else None
