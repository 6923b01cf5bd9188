"""The words that carry a text's meaning, in any language. Korean goes by morphemes."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from summarizer.text import vocabulary
from summarizer.text.korean import Morpheme, Tagged, morphemes, word_morphemes, word_tags
from summarizer.text.memo import remembered
from summarizer.text.normalize import HANGUL, URL, normalize


class Kind(StrEnum):
    SUBJECT = "a noun that could name a topic"
    FIGURE = "a number with its unit"
    TIME = "a day or a time of day, in words"
    PLAIN = "any other word with a meaning of its own"


# Looking a member up on its enum takes as long as the rest of reading a word.
_SUBJECT, _TIME, _PLAIN = Kind.SUBJECT, Kind.TIME, Kind.PLAIN

Stem = tuple[str, Kind]


class Word(NamedTuple):
    stem: str
    kind: Kind
    start: int
    end: int


_TOKEN = re.compile(
    r"(?P<figure>[$€£₩¥]?\d+(?:[.,:/]\d+)*"
    r"(?:%|[a-z]{1,2}(?![a-z])|(?:[십백천만억]+원?|시간|개월|포기|[원시분일월년명개박층호주장번동차인석건대곡병권])|[日月年時时点円元])?)"
    r"|(?P<spelled>(?<![가-힣])(?:[일이삼사오육칠팔구]?[십백천만]){1,4} ?원)"
    r"|(?P<day>[月火水木金土日]曜日?|(?:周|星期)[一二三四五六日天末]|[今明来昨][日天週]|週末)"
    r"|(?P<unspaced>[\u4e00-\u9fff]+|[\u0e01-\u0e4e]+)"
    r"|(?P<katakana>[\u30a1-\u30fa\u30fc]{2,})"
    r"|(?P<word>[a-zß-öø-ɏḀ-ỿ\u0370-\u052f\u05d0-\u05ea\u0620-\u065f\u0900-\u0963\u0980-\u0dff\u10a0-\u10ff]"
    r"[\da-zß-öø-ɏḀ-ỿ\u0370-\u052f\u05d0-\u05ea\u0620-\u065f\u0900-\u0963\u0980-\u0dff\u10a0-\u10ff]+)",
    re.IGNORECASE,
)
_PUNCTUATION = ".,:;?!~()'\"<>*-"
_KOREAN_WITHOUT_FIGURES = re.compile("(?!.*[십백천만]원)[가-힣]+")
_CHINESE_GRAMMAR = re.compile(
    r"[^的了是我你他她们們吗嗎呢吧啊哈就都也在和这這那很不么嗯哦呀怎样什想要去哪里好太]+"
)
_ENGLISH_ENDINGS = ("ing", "ed", "ly", "s")
_ENGLISH_ENDING = re.compile(r"(?<=...)(?:ing|ed|ly|(?<![siu])s)$")
_KINDS: dict[str | None, Kind] = {"katakana": Kind.SUBJECT, "day": Kind.TIME}
_STEM_LETTERS = 6
_KOREAN_NOUNS = frozenset({"NNG", "NNP", "UNKNOWN"})
_KOREAN_PREDICATES = ("VV", "VA", "XR")
_VERB_SUFFIXES = ("XSV", "XSA")

_Reader = Callable[[str], Sequence[Morpheme]]


def words(text: str, read: _Reader = morphemes) -> list[Word]:
    """In order, with their places in `text`, which is read as it is. Links hold no words."""
    if not text.isalnum():
        text = URL.sub(lambda link: " " * len(link[0]), text)
    found: list[Word] = []
    for token in _TOKEN.finditer(text):
        if token.lastgroup != "word":
            found += _token_words(token)
        elif entry := _alphabetic(token[0].lower()):
            found.append(Word(*entry, *token.span()))
    if text.isascii() or not HANGUL.search(text):
        return found
    if not found:
        return list(_korean_words(read(text)))
    taken = {at for word in found for at in range(word.start, word.end)}
    found += [word for word in _korean_words(read(text)) if word.start not in taken]
    return sorted(found, key=lambda word: word.start)


@remembered
def terms(text: str) -> Mapping[str, Kind]:
    """The distinct stems of a message as it was typed.

    What stands between two spaces is read alone. So a word is analysed once, however often it is said, and
    MeCab cuts a name that it does not know in the same way each time.
    """
    return dict(chain.from_iterable(map(stems_of, normalize(text).split())))


@remembered
def stems_of(token: str) -> tuple[Stem, ...]:
    """Of what stands between two spaces of a normalised text."""
    bare = token.strip(_PUNCTUATION)
    if bare != token:
        return stems_of(bare)
    # Nearly every token is one word in one script, and needs none of the rest.
    if token.isascii() and token.isalpha():
        return (stem,) if (stem := _alphabetic(token.lower())) else ()
    if _KOREAN_WITHOUT_FIGURES.fullmatch(token):
        return tuple(filter(None, _korean(word_tags(token))))
    return tuple([(word.stem, word.kind) for word in words(token, word_morphemes)])


def _token_words(token: re.Match[str]) -> Iterator[Word]:
    text = token[0].lower()
    if token.lastgroup == "unspaced":
        # Without a dictionary, overlapping pairs of characters stand in for words.
        for run in _CHINESE_GRAMMAR.finditer(text):
            size = 2 if text[0] >= "\u4e00" else 4
            for at in range(run.start(), run.end() - size + 1):
                start = token.start() + at
                yield Word(sys.intern(text[at : at + size]), Kind.SUBJECT, start, start + size)
    else:
        yield Word(sys.intern(text), _KINDS.get(token.lastgroup, Kind.FIGURE), *token.span())


def _alphabetic(word: str) -> Stem | None:
    if len(word) < 2 or word in vocabulary.FUNCTION_WORDS:
        return None
    if word in vocabulary.ENGLISH_TIMES:
        return word, Kind.TIME
    if not word.isascii():
        return (word[:_STEM_LETTERS], Kind.SUBJECT) if len(word) > 3 else None
    if (
        word[-1] == word[-2]
        and word[-1] not in "elst"
        and word.rstrip(word[-1]) + word[-1] in vocabulary.FUNCTION_WORDS
    ):
        # Drawn out, as in "noo" and "ughh".
        return None
    stem = word
    if word.endswith(_ENGLISH_ENDINGS):
        if word.removesuffix("s") in vocabulary.FUNCTION_WORDS:
            return None
        stem = _ENGLISH_ENDING.sub("", word)
        if stem != word and stem[-1] == stem[-2] and stem[-1] not in "ls":
            stem = stem[:-1]
        if stem in vocabulary.ENGLISH_TIMES:
            return stem, Kind.TIME
    plain = word.endswith("ly") or not vocabulary.ENGLISH_PLAIN.isdisjoint((word, stem, f"{stem}e"))
    return sys.intern(stem.rstrip("e") or stem), _PLAIN if plain else _SUBJECT


def _korean_words(parts: Sequence[Morpheme]) -> Iterator[Word]:
    for part, stem in zip(parts, _korean([part[:3] for part in parts]), strict=True):
        if stem:
            yield Word(*stem, part.start, part.start + len(part.surface))


def _korean(parts: Sequence[Tagged]) -> Iterator[Stem | None]:
    """One for each morpheme."""
    for at, (surface, tag, base) in enumerate(parts, 1):
        if surface in vocabulary.KOREAN_TIMES:
            yield surface, _TIME
        elif tag in _KOREAN_NOUNS and "가" <= surface[0] <= "힣" and surface not in vocabulary.KOREAN_PLAIN:
            verbal = at < len(parts) and parts[at][1].startswith(_VERB_SUFFIXES)
            yield surface, _PLAIN if verbal or len(surface) == 1 else _SUBJECT
        elif tag.startswith(_KOREAN_PREDICATES) and base not in vocabulary.KOREAN_LIGHT_VERBS:
            yield sys.intern(f"{base}다"), _PLAIN
        else:
            yield None
