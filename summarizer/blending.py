"""A model's sentences, with quotations wherever they alone would leave a false picture."""

from collections.abc import Iterator, Sequence

from summarizer.digest import Point
from summarizer.passages import Passage, named_values
from summarizer.quoting import Quoter, quotation, quote
from summarizer.topics.lines import Line
from summarizer.writing import Written


def blend(
    written: Written, topic: Sequence[Line], passages: Sequence[Passage], sentences: int, room: float
) -> list[Point]:
    """At most `sentences` of the model's, and about `room` characters from what it did not cover."""
    points = list(written.points)
    # Of too many, the first says what it is about and the last ones how it ended.
    del points[1 : max(1, len(points) - sentences + 1)]
    place = {line.message.id: line.position for line in topic}

    def insert(added: Point) -> None:
        begins = [min((place[source] for source in point.sources), default=0) for point in points]
        after = [at + 1 for at, begin in enumerate(begins) if begin <= place[added.sources[0]]]
        points.insert(max(after, default=0), added)

    if uncovered := [line for line in topic if line.message.id not in written.covered and line.terms]:
        rest = Quoter(uncovered, "", {})
        quote([rest], room)
        for point in rest.points():
            insert(point)
    for point in list(_corrections(points, passages)):
        insert(point)
    return points


def _corrections(points: Sequence[Point], passages: Sequence[Passage]) -> Iterator[Point]:
    """The later word on a day, time or price of which the points tell only the earlier one."""
    stated = {value for point in points for value in named_values(point.text)}
    cited = {source for point in points for source in point.sources}
    for passage in passages:
        later = passage.amendment
        if later is None or cited.isdisjoint(line.message.id for line in passage.lines):
            continue
        old, new = named_values(passage.text).keys(), named_values(later.text).keys()
        if stated & (old - new) and not stated & (new - old):
            stated |= new
            yield quotation([later])
