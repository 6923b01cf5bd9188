"""Which topics matter to someone who was away."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil

from summarizer.text.cues import Cue
from summarizer.text.vocabulary import WEEKDAYS
from summarizer.text.words import Kind
from summarizer.topics.lines import Line

_CUE_WEIGHTS = {Cue.PLAN: 0.6, Cue.CHANGE: 0.4, Cue.NEWS: 0.4, Cue.BANTER: -1.8}
_FIGURE, _TIME, _WEEKDAY = 1.3, 0.3, 0.6
_SAME_SUBJECT = 0.6
_EACH_SUBJECT = 0.2
_MOST_SUBJECTS = 10
# Less is asked of a short topic, since a notice may be a single message.
_SERIOUS_BY_MESSAGES = (1.6, 2.3, 2.5, 2.7)


def substance(topic: Sequence[Line]) -> float:
    """Plans, figures and a subject that people stay on count for it; laughter counts against."""
    total = 0.0
    seen: set[str] = set()
    figure, time = Kind.FIGURE, Kind.TIME
    for line in topic:
        kinds = line.terms.values()
        total += _cue_weight(line.cues) + _FIGURE * (figure in kinds)
        if time in kinds:
            total += _TIME + _WEEKDAY * (not WEEKDAYS.isdisjoint(line.terms))
        if line.subjects:
            known = len(seen)
            seen.update(line.subjects)
            new = len(seen) - known
            total += _SAME_SUBJECT * (new < len(line.subjects)) + _EACH_SUBJECT * min(new, _MOST_SUBJECTS)
    return total


@cache
def _cue_weight(cues: int) -> float:
    return sum(weight for cue, weight in _CUE_WEIGHTS.items() if cues & cue)


def is_small_talk(topic: Sequence[Line], weight: float) -> bool:
    """`weight` is its substance."""
    return weight < _SERIOUS_BY_MESSAGES[min(len(topic), len(_SERIOUS_BY_MESSAGES)) - 1]


def spread(weights: Mapping[int, float], topics: Sequence[Sequence[Line]], count: int) -> list[int]:
    """The `count` weightiest of the topics in `weights`, but with every part of the period among them."""
    # Sheer length gathers weight, and must not let long chatter bury a short notice.
    best_first = sorted(weights, key=lambda at: -weights[at] / len(topics[at]) ** 0.35)
    if len(best_first) <= count:
        return best_first
    middles = {at: topics[at][len(topics[at]) // 2] for at in best_first}
    first = min(middles.values(), key=lambda line: line.position)
    last = max(middles.values(), key=lambda line: line.position)
    parts = ceil(count * 2 / 3)

    def part_of(line: Line) -> int:
        by_count = (line.position - first.position) / (last.position - first.position)
        by_clock = (
            (line.minute - first.minute) / (last.minute - first.minute)
            if last.minute > first.minute
            else by_count
        )
        return min(parts - 1, int(parts * (by_count + by_clock) / 2))

    best_of_part = {part_of(middles[at]): at for at in reversed(best_first)}
    chosen = list(dict.fromkeys([*best_of_part.values(), *best_first]))[:count]
    return sorted(chosen, key=best_first.index)
