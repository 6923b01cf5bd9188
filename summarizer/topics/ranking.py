"""Which topics matter to someone who was away."""

from collections.abc import Mapping, Sequence
from math import ceil

from summarizer.text.cues import Cue
from summarizer.text.words import Kind
from summarizer.topics.lines import Line

R = dict(
    plan=1.0,
    fig=0.5,
    time=0.5,
    link=1.0,
    q=0.3,
    banter=-1.0,
    rep=0.5,
    long=0.5,
    change=0.5,
    th=2.2,
    per=0.45,
    one=0.9,
)


def substance(topic: Sequence[Line]) -> float:
    """Plans, figures, links and a subject that people stay on count for it; laughter counts against."""
    total = 0.0
    seen: set[str] = set()
    for line in topic:
        kinds = set(line.terms.values())
        subjects = {stem for stem, kind in line.terms.items() if kind is Kind.SUBJECT}
        total += (
            R["plan"] * bool(line.cues & Cue.PLAN)
            + R["fig"] * (Kind.FIGURE in kinds)
            + R["time"] * (Kind.TIME in kinds)
            + R["link"] * bool(line.cues & Cue.LINK)
            + R["q"] * bool(line.cues & Cue.QUESTION)
            + R["banter"] * bool(line.cues & Cue.BANTER)
            + R["change"] * bool(line.cues & Cue.CHANGE)
            + R["rep"] * (not seen.isdisjoint(subjects))
            + R["long"] * min(4, len(subjects) // 4)
        )
        seen |= subjects
    return total


def is_small_talk(topic: Sequence[Line], weight: float) -> bool:
    """`weight` is its substance. Less is asked of a short topic, since a notice may be one message."""
    return weight < min(R["th"], R["one"] + R["per"] * (len(topic) - 1))


def spread(weights: Mapping[int, float], topics: Sequence[Sequence[Line]], count: int) -> list[int]:
    """The `count` weightiest of the topics in `weights`, but with every part of the period among them."""
    best_first = sorted(weights, key=lambda at: -weights[at])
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
    return sorted(chosen, key=lambda at: -weights[at])
