"""What the pipeline needs of a model and of a cache."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from summarizer.message import Message

Progress = Callable[[int, int], None]
"""Called with the work done and the work in all."""

Stop = Callable[[], bool]
"""Asked often during generation; True once a deadline has passed or more urgent work waits."""


@dataclass(frozen=True, slots=True)
class Draft:
    """What a model wrote, not yet grounded, about one piece of a topic that fits its input."""

    messages: Sequence[Message]
    candidates: Sequence[str]
    """The best first."""


class Writer(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever the same input could give other words: weights, revision or profile."""

    def write(
        self, topics: Sequence[Sequence[Message]], stop: Stop | None = None, progress: Progress | None = None
    ) -> list[list[Draft] | None]:
        """For each topic, drafts that cover all of it; None for one that was stopped or failed."""


class Writers(Protocol):
    def writer_for(self, language: str) -> Writer | None:
        """None when no model knows the language, or its model is not available now."""


class SummaryCache(Protocol):
    """Written topics, by a hash of their content and the model."""

    def get(self, keys: Iterable[str]) -> Mapping[str, str]: ...

    def put(self, key: str, value: str, message_ids: Sequence[str]) -> None:
        """The entry must not outlive any of these messages."""
