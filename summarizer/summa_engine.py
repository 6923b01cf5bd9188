"""Quotations chosen by the summa package, a plain TextRank that is kept for comparison."""

from collections.abc import Sequence
from itertools import islice

from summarizer.digest import Point
from summarizer.passages import Passage
from summarizer.quoting import cost, quotation

# summa compares every sentence with every other, so a long topic is ranked in blocks.
_BLOCK = 100


def summa_points(passages: Sequence[Passage], room: float) -> list[Point]:
    """Empty when summa finds nothing, as it does in a topic whose sentences share no word."""
    from summa.summarizer import summarize

    passages = [passage for passage in passages if passage.stands]
    scores: dict[int, float] = {}
    for start in range(0, len(passages), _BLOCK):
        texts = [passage.text for passage in passages[start : start + _BLOCK]]
        for sentence, score in summarize("\n".join(texts), ratio=1.0, scores=True):
            holders = (at for at, text in enumerate(texts, start) if sentence in text)
            for at in islice(holders, 1):
                scores[at] = max(scores.get(at, 0.0), score)
    chosen: list[int] = []
    for at in sorted(scores, key=lambda at: -scores[at]):
        room -= cost([passages[at]])
        if chosen and room < 0:
            break
        chosen.append(at)
    return [quotation([passages[at]]) for at in sorted(chosen)]
