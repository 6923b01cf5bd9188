"""Second pass of topic splitting: an exchange that takes up an earlier subject joins that topic.

It is judged once, by its opening. So a topic that has closed keeps exactly its messages, whatever follows.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log1p, sqrt

from summarizer.text.cues import Cue
from summarizer.topics.exchanges import (
    CLOSING_MINUTES,
    ROOMY_MESSAGES,
    TERM_WEIGHTS,
    Exchange,
    find_exchanges,
)
from summarizer.topics.lines import LOOKAHEAD_MINUTES, Line
from summarizer.topics.ranking import substance

_OPENING_MESSAGES = 16
_RECENT_TOPICS_OF_TERM = 12
_FIRST_MESSAGES = 3
# In a busy chat, a subject is forgotten sooner. It also keeps topics from depending on the distant past.
_RESUMING_MESSAGES = 150
_AFTERTHOUGHT_MINUTES = 20


@dataclass(slots=True, eq=False)
class _Topic:
    founder: str
    last: Line
    size: int = 0
    speakers: set[str] = field(default_factory=set)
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
            first = exchange.lines[0]
            topic = history.resumed_by(openings[exchange])
            if topic is None and _is_afterthought(openings[exchange], lines):
                topic = topic_of.get(exchanges[first.position - 1])
            topic_of[exchange] = topic or _Topic(first.speaker, line)
            history.add(topic_of[exchange], openings[exchange])
    topics = defaultdict(list)
    for line, exchange in zip(lines, exchanges, strict=True):
        topics[topic_of[exchange]].append(line)
    return list(topics.values())


def _opening(exchange: Exchange) -> list[Line]:
    begin = exchange.lines[0].minute
    return [line for line in exchange.lines[:_OPENING_MESSAGES] if line.minute - begin <= LOOKAHEAD_MINUTES]


def _is_afterthought(opening: Sequence[Line], lines: Sequence[Line]) -> bool:
    """A lone question soon after a conversation is most often about it, however it begins."""
    first = opening[0]
    return (
        len(opening) == 1
        and not first.crowded
        and bool(first.cues & Cue.QUESTION)
        and first.position > 0
        and first.minute - lines[first.position - 1].minute <= _AFTERTHOUGHT_MINUTES
    )


def _may_resume(opening: Sequence[Line], topic: _Topic) -> bool:
    """In a crowd, two people who ask about the same thing still hold two conversations."""
    if topic.size > ROOMY_MESSAGES:
        return False
    if opening[0].crowded:
        return topic.founder == opening[0].speaker
    return len(opening) <= _FIRST_MESSAGES or any(line.speaker in topic.speakers for line in opening)


class _History:
    """The topics so far, indexed by their words."""

    def __init__(self) -> None:
        self._of_term: dict[str, list[_Topic]] = defaultdict(list)

    def add(self, topic: _Topic, lines: Sequence[Line]) -> None:
        for line in lines:
            topic.last = line
            topic.size += line.size
            topic.speakers.add(line.speaker)
            for stem in line.terms:
                if stem not in topic.terms:
                    self._of_term[stem] = [*self._of_term[stem][-_RECENT_TOPICS_OF_TERM:], topic]
                topic.terms[stem] += 1

    def resumed_by(self, opening: Sequence[Line]) -> _Topic | None:
        first = opening[0]
        weights = {stem: TERM_WEIGHTS[kind] for line in opening for stem, kind in line.terms.items()}
        counts = Counter(stem for line in opening for stem in line.terms)
        first_words = {stem for line in opening[:_FIRST_MESSAGES] for stem in line.terms}
        shared: dict[_Topic, float] = defaultdict(float)
        shared_at_once: dict[_Topic, float] = defaultdict(float)
        for stem, weight in weights.items():
            holders = [
                topic
                for topic in self._of_term.get(stem, ())
                if first.minute - topic.last.minute <= CLOSING_MINUTES
                and first.position - topic.last.position <= _RESUMING_MESSAGES
            ]
            for topic in holders:
                # A word that several topics use points to none of them.
                rarity = weight / len(holders)
                shared[topic] += rarity * sqrt(min(topic.terms[stem], 3) * min(counts[stem], 3))
                shared_at_once[topic] += rarity * (stem in first_words)
        # Many words on either side, or many topics to choose from, share some by chance.
        scores = {
            topic: 2 * log1p(evidence) + 3 * log1p(shared_at_once[topic]) - 1.2 * log1p(len(topic.terms) / 30)
            for topic, evidence in shared.items()
            if _may_resume(opening, topic)
        }
        bar = (
            log1p(sum(weights.values()))
            + 3 * log1p(len(shared) / 5)
            - 0.5
            + 1.5 * (substance(opening) <= 0)
            + 0.7 * bool(first.cues & Cue.OPENER)
            - 0.6 * any(line.cues & (Cue.CHANGE | Cue.NEWS) for line in opening[:_FIRST_MESSAGES])
            - 0.7 * bool(first.cues & Cue.RESPONSE)
        )
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] > bar else None
