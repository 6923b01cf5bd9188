from collections import Counter
from itertools import pairwise
from statistics import fmean, pvariance

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

from summarizer.training.noising import (
    corrupt,
    delete_tokens,
    infill_spans,
    mask_tokens,
    permute_turns,
    rotate,
)
from summarizer.training.options import Noise

MASK, SEPARATOR = -1, -2

# Each token is its own position, so that a result shows where it came from.
texts = st.integers(1, 200).map(lambda length: list(range(length)))
rates = st.floats(0.01, 0.9)
rngs = st.integers(0, 2**32).map(default_rng)
dialogues = st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=5), min_size=1, max_size=12)


def is_share(count, tokens, rate):
    return count >= 1 and (count == 1 or abs(count - len(tokens) * rate) <= 0.5)


def spans_of(noised, length):
    """The number of tokens that each mask stands for."""
    framed = [None, *noised, length]
    return [
        after - (0 if before is None else before + 1)
        for before, token, after in zip(framed, framed[1:], framed[2:], strict=False)
        if token == MASK
    ]


@given(texts, rates, rngs)
def test_masking_replaces_its_share_of_tokens_in_place(tokens, rate, rng):
    noised = mask_tokens(tokens, rate, MASK, rng)
    assert all(after in (before, MASK) for before, after in zip(tokens, noised, strict=True))
    assert is_share(noised.count(MASK), tokens, rate)


@given(texts, rates, rngs)
def test_deletion_removes_its_share_and_leaves_no_trace(tokens, rate, rng):
    noised = delete_tokens(tokens, rate, rng)
    assert noised == [token for token in tokens if token in noised]
    assert is_share(len(tokens) - len(noised), tokens, rate)


@given(texts, rates, rngs)
def test_infilling_puts_one_mask_for_each_span(tokens, rate, rng):
    noised = infill_spans(tokens, rate, MASK, rng)
    kept = [token for token in noised if token != MASK]
    assert kept == sorted(set(kept))
    assert (MASK, MASK) not in pairwise(noised)
    assert sum(spans_of(noised, len(tokens))) == len(tokens) - len(kept)
    assert is_share(len(tokens) - len(kept), tokens, rate)


def test_infilled_spans_are_poisson_with_mean_three_and_can_be_empty():
    spans = spans_of(infill_spans(range(100_000), 0.15, MASK, default_rng(0)), 100_000)
    assert fmean(spans) == pytest.approx(3, abs=0.1)
    assert pvariance(spans) == pytest.approx(3, abs=0.25)
    assert spans.count(0) / len(spans) == pytest.approx(0.05, abs=0.01)


def joined(turns):
    return [token for turn in turns for token in (SEPARATOR, *turn)][1:]


@given(dialogues, rngs)
def test_permutation_keeps_every_turn_whole(turns, rng):
    found = [[]]
    for token in permute_turns(joined(turns), SEPARATOR, rng):
        found.append([]) if token == SEPARATOR else found[-1].append(token)
    assert sorted(found) == sorted(turns)


@given(texts, rngs)
def test_rotation_starts_the_same_cycle_elsewhere(tokens, rng):
    noised = rotate(tokens, rng)
    assert noised == tokens[noised[0] :] + tokens[: noised[0]]


@pytest.mark.parametrize(
    ("noise", "tokens", "outcomes"),
    [
        (Noise.MASKING, [0, 1, 2, 3], 4),
        (Noise.DELETION, [0, 1, 2, 3], 4),
        (Noise.ROTATION, [0, 1, 2, 3], 4),
        (Noise.PERMUTATION, joined([[0], [1, 2], [3]]), 6),
    ],
)
def test_every_outcome_is_equally_likely(noise, tokens, outcomes):
    rng = default_rng(0)
    seen = Counter(tuple(corrupt(tokens, [noise], 0.15, MASK, SEPARATOR, rng)) for _ in range(3000))
    assert list(seen.values()) == pytest.approx([3000 / outcomes] * outcomes, rel=0.15)


@given(dialogues, st.sets(st.sampled_from(Noise), min_size=1), rates, st.integers(0, 1000))
def test_any_combination_is_seeded_and_invents_no_token(turns, noises, rate, seed):
    tokens = joined(turns)
    noised = corrupt(tokens, noises, rate, MASK, SEPARATOR, default_rng(seed))
    assert noised == corrupt(tokens, sorted(noises), rate, MASK, SEPARATOR, default_rng(seed))
    assert set(Counter(noised) - Counter(tokens)) <= {MASK}
    assert tokens == joined(turns)
    if noised and noises & {Noise.MASKING, Noise.INFILLING}:
        assert MASK in noised
