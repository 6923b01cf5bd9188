"""The noun phrases of a text, as they are written in it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

from summarizer.text.korean import Morpheme, morphemes
from summarizer.text.normalize import HANGUL
from summarizer.text.vocabulary import VERDICTS
from summarizer.text.words import Kind, Word, words

_TOKEN = re.compile(r"[^\s,;:!?()\[\]\"“”~…]+")
_PARTICIPLE = re.compile(r"[a-z]{2}[^e]ed$")
_LONGEST_UNSPACED = 8
_NOMINAL = frozenset({"NNG", "NNP", "SL", "SH", "XSN", "UNKNOWN"})
# MeCab reads the beginnings of 이중주차, 백엔드 and 나눔장터 as other things than nouns.
_NOUN_BEGINNINGS = _NOMINAL | {"XPN", "MM", "NR", "NNB", "VV+ETN"}
_ENDINGS = ("J", "E", "VCP", "IC", "SF", "SY", "SE", "SC")
_SUFFIXES = frozenset({"들", "분", "쯤", "짜리", "끼리", "쪽", "땜", "때", "용"})

_Placed = TypeVar("_Placed", Word, Morpheme)


class Phrase(NamedTuple):
    text: str
    stems: frozenset[str]


class _Noun(NamedTuple):
    start: int
    end: int
    stems: frozenset[str]


def noun_phrases(text: str) -> Iterator[Phrase]:
    """Each noun, and each two nouns that stand side by side."""
    previous = None
    for noun in _nouns(text):
        if not noun.stems.isdisjoint(VERDICTS):
            continue
        # A participle may stand before a noun, as in "shared dashboards", but after one it states something.
        if not _PARTICIPLE.search(text, noun.start, noun.end):
            yield Phrase(text[noun.start : noun.end], noun.stems)
            if previous and text[previous.end : noun.start] == " " and noun.stems != previous.stems:
                yield Phrase(text[previous.start : noun.end], previous.stems | noun.stems)
        previous = noun


def _nouns(text: str) -> Iterator[_Noun]:
    subjects = [word for word in words(text) if word.kind is Kind.SUBJECT]
    if not HANGUL.search(text):
        yield from _other_nouns(text, subjects)
        return
    parts = morphemes(text)
    for token in _TOKEN.finditer(text):
        if inside := _within(subjects, token):
            if HANGUL.search(token[0]):
                yield from _korean_noun(_within(parts, token), inside)
            else:
                yield from _other_nouns(text, inside)


def _within(items: Sequence[_Placed], token: re.Match[str]) -> list[_Placed]:
    start, end = (bisect_left(items, edge, key=attrgetter("start")) for edge in token.span())
    return list(items[start:end])


def _korean_noun(parts: list[Morpheme], subjects: Sequence[Word]) -> Iterator[_Noun]:
    """MeCab cuts unknown loanwords into nonsense, so a word counts only whole, less its particles."""
    while parts and (parts[-1].tag.startswith(_ENDINGS) or parts[-1].surface in _SUFFIXES):
        parts.pop()
    if (
        parts
        and parts[-1].surface not in ("님", "씨")
        and parts[-1].tag in _NOMINAL
        and all(part.tag in _NOUN_BEGINNINGS for part in parts)
    ):
        end = parts[-1].start + len(parts[-1].surface)
        if stems := frozenset(word.stem for word in subjects if word.end <= end):
            yield _Noun(parts[0].start, end, stems)


def _other_nouns(text: str, subjects: Sequence[Word]) -> Iterator[_Noun]:
    """Hyphenated words, and the overlapping pairs of a script without spaces, make one noun."""
    runs: list[list[Word]] = []
    for word in subjects:
        if runs and text[runs[-1][-1].end : word.start] in ("", "-", ".", "_"):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        for group in [run] if len(run) < _LONGEST_UNSPACED else [[word] for word in run]:
            yield _Noun(group[0].start, group[-1].end, frozenset(word.stem for word in group))
