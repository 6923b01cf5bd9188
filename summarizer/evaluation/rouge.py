"""ROUGE-1, -2 and -L (Lin, 2004), through `rouge-score`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from summarizer.text.korean import morphemes
from summarizer.text.normalize import HANGUL

MEASURES = ("rouge1", "rouge2", "rougeL")

_LETTER = re.compile(r"[^\W_]")
_OUTER_PUNCTUATION = re.compile(r"^[\W_]+|(?<=[^\W_])[\W_]+$")
_UNSPACED = ("ja", "zh", "th")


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
    """The mean of each of MEASURES. A prediction with several references is scored against its closest.

    English is stemmed. Korean goes by morphemes without punctuation, or by `whitespace`.
    """

    @cache
    def scorer(language: str) -> RougeScorer:
        return RougeScorer(MEASURES, tokenizer=_Tokenizer(_tokenize(language, whitespace)))

    # The English tokenizer drops all Hangul, so a Korean pair in an English file would score nothing.
    scores = [
        scorer("ko" if any(map(HANGUL.search, wanted)) else language).score_multi(wanted, got)
        for got, wanted in zip(predictions, references, strict=True)
    ]
    return {
        measure: Score(*(100 * fmean(score[measure][part] for score in scores) for part in range(3)))
        for measure in MEASURES
    }


def token_kind(language: str, whitespace: bool) -> str:
    """What is counted. Figures for different kinds cannot be compared."""
    if language == "en":
        return "stemmed words"
    if language == "ko" and not whitespace:
        return "morphemes"
    return "characters" if language in _UNSPACED else "words between spaces"


def _tokenize(language: str, whitespace: bool) -> Callable[[str], list[str]]:
    tokenizers: dict[str, Callable[[str], list[str]]] = {
        "stemmed words": DefaultTokenizer(use_stemmer=True).tokenize,
        "morphemes": _morphemes,
        "characters": lambda text: _LETTER.findall(text.lower()),
        "words between spaces": _words,
    }
    return tokenizers[token_kind(language, whitespace)]


def _morphemes(text: str) -> list[str]:
    return [part.surface.lower() for part in morphemes(text) if _LETTER.search(part.surface)]


def _words(text: str) -> list[str]:
    return [bare for word in text.lower().split() if (bare := _OUTER_PUNCTUATION.sub("", word))]
