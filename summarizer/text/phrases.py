"""The noun phrases of a text, as they are written in it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeVar

from summarizer.text import vocabulary
from summarizer.text.korean import Morpheme, word_morphemes
from summarizer.text.memo import remembered
from summarizer.text.normalize import HANGUL
from summarizer.text.words import Kind, Word, stems_of, words

_STEM = itemgetter(0)
_PIECE = re.compile(r"[^\s,;:!?()\[\]\"“”~…]+")
_PARTICIPLE = re.compile(r"[a-z]{2}[^e]ed$")
_LONGEST_UNSPACED = 8
_NOMINAL = frozenset({"NNG", "NNP", "SL", "SH", "XSN", "UNKNOWN"})
# MeCab reads the beginnings of 이중주차, 합주실 and 나눔장터 as other things than nouns.
_NOUN_BEGINNINGS = _NOMINAL | {"XPN", "MM", "NR", "NNB", "VV+ETN", "IC", "JKG"}
_ENDINGS = ("J", "E", "VCP", "IC", "SF", "SY", "SE", "SC")
# Forms of address, and verb endings that MeCab reads as nouns.
_NO_NOUN = re.compile("^[님씨임남함됨]$|(?:세요|니[다당]|중임)$")
_SUFFIXES = frozenset({"들", "분", "쯤", "짜리", "끼리", "쪽", "땜", "때", "용"})

_Placed = TypeVar("_Placed", Word, Morpheme)


class Phrase(NamedTuple):
    text: str
    stems: frozenset[str]


class _Noun(NamedTuple):
    start: int
    end: int
    stems: frozenset[str]


def noun_phrases(text: str, wanted: Set[str]) -> Iterator[Phrase]:
    """Each noun that has a `wanted` stem, and each two of them side by side. `text` is normalised."""
    tokens = text.split()
    previous = None
    for at, token in enumerate(tokens):
        before, previous = previous, None
        if wanted.isdisjoint(map(_STEM, stems_of(token))) or (token.isascii() and _is_no_noun(tokens, at)):
            continue
        for noun in _nouns(token):
            phrase = Phrase(token[noun.start : noun.end], noun.stems)
            # A participle may stand before a noun ("shared dashboards"); after one it states something.
            if not _PARTICIPLE.search(phrase.text):
                if not noun.stems <= vocabulary.VAGUE:
                    yield phrase
                if before and not noun.start and noun.stems != before.stems:
                    yield Phrase(f"{before.text} {phrase.text}", before.stems | noun.stems)
            previous = phrase if noun.end == len(token) else None


def _is_no_noun(tokens: Sequence[str], at: int) -> bool:
    """English has no tagger here, but its neighbours give away most verbs, adjectives and exclamations."""
    word = tokens[at]
    before = tokens[at - 1].lower() if at else "."
    if before in vocabulary.BEFORE_A_NOUN or (before[-1].isalpha() and not word.islower()):
        return False
    if before in vocabulary.BEFORE_NO_NOUN or (not at and word.endswith((",", "!"))):
        return True
    after = tokens[at + 1].lower() if at + 1 < len(tokens) and word.isalpha() else ""
    return after in vocabulary.AFTER_A_VERB and not stems_of(before)


@remembered
def _nouns(token: str) -> tuple[_Noun, ...]:
    parts = word_morphemes(token) if HANGUL.search(token) else ()
    subjects = [word for word in words(token, lambda _: parts) if word.kind is Kind.SUBJECT]
    nouns: list[_Noun] = []
    for piece in _PIECE.finditer(token):
        if inside := _within(subjects, piece):
            korean = HANGUL.search(piece[0])
            nouns += _korean_noun(_within(parts, piece), inside) if korean else _other_nouns(token, inside)
    return tuple([noun for noun in nouns if noun.stems.isdisjoint(vocabulary.VERDICTS)])


def _within(items: Sequence[_Placed], token: re.Match[str]) -> list[_Placed]:
    start, end = (bisect_left(items, edge, key=attrgetter("start")) for edge in token.span())
    return list(items[start:end])


def _korean_noun(parts: list[Morpheme], subjects: Sequence[Word]) -> Iterator[_Noun]:
    """MeCab cuts unknown loanwords into nonsense, so a word counts only whole, less its particles."""
    while parts and (parts[-1].tag.startswith(_ENDINGS) or parts[-1].surface in _SUFFIXES):
        parts.pop()
    if (
        parts
        and not _NO_NOUN.search(parts[-1].surface)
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
