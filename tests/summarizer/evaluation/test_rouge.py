from dataclasses import astuple

import pytest

from summarizer.evaluation.comparison import Comparison
from summarizer.evaluation.pairs import read_pairs
from summarizer.evaluation.rouge import rouge


def f1(prediction, reference, language, **options):
    return rouge([prediction], [[reference]], language, **options)["rouge1"].f1


def test_each_measure_has_precision_recall_and_f1():
    scores = rouge(["the cats sleep"], [["the cat does sleep here"]], "en")
    assert astuple(scores["rouge1"]) == pytest.approx((100, 60, 75))
    assert astuple(scores["rouge2"]) == pytest.approx((50, 25, 100 / 3))
    assert astuple(scores["rougeL"]) == pytest.approx((100, 60, 75))


def test_korean_goes_by_morphemes_unless_whitespace_is_asked_for():
    assert f1("학교에!", "학교는.", "ko") == 50
    assert f1("학교에!", "학교는.", "ko", whitespace=True) == 0
    assert f1("학교에 간다", "학교에 간다.", "ko", whitespace=True) == 100


@pytest.mark.parametrize(
    ("text", "language"), [("학교에 간다", "en"), ("明日行く", "ja"), ("до завтра", "ru")]
)
def test_no_script_is_dropped(text, language):
    assert f1(text, text, language) == 100


def test_the_closest_reference_counts_and_an_empty_prediction_scores_nothing():
    assert rouge(["red car", ""], [["blue sky", "red car"], ["red car"]], "en")["rouge1"].f1 == 50


@pytest.mark.parametrize(
    ("file", "published"),
    [("samsum/val.jsonl", [32.5, 10.1, 25.4]), ("dialogsum_ko/dev.jsonl", [30.2, 11.6, 23.0])],
)
def test_first_three_turns_score_as_measured_with_rouge_score_alone(shared, file, published):
    first_three = Comparison(read_pairs(shared / "data" / file)).first_three()
    assert [round(score.f1, 1) for score in first_three.scores.values()] == published
