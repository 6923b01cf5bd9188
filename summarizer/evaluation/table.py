"""Scores as a table that fits 80 columns."""

from collections.abc import Iterator, Sequence

from summarizer.evaluation.comparison import Row

_HEADINGS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
_WIDEST_NAME = 24


def table(rows: Sequence[Row]) -> Iterator[str]:
    """A long name takes a line of its own."""
    width = min(_WIDEST_NAME, max(len(row.name) for row in rows))
    yield " " * width + "".join(f"{heading:>18}" for heading in _HEADINGS.values())
    yield " " * width + f"{'P':>6}{'R':>6}{'F1':>6}" * len(_HEADINGS)
    for row in rows:
        if len(row.name) > width:
            yield row.name
        scores = (row.scores[measure] for measure in _HEADINGS)
        figures = "".join(f"{score.precision:6.1f}{score.recall:6.1f}{score.f1:6.1f}" for score in scores)
        yield f"{row.name if len(row.name) <= width else '':{width}}{figures}"
    mixed = [row for row in rows if len(row.made_by) > 1]
    if mixed:
        yield ""
    for row in mixed:
        yield f"{row.name}: " + ", ".join(f"{count} by {maker}" for maker, count in row.made_by.items())
