"""ROUGE-1, -2 and -L (Lin, 2004), through `rouge-score`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import mecab_ko
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

MEASURES = ("rouge1", "rouge2", "rougeL")


@dataclass(frozen=True, slots=True)
class Score:
    """Each from 0 to 100."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class _Tokenizer:
    tokenize: Callable[[str], list[str]]


def rouge(
    predictions: Sequence[str],
    references: Sequence[Sequence[str]],
    language: str,
    *,
    whitespace: bool = False,
) -> dict[str, Score]:
    """The mean of each of MEASURES. A prediction with several references is scored against its closest."""
    scorer = RougeScorer(MEASURES, tokenizer=_Tokenizer(_tokenize(language, whitespace)))
    scores = [scorer.score_multi(wanted, got) for got, wanted in zip(predictions, references, strict=True)]
    return {
        measure: Score(*(100 * fmean(score[measure][part] for score in scores) for part in range(3)))
        for measure in MEASURES
    }


def _tokenize(language: str, whitespace: bool) -> Callable[[str], list[str]]:
    if language == "en":
        return DefaultTokenizer(use_stemmer=True).tokenize
    if language == "ko" and not whitespace:
        tagger = mecab_ko.Tagger("-Owakati")
        return lambda text: [
            token for token in tagger.parse(text.lower()).split() if re.search(r"[^\W_]", token)
        ]
    return lambda text: re.findall(r"\w+", text.lower())
