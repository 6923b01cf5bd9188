"""What the writer needs of a runtime."""

from collections.abc import Sequence
from typing import Protocol

from summarizer.writer import Stop

Ids = list[int]


class Engine(Protocol):
    @property
    def description(self) -> str: ...

    @property
    def lanes(self) -> int:
        """How many batches can run at once."""

    @property
    def batch_tokens(self) -> int:
        """The most input tokens, padding included, that one batch should hold."""

    def generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        """For each input, the outputs that reached their end, best first. A cut-off one could say anything.

        The engine may give up once `abandoned` is true.
        """


class ConvertedEngine(Engine, Protocol):
    def log_probabilities(self, source: Ids, text: Ids) -> list[float]:
        """Of each token of `text`, so that a conversion can be compared with its original."""
