"""A model's sentences, with quotations wherever they alone would leave a false or an empty picture."""

import re
from collections.abc import Iterator, Sequence

from summarizer.digest import Point
from summarizer.passages import Passage, named_values
from summarizer.quoting import Quoter, quotation, quote
from summarizer.text.words import Kind, terms
from summarizer.topics.lines import Line
from summarizer.writing import Written

_LONG_TOPIC = 12
_MANY_FIGURES = 3
_ENOUGH_TOLD = 0.4
_SAME_MATTER = 2
_PRONOUN = re.compile(r"(?:He|She|They|His|Her|Their|It)\b|그는|그녀|그들")


def blend(
    written: Written, topic: Sequence[Line], quoter: Quoter, sentences: int, room: float
) -> list[Point]:
    """At most `sentences` of the model's, and about `room` characters from what it did not cover.

    Empty if the model told only of plans that no longer hold.
    """
    overturned = {line.message.id for line in topic if line.overturned}
    standing = [point for point in written.points if overturned.isdisjoint(point.sources[:1])]
    # Of too many, the first says what it is about and the last ones how it ended.
    del standing[1 : max(1, len(standing) - sentences + 1)]
    points = list(_without_orphans(written.points, standing))
    if not points:
        return []
    place = {line.message.id: line.position for line in topic}

    def insert(added: Point) -> None:
        begins = [min((place[source] for source in point.sources), default=0) for point in points]
        after = [at + 1 for at, begin in enumerate(begins) if begin <= place[added.sources[0]]]
        at = max(after, default=0)
        while at and at < len(points) and _leans_back(points[at]):
            at += 1
        points.insert(at, added)

    passed = written.covered | overturned
    if uncovered := [line for line in topic if line.message.id not in passed and line.terms]:
        rest = Quoter(uncovered, "", {})
        quote([rest], room)
        for point in rest.points():
            insert(point)
    elif written.in_crowd:
        for point in _details(points, quoter.points()):
            insert(point)
    elif _is_vague(points, topic):
        for point in sorted(filter(_figures, quoter.points()), key=_figures)[-1:]:
            insert(point)
    for stems in () if written.in_crowd else written.dropped:
        if len(points) < sentences:
            for passage in _source_of(stems, points, quoter.passages):
                insert(quotation([passage]))
    for point in list(_corrections(points, quoter.passages)):
        insert(point)
    return points


def _leans_back(point: Point) -> bool:
    return point.speaker is None and bool(_PRONOUN.match(point.text))


def _without_orphans(written: Sequence[Point], kept: Sequence[Point]) -> Iterator[Point]:
    """After a sentence is gone, the "he" of the next would seem to be somebody else."""
    follows = True
    for point in written:
        if follows := point in kept and (follows or not _leans_back(point)):
            yield point


def _details(points: Sequence[Point], quotations: Sequence[Point]) -> Sequence[Point]:
    """That Jo will call the landlord is true, and tells nobody what has broken."""
    told = {stem for point in points for stem in terms(point.text)}
    cited = {source for point in points for source in point.sources}
    at_stake = {stem for point in quotations for stem in terms(point.text)}
    if len(told & at_stake) >= _ENOUGH_TOLD * len(at_stake):
        return ()
    # All or none, since a question and its answer are two quotations.
    return [point for point in quotations if not cited.issuperset(point.sources)]


def _source_of(stems: Sequence[str], points: Sequence[Point], passages: Sequence[Passage]) -> list[Passage]:
    """What the model thought worth telling and told wrongly, with its question or its answer."""
    untold = set(stems).difference(*(terms(point.text) for point in points))
    source = max(
        passages, key=lambda passage: (len(untold & passage.terms.keys()), -passage.width), default=None
    )
    if source is None or len(untold & source.terms.keys()) < _SAME_MATTER:
        return []
    whole = [part for part in (source.context, source, source.answer) if part]
    quoted = " ".join(point.text for point in points if point.speaker)
    holds = all(part.stands and not part.amendment for part in whole)
    return [part for part in whole if holds and part.text not in quoted]


def _is_vague(points: Sequence[Point], topic: Sequence[Line]) -> bool:
    """That people discuss a test is true, and tells nobody how the test came out."""
    with_figures = sum(Kind.FIGURE in line.terms.values() for line in topic)
    return len(topic) >= _LONG_TOPIC and with_figures >= _MANY_FIGURES and not any(map(_figures, points))


def _figures(point: Point) -> int:
    return sum(kind is Kind.FIGURE for kind in terms(point.text).values())


def _corrections(points: Sequence[Point], passages: Sequence[Passage]) -> Iterator[Point]:
    """The later word on a day, time or price of which the points tell only the earlier one."""
    stated = {value for point in points for value in named_values(point.text)}
    cited = {source for point in points for source in point.sources}
    for passage in passages:
        later = passage.amendment
        if later is None or later.overturned or cited.isdisjoint(line.message.id for line in passage.lines):
            continue
        old, new = named_values(passage.text).keys(), named_values(later.text).keys()
        if stated & (old - new) and not stated & (new - old):
            stated |= new
            yield quotation([later])
