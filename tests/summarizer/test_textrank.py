import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.textrank import textrank


def test_the_passage_that_ties_the_others_together_ranks_first():
    ranks = textrank([{"a": 1}, {"a": 1, "b": 1, "c": 1}, {"b": 1}, {"c": 1}, {"z": 9}])
    assert max(ranks) == ranks[1]
    assert min(ranks) == ranks[4]


@given(st.lists(st.dictionaries(st.sampled_from("abcdefg"), st.floats(0.1, 5)), max_size=12))
def test_no_rank_is_lost_or_made(passages):
    ranks = textrank(passages)
    assert sum(ranks) == pytest.approx(len(passages))
    assert all(rank > 0 for rank in ranks)
