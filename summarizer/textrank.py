"""TextRank (Mihalcea and Tarau, 2004) on the sparse graph of passages and their words."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

_DAMPING = 0.7
_ROUNDS = 6


def textrank(passages: Sequence[Mapping[str, float]]) -> list[float]:
    """Each passage's centrality, 1 on average. A passage is its words, with weights above zero.

    The walk goes from a passage through one of its words to another passage with that word. So a round
    costs one step for each word, and not one for each pair of passages.
    """
    holders = Counter(word for passage in passages for word in passage)
    links = [_shares({word: passage[word] for word in passage if holders[word] > 1}) for passage in passages]
    # A passage gets the flow of each of its words, shared among the other holders, less what it put in.
    returned = [sum([share / (holders[word] - 1) for word, share in link.items()]) for link in links]
    ranks = [1.0] * len(passages)
    for _ in range(_ROUNDS if passages else 0):
        flow: dict[str, float] = defaultdict(float)
        for link, rank in zip(links, ranks, strict=True):
            for word, share in link.items():
                flow[word] += rank * share
        afresh = 1 - _DAMPING * sum(flow.values()) / len(passages)
        for_each = {word: total / (holders[word] - 1) for word, total in flow.items()}.__getitem__
        ranks = [
            afresh + _DAMPING * (sum(map(for_each, link)) - rank * own)
            for link, rank, own in zip(links, ranks, returned, strict=True)
        ]
    return ranks


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}
