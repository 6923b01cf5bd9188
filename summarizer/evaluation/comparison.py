"""Summarises pairs with one engine and with the baselines, and says who really wrote each summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from summarizer.digest import Topic
from summarizer.evaluation.pairs import Pair
from summarizer.evaluation.rouge import Score, rouge, token_kind
from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from summarizer.text.language import detect_language

_QUOTING = (Engine.TEXTRANK, Engine.SUMMA)
_FIRST_THREE = "first three"


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    made_by: dict[str, int]
    """How many of its summaries each engine or model made."""
    scores: dict[str, Score]


def as_shown(topic: Topic) -> str:
    """A reader sees who is quoted, and the baselines are scored with their speakers too."""
    return " ".join(
        f"{point.speaker}: {point.text}" if point.speaker else point.text for point in topic.points
    )


class Comparison:
    def __init__(self, pairs: Sequence[Pair], *, whitespace: bool = False) -> None:
        self.conversations = [pair.messages for pair in pairs]
        self.language = detect_language(message.text for pair in pairs for message in pair.messages)
        self.tokens = token_kind(self.language, whitespace)
        self._references = [pair.summaries for pair in pairs]
        self._whitespace = whitespace

    def of_topics(self, topics: Sequence[Topic]) -> Row:
        """Named for all that had a hand in it, so that a fallback never passes for the model."""
        made_by = Counter(topic.engine for topic in topics)
        makers = sorted(made_by, key=lambda name: (name == Engine.TEXTRANK, name))
        summaries = [as_shown(topic) for topic in topics]
        return self._row(" + ".join(makers), {name: made_by[name] for name in makers}, summaries)

    def of_ungrounded(self, model: str, summaries: Sequence[str]) -> Row:
        return self._row(f"{model}, ungrounded", {model: len(summaries)}, summaries)

    def baselines(self, beside: Engine) -> Iterator[Row]:
        for engine in _QUOTING:
            if engine is not beside:
                yield self.of_topics(Summarizer(engine).summarize_topics(self.conversations))
        yield self.first_three()

    def first_three(self) -> Row:
        openings = [
            " ".join(f"{message.speaker}: {message.text}" for message in messages[:3])
            for messages in self.conversations
        ]
        return self._row(_FIRST_THREE, {_FIRST_THREE: len(openings)}, openings)

    def _row(self, name: str, made_by: dict[str, int], summaries: Sequence[str]) -> Row:
        scores = rouge(summaries, self._references, self.language, whitespace=self._whitespace)
        return Row(name, made_by, scores)
