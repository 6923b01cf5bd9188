"""What the summariser returns."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True, slots=True)
class Point:
    """One sentence of a summary, or one highlight, with the ids of the messages that it rests on."""

    text: str
    sources: tuple[str, ...]
    speaker: str | None = None
    """Who said it, for a quotation. None for a sentence that a model wrote."""
    answers: "Point | None" = None
    """The earlier words without which a short quotation would make no sense."""


@dataclass(frozen=True, slots=True)
class Action:
    text: str
    owner: str | None
    due: str | None
    sources: tuple[str, ...]
    speaker: str | None = None
    answers: Point | None = None
    """The earlier words that say what the task is about."""


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    sources: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Highlights:
    """Always quotations, with at most three sources each; the first source is the one that is quoted."""

    decisions: tuple[Point, ...] = ()
    actions: tuple[Action, ...] = ()
    questions: tuple[Point, ...] = ()
    links: tuple[Link, ...] = ()
    overturned: frozenset[str] = frozenset()
    """The ids of messages that state a plan which no longer holds. No topic quotes them."""

    @property
    def quotations(self) -> list[Point | Action]:
        """All that a reader is shown but the links."""
        items: list[Point | Action] = [*self.decisions, *self.actions, *self.questions]
        return [*(item.answers for item in items if item.answers), *items]


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    points: tuple[Point, ...]
    """Empty for a topic that is not shown."""
    engine: str
    """`textrank`, `summa` or the model's name."""
    participants: tuple[str, ...]
    """The most active first."""
    message_ids: tuple[str, ...]

    @property
    def shown(self) -> bool:
        return bool(self.points)

    @property
    def generated(self) -> bool:
        return any(point.speaker is None for point in self.points)

    @property
    def summary(self) -> str:
        return " ".join(point.text for point in self.points)

    def to_json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "summary": self.summary,
            "engine": self.engine,
            "shown": self.shown,
            "participants": list(self.participants),
            "sources": list(dict.fromkeys(source for point in self.points for source in point.sources)),
            "message_ids": list(self.message_ids),
            "points": [asdict(point) for point in self.points],
        }


@dataclass(frozen=True, slots=True)
class Digest:
    language: str
    messages: int
    speakers: int
    first: datetime | None
    last: datetime | None
    topics: tuple[Topic, ...]
    """Every message is in exactly one. The shown ones come first, in the order in which to read them."""
    highlights: Highlights

    def to_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "messages": self.messages,
            "speakers": self.speakers,
            "first": self.first.isoformat() if self.first else None,
            "last": self.last.isoformat() if self.last else None,
            "topics": [topic.to_json() for topic in self.topics],
            **{
                kind: tuple(map(asdict, getattr(self.highlights, kind)))
                for kind in ("decisions", "actions", "questions", "links")
            },
        }
