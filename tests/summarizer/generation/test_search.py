"""The beam search, against its definition."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.profile import Profile
from summarizer.generation.search import Search

START, END = 0, 1


def searched(choices_after, **settings):
    search = Search(Profile(languages=(), **settings), ControlIds(start=START, first=None, end=END, pad=0))
    while search.beams:
        search.advance([choices_after(beam.ids) for beam in search.beams])
    return search.outputs()


def test_poor_beams_that_end_early_do_not_cut_off_the_best_one():
    def choices(ids):
        return [(-0.01, END), (-9, 99)] if len(ids) == 8 else [(-0.01, len(ids) + 1), (-5, END)]

    assert searched(choices, beams=2)[0] == [2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(("penalty", "best"), [(0, [2]), (1, [3, 4, 5])])
def test_the_length_penalty_decides_between_short_and_long(penalty, best):
    table = {0: [(-1, 2), (-1.1, 3)], 2: [(0, END)], 3: [(0, 4)], 4: [(0, 5)], 5: [(0, END)]}
    assert searched(lambda ids: table[ids[-1]], beams=2, length_penalty=penalty)[0] == best


@given(seed=st.integers(0, 999), beams=st.integers(1, 4), size=st.integers(1, 3))
def test_outputs_are_distinct_within_the_limit_and_repeat_no_ngram(seed, beams, size):
    def choices(ids):
        scores = np.log(np.random.default_rng([seed, *ids]).dirichlet([1, 3, 3, 3]))
        return list(zip(scores.tolist(), (END, 2, 3, 4), strict=True))

    outputs = searched(choices, beams=beams, no_repeat_ngram=size, max_output_tokens=12)
    assert len(set(map(tuple, outputs))) == len(outputs) <= beams
    for ids in outputs:
        grams = [tuple(ids[at : at + size]) for at in range(len(ids) - size + 1)]
        assert len(ids) < 12
        assert len(grams) == len(set(grams))
