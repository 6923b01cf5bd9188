"""Second pass of topic splitting: an exchange that takes up an earlier subject joins that topic.

It is judged once, by its opening. So a topic that has closed keeps exactly its messages, whatever follows.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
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
# More than one everyday verb in common.
_LEAST_EVIDENCE = 0.4
_FRESHNESS = {
    Cue.OPENER: 1.9,
    Cue.BANTER: 0.5,
    Cue.RESPONSE: -0.8,
    Cue.NEWS: -1.4,
    Cue.CHANGE: -1.5,
    Cue.SETBACK: -2,
}


@dataclass(slots=True, eq=False)
class _Topic:
    last: Line
    size: int = 0
    speakers: set[str] = field(default_factory=set)
    terms: dict[str, int] = field(default_factory=dict)


def split_topics(lines: Sequence[Line]) -> list[list[Line]]:
    """Every line in exactly one topic; topics in the order in which they begin."""
    exchanges = find_exchanges(lines)
    openings = {exchange: _opening(exchange) for exchange in dict.fromkeys(exchanges)}
    history = _History()
    topic_of: dict[Exchange, _Topic] = {}
    for line, exchange in zip(lines, exchanges, strict=True):
        if exchange in topic_of:
            history.add(topic_of[exchange], (line,))
        elif line is openings[exchange][-1]:
            first = exchange.lines[0]
            # In a crowd, two people who ask about the same thing still hold two conversations.
            topic = None if first.crowded else history.resumed_by(openings[exchange])
            if topic is None and _is_afterthought(openings[exchange], lines):
                topic = topic_of.get(exchanges[first.position - 1])
            topic_of[exchange] = topic or _Topic(line)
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
    if topic.size > ROOMY_MESSAGES:
        return False
    return len(opening) <= _FIRST_MESSAGES or any(line.speaker in topic.speakers for line in opening)


class _History:
    """The topics so far, indexed by the words of those that can be resumed."""

    def __init__(self) -> None:
        self._of_term: dict[str, tuple[_Topic, ...]] = {}

    def add(self, topic: _Topic, lines: Sequence[Line]) -> None:
        terms = topic.terms
        topic.last = lines[-1]
        for line in lines:
            topic.size += line.size
            topic.speakers.add(line.speaker)
            for stem in () if line.crowded else line.terms:
                if stem in terms:
                    terms[stem] += 1
                else:
                    terms[stem] = 1
                    self._of_term[stem] = (*self._of_term.get(stem, ())[-_RECENT_TOPICS_OF_TERM:], topic)

    def resumed_by(self, opening: Sequence[Line]) -> _Topic | None:
        first = opening[0]
        weights = {stem: TERM_WEIGHTS[kind] for line in opening for stem, kind in line.terms.items()}
        counts = Counter(chain.from_iterable(line.terms for line in opening))
        first_words = {stem for line in opening[:_FIRST_MESSAGES] for stem in line.terms}
        shared: dict[_Topic, float] = defaultdict(float)
        shared_at_once: dict[_Topic, float] = defaultdict(float)
        for stem in filter(self._of_term.__contains__, weights):
            holders = [topic for topic in self._of_term[stem] if _is_within_reach(topic, first)]
            for topic in holders:
                # A word that several topics use points to none of them.
                rarity = weights[stem] / len(holders)
                shared[topic] += rarity * sqrt(min(topic.terms[stem], 3) * min(counts[stem], 3))
                shared_at_once[topic] += rarity * (stem in first_words)
        # Many words on either side, or many topics to choose from, share some by chance.
        scores = {
            topic: 2.4 * log1p(evidence) + 3.2 * log1p(shared_at_once[topic]) - log1p(len(topic.terms) / 30)
            for topic, evidence in shared.items()
            if evidence >= _LEAST_EVIDENCE and _may_resume(opening, topic)
        }
        if not scores:
            return None
        best = max(scores, key=scores.__getitem__)
        bar = 1.5 * log1p(sum(weights.values())) + 2.2 * log1p(len(shared) / 5) + _freshness(opening)
        return best if scores[best] > bar else None


def _is_within_reach(topic: _Topic, line: Line) -> bool:
    last = topic.last
    return (
        line.position - last.position <= _RESUMING_MESSAGES and line.minute - last.minute <= CLOSING_MINUTES
    )


def _freshness(opening: Sequence[Line]) -> float:
    """How much it sounds like a subject of its own, and not like the sequel to one."""
    cues = opening[0].cues & (Cue.OPENER | Cue.RESPONSE)
    for line in opening[:_FIRST_MESSAGES]:
        cues |= line.cues & ~(Cue.OPENER | Cue.RESPONSE)
    return sum(weight for cue, weight in _FRESHNESS.items() if cues & cue) + 0.8 * (substance(opening) <= 0.5)
