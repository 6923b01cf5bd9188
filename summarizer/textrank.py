"""TextRank (Mihalcea and Tarau, 2004) on the sparse graph of passages and their words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

_DAMPING = 0.7
_ROUNDS = 8


def textrank(passages: Sequence[Mapping[str, float]], priors: Sequence[float]) -> list[float]:
    """Each passage's centrality, 1 on average. A passage is its words with their weights.

    The walk goes from a passage through one of its words to another passage with that word, and starts
    afresh in proportion to `priors`. So a round costs one step a word, and not one for each pair of passages.
    """
    holders: dict[str, list[int]] = defaultdict(list)
    for at, passage in enumerate(passages):
        for word in passage:
            holders[word].append(at)
    links = [
        {word: weight for word, weight in passage.items() if len(holders[word]) > 1} for passage in passages
    ]
    totals = [sum(link.values()) for link in links]
    scale = len(priors) / (sum(priors) or 1)
    restart = ranks = [prior * scale for prior in priors]
    for _ in range(_ROUNDS):
        flow: dict[str, float] = defaultdict(float)
        for link, total, rank in zip(links, totals, ranks, strict=True):
            for word, weight in link.items():
                flow[word] += rank * weight / total
        afresh = 1 - _DAMPING * sum(flow.values()) / (len(passages) or 1)
        ranks = [
            afresh * start
            + _DAMPING
            * sum(
                (flow[word] - rank * weight / total) / (len(holders[word]) - 1)
                for word, weight in link.items()
            )
            for start, link, total, rank in zip(restart, links, totals, ranks, strict=True)
        ]
    return ranks
