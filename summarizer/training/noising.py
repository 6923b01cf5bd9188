"""BART's five ways to corrupt a text (Lewis et al., 2020, section 2.2), on token ids."""

from collections.abc import Collection, Sequence
from itertools import groupby

from numpy.random import Generator

from summarizer.training.options import Noise

MEAN_SPAN = 3


def corrupt(
    tokens: Sequence[int], noises: Collection[Noise], rate: float, mask: int, separator: int, rng: Generator
) -> list[int]:
    """Whole turns move first, while the separators between them are still there."""
    noised = list(tokens)
    if Noise.PERMUTATION in noises:
        noised = permute_turns(noised, separator, rng)
    if Noise.ROTATION in noises:
        noised = rotate(noised, rng)
    if Noise.DELETION in noises:
        noised = delete_tokens(noised, rate, rng)
    if Noise.INFILLING in noises:
        noised = infill_spans(noised, rate, mask, rng)
    if Noise.MASKING in noises:
        noised = mask_tokens(noised, rate, mask, rng)
    return noised


def mask_tokens(tokens: Sequence[int], rate: float, mask: int, rng: Generator) -> list[int]:
    chosen = _choose(tokens, rate, rng)
    return [mask if place in chosen else token for place, token in enumerate(tokens)]


def delete_tokens(tokens: Sequence[int], rate: float, rng: Generator) -> list[int]:
    chosen = _choose(tokens, rate, rng)
    return [token for place, token in enumerate(tokens) if place not in chosen]


def infill_spans(tokens: Sequence[int], rate: float, mask: int, rng: Generator) -> list[int]:
    """One mask for each span of Poisson length. A span of no tokens inserts a mask."""
    hidden = left = _share(tokens, rate)
    spans = []
    while left:
        spans.append(min(left, int(rng.poisson(MEAN_SPAN))))
        left -= spans[-1]
    # Spans go into different gaps between the tokens that stay, so that two never touch.
    gaps = len(tokens) - hidden + 1
    while len(spans) > gaps:
        last = spans.pop()
        spans[-1] += last
    span_in = dict(zip(rng.choice(gaps, len(spans), replace=False).tolist(), spans, strict=True))
    noised: list[int] = []
    place = 0
    for gap in range(gaps):
        if gap in span_in:
            noised.append(mask)
            place += span_in[gap]
        noised += tokens[place : place + 1]
        place += 1
    return noised


def permute_turns(tokens: Sequence[int], separator: int, rng: Generator) -> list[int]:
    turns = [list(run) for between, run in groupby(tokens, separator.__eq__) if not between]
    return [token for index in rng.permutation(len(turns)) for token in (separator, *turns[index])][1:]


def rotate(tokens: Sequence[int], rng: Generator) -> list[int]:
    start = int(rng.integers(len(tokens))) if tokens else 0
    return [*tokens[start:], *tokens[:start]]


def _choose(tokens: Sequence[int], rate: float, rng: Generator) -> set[int]:
    return set(rng.choice(len(tokens), _share(tokens, rate), replace=False).tolist())


def _share(tokens: Sequence[int], rate: float) -> int:
    """At least one token, so that a short chat still has something to predict."""
    return min(len(tokens), max(1, round(len(tokens) * rate)))
