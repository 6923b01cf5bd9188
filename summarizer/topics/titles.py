"""A topic's title: the noun phrases that it keeps returning to.

It holds no verb, date or amount, so it names a subject and cannot state anything that was later undone.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log

from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue
from summarizer.text.korean import morphemes
from summarizer.text.normalize import HANGUL, URL, normalize
from summarizer.text.words import Kind, words
from summarizer.topics.lines import Line, nicknames, without_honorific

_SEPARATOR = " · "
_WIDTH = 36
_PHRASES = 2
_LINES_READ = 12
_CHARACTERS_READ = 400
_WORD = re.compile(r"[^\s,;:!?()\[\]\"“”~…]+")
_NOMINAL = ("NNG", "NNP", "SL", "SH", "XPN", "XSN", "UNKNOWN")
_HONORIFICS_AND_PLURALS = frozenset(["들", "님", "씨", "분", "쯤", "짜리", "끼리", "쪽", "땜", "때", "용"])

_Phrase = tuple[str, frozenset[str]]


def subject_counts(topics: Sequence[Sequence[Line]]) -> Counter[str]:
    """In how many topics each word occurs."""
    return Counter(stem for topic in topics for stem in {stem for line in topic for stem in line.terms})


def title(topic: Sequence[Line], topics_with: Mapping[str, int]) -> str:
    weights = _subject_weights(topic, topics_with)
    names = {
        name for line in topic for who in (line.speaker, line.addressee) if who for name in nicknames(who)
    }
    telling = sorted(topic, key=lambda line: -max((weights.get(stem, 0) for stem in line.terms), default=0))
    uses: Counter[_Phrase] = Counter()
    for line in telling[:_LINES_READ]:
        text = URL.sub(",", normalize(line.message.text[:_CHARACTERS_READ]))
        uses.update(phrase for phrase in _phrases(text, names) if width(phrase[0]) <= _WIDTH)

    def score(phrase: _Phrase) -> float:
        best, *others = sorted((weights.get(stem, 0) for stem in phrase[1]), reverse=True)
        return (best + 0.3 * sum(others)) * (1 + 0.2 * log(uses[phrase]))

    chosen: list[str] = []
    used: set[str] = set()
    for text, stems in sorted(uses, key=score, reverse=True):
        if used.isdisjoint(stems) and width(_SEPARATOR.join([*chosen, text])) <= _WIDTH:
            chosen.append(text)
            used |= stems
            if len(chosen) == _PHRASES:
                break
    found = _SEPARATOR.join(chosen) or clip(" ".join(topic[0].message.text.split()), _WIDTH) or "…"
    return (
        found[0].upper() + found[1:] if found.split()[0].isalpha() and found.split()[0].islower() else found
    )


def _subject_weights(topic: Sequence[Line], topics_with: Mapping[str, int]) -> dict[str, float]:
    """Whoever raises a subject names it, so the first mentions weigh the most."""
    weights: dict[str, float] = {}
    said = 0
    for line in topic:
        subjects = [stem for stem, kind in line.terms.items() if kind is Kind.SUBJECT]
        weight = (1 + 1.5 / (1 + said)) * (0.3 if line.cues & Cue.BANTER else 1)
        for stem in subjects:
            weights[stem] = weights.get(stem, 0) + weight / topics_with.get(stem, 1) ** 0.25
        said += bool(subjects)
    return weights


def _phrases(text: str, names: set[str]) -> Iterator[_Phrase]:
    """Each noun, and each two nouns that stand side by side."""
    previous = None
    for start, end, stems in _nouns(text):
        if without_honorific(text[start:end].lower()) in names:
            continue
        yield text[start:end], stems
        if previous and text[previous[1] : start] == " " and stems != previous[2]:
            yield text[previous[0] : end], previous[2] | stems
        previous = start, end, stems


def _nouns(text: str) -> Iterator[tuple[int, int, frozenset[str]]]:
    subjects = [word for word in words(text) if word.kind is Kind.SUBJECT]
    parts = morphemes(text) if HANGUL.search(text) else ()
    for token in _WORD.finditer(text):
        start, end = token.span()
        inside = [word for word in subjects if start <= word.start < end]
        if not inside:
            continue
        if not HANGUL.search(token[0]):
            yield from _joined(text, [(word.start, word.end, frozenset([word.stem])) for word in inside])
            continue
        # MeCab cuts unknown loanwords into nonsense, so a word counts only whole, less its particles.
        own = [part for part in parts if start <= part.start < end]
        while own and (
            own[-1].tag.startswith(("J", "E", "VCP", "S" + "F", "SY", "SE", "SC", "IC"))
            or own[-1].surface in _HONORIFICS_AND_PLURALS
            or (own[-1].surface[0] < "가" and HANGUL.match(own[-1].surface))
        ):
            end = own.pop().start
        if own and all(part.tag in _NOMINAL for part in own):
            if stems := frozenset(word.stem for word in inside if word.end <= end):
                yield start, end, stems


def _joined(text: str, nouns: list[tuple[int, int, frozenset[str]]]) -> list[tuple[int, int, frozenset[str]]]:
    """Hyphenated words, and the overlapping pairs of a script without spaces, make one noun."""
    joined = nouns[:1]
    for start, end, stems in nouns[1:]:
        if start <= joined[-1][1] or text[joined[-1][1] : start] in ("-", ".", "_"):
            joined[-1] = joined[-1][0], end, joined[-1][2] | stems
        else:
            joined.append((start, end, stems))
    return joined
