"""TextRank (Mihalcea and Tarau, 2004) on the sparse graph of passages and their words."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

_DAMPING = 0.7
_ROUNDS = 8


def textrank(passages: Sequence[Mapping[str, float]]) -> list[float]:
    """Each passage's centrality, 1 on average. A passage is its words, with weights above zero.

    The walk goes from a passage through one of its words to another passage with that word. So a round
    costs one step for each word, and not one for each pair of passages.
    """
    holders = Counter(word for passage in passages for word in passage)
    links = [_shares({word: passage[word] for word in passage if holders[word] > 1}) for passage in passages]
    ranks = [1.0] * len(passages)
    for _ in range(_ROUNDS if passages else 0):
        flow: dict[str, float] = defaultdict(float)
        for link, rank in zip(links, ranks, strict=True):
            for word, share in link.items():
                flow[word] += rank * share
        afresh = 1 - _DAMPING * sum(flow.values()) / len(passages)
        ranks = [
            afresh + _DAMPING * sum((flow[word] - rank * link[word]) / (holders[word] - 1) for word in link)
            for link, rank in zip(links, ranks, strict=True)
        ]
    return ranks


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}
