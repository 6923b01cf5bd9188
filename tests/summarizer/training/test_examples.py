import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.errors import YoyakError
from summarizer.evaluation.pairs import Pair
from summarizer.training.examples import languages_in, split, summaries_name_speakers
from summarizer.training.options import Recipe
from tests.support.checkpoints import ENGLISH_LESSONS, KOREAN_LESSONS, chat


def pairs_of(lessons):
    return [Pair("", messages, [summary]) for messages, summary in lessons]


@given(st.integers(1, 6000), st.none() | st.integers(1, 6000))
def test_held_out_pairs_are_never_trained_on_and_cost_none_of_max_examples(count, most):
    parts = split(range(count), Recipe(max_examples=most))
    assert not set(parts.train) & set(parts.held_out)
    assert len(parts.train) == min(most or count, count - len(parts.held_out))
    assert len(parts.held_out) == min(200, min(count, most or count) // 20)


def test_a_sample_comes_from_all_of_a_sorted_file_and_follows_the_seed():
    first, again, other = (split(range(1000), Recipe(max_examples=50, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert min(first.train) < 200 < 800 < max(first.train)


def test_a_validation_set_takes_nothing_from_training():
    parts = split(range(100), Recipe(), validation=["own"])
    assert (len(parts.train), parts.held_out) == (100, ["own"])
    assert len(split(range(100), Recipe(), validation=range(35_000)).held_out) == 1000


def test_a_model_claims_only_the_languages_that_it_saw_enough_of():
    assert languages_in(pairs_of(KOREAN_LESSONS + ENGLISH_LESSONS)) == ("ko", "en")
    assert languages_in(pairs_of(KOREAN_LESSONS * 10 + ENGLISH_LESSONS)) == ("ko",)
    with pytest.raises(YoyakError, match="'ja'"):
        languages_in(pairs_of([(chat("A: あしたは会議がありますか"), "会議")]))


def test_speakers_are_shown_only_when_summaries_name_them():
    assert summaries_name_speakers(pairs_of(ENGLISH_LESSONS))
    assert not summaries_name_speakers(pairs_of(KOREAN_LESSONS))
