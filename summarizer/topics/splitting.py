"""Second pass of topic splitting: an exchange that takes up an earlier subject joins that topic.

It is judged once, by its opening. So a topic that has closed keeps exactly its messages, whatever follows.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, sqrt

from summarizer.text.cues import Cue
from summarizer.topics.exchanges import (
    CLOSING_MINUTES,
    ROOMY_MESSAGES,
    TERM_WEIGHTS,
    Exchange,
    find_exchanges,
)
from summarizer.topics.lines import LOOKAHEAD_MINUTES, Line

_OPENING_MESSAGES = 12
_RECENT_TOPICS_OF_TERM = 12
P = dict(th=0.11, near=0.1, lead=0.05, many=0.03, least=0.8, crowd=0.4, opn=0.0, size=0.5)


@dataclass(slots=True, eq=False)
class _Topic:
    last: Line
    size: int = 0
    speakers: Counter[str] = field(default_factory=Counter)
    terms: Counter[str] = field(default_factory=Counter)


def split_topics(lines: Sequence[Line]) -> list[list[Line]]:
    """Every line in exactly one topic; topics in the order in which they begin."""
    exchanges = find_exchanges(lines)
    openings = {exchange: _opening(exchange) for exchange in dict.fromkeys(exchanges)}
    history = _History()
    topic_of: dict[Exchange, _Topic] = {}
    for line, exchange in zip(lines, exchanges, strict=True):
        if exchange in topic_of:
            history.add(topic_of[exchange], [line])
        elif line is openings[exchange][-1]:
            topic_of[exchange] = history.resumed_by(openings[exchange]) or _Topic(line)
            history.add(topic_of[exchange], openings[exchange])
    topics = defaultdict(list)
    for line, exchange in zip(lines, exchanges, strict=True):
        topics[topic_of[exchange]].append(line)
    return list(topics.values())


def _opening(exchange: Exchange) -> list[Line]:
    begin = exchange.lines[0].minute
    return [line for line in exchange.lines[:_OPENING_MESSAGES] if line.minute - begin <= LOOKAHEAD_MINUTES]


class _History:
    """The topics so far, indexed by their words."""

    def __init__(self) -> None:
        self._of_term: dict[str, list[_Topic]] = defaultdict(list)

    def add(self, topic: _Topic, lines: Sequence[Line]) -> None:
        for line in lines:
            topic.last = line
            topic.size += 1
            topic.speakers[line.speaker] += 1
            for stem in line.terms:
                if stem not in topic.terms:
                    self._of_term[stem] = [*self._of_term[stem][-_RECENT_TOPICS_OF_TERM:], topic]
                topic.terms[stem] += 1

    def resumed_by(self, opening: Sequence[Line]) -> _Topic | None:
        first = opening[0]
        weights = {stem: TERM_WEIGHTS[kind] for line in opening for stem, kind in line.terms.items()}
        counts = Counter(stem for line in opening for stem in line.terms)
        shared: dict[_Topic, float] = defaultdict(float)
        for stem, weight in weights.items():
            holders = [
                t for t in self._of_term.get(stem, ()) if first.minute - t.last.minute <= CLOSING_MINUTES
            ]
            for topic in holders:
                shared[topic] += (
                    weight * sqrt(min(topic.terms[stem], 3) * min(counts[stem], 3)) / len(holders)
                )
        total = sum(weights.values())
        best, best_score = (
            None,
            P["th"] + P["crowd"] * first.crowded + P["opn"] * bool(first.cues & Cue.OPENER),
        )
        for topic, evidence in shared.items():
            if evidence < P["least"] or topic.size > ROOMY_MESSAGES:
                continue
            score = evidence / (total ** P["size"] * len(topic.terms) ** 0.5)
            score += P["lead"] * topic.speakers[first.speaker] / topic.size
            score += P["near"] / (1 + max(0, first.minute - topic.last.minute) / 10)
            score -= P["many"] * log(len(shared))
            if score > best_score:
                best, best_score = topic, score
        return best
