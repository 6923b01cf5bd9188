"""Korean morphemes, by mecab-ko."""

import re
import sys
import threading
from functools import cache
from typing import Any, NamedTuple

from summarizer.text.memo import remembered

# MeCab stops at a NUL, cannot be given a lone surrogate, and separates its output by tabs and newlines.
_UNREADABLE = re.compile(r"[\s\x00-\x1f\ud800-\udfff]")
# Its time grows faster than the length of a text without spaces.
_CHUNK = 4096
# The surface, the tag, whether it is inflected, and its parts.
_FIELDS = r"%m\t%f[0]\t%f[4]\t%f[7]\n"
# MeCab takes many a lone verb for a noun, so a word out of its sentence gets an adverb on either side.
_NEUTRAL = "또"
_LOCK = threading.Lock()

Tagged = tuple[str, str, str]
"""A morpheme's surface, tag and base."""


class Morpheme(NamedTuple):
    surface: str
    tag: str
    """A Sejong tag. Morphemes fused into one syllable have theirs joined: 갈게요 is `VV+EC`."""
    base: str
    """The dictionary form of its first part, without 다: 가 for 갈게요."""
    start: int
    """Where the surface begins in the text."""


@cache
def _tagger() -> Any:
    import mecab_ko

    return mecab_ko.Tagger(f"--output-format-type= --node-format='{_FIELDS}' --unk-format='{_FIELDS}'")


def _parse(text: str, neighbour: str = "") -> tuple[Morpheme, ...]:
    """Safe to call from any thread."""
    found = []
    position = 0
    for surface, tag, base in _tagged(text, neighbour):
        position = text.find(surface, position)
        found.append(Morpheme(surface, tag, base, position))
        position += len(surface)
    return tuple(found)


# A text's morphemes take fifty times its own room, so few are kept.
morphemes = remembered(_parse, 20_000)


def word_morphemes(word: str) -> tuple[Morpheme, ...]:
    """Of a word out of its sentence."""
    return _parse(word, _NEUTRAL)


def word_tags(word: str) -> list[Tagged]:
    """The same without their places, which is much quicker."""
    return _tagged(word, _NEUTRAL)


def _tagged(text: str, neighbour: str) -> list[Tagged]:
    """`neighbour` is one morpheme, imagined on either side of the text."""
    if not text.isprintable():
        text = _UNREADABLE.sub(" ", text)
    found: list[Tagged] = []
    for start in range(0, len(text), _CHUNK):
        with _LOCK:
            lines = _tagger().parse(f"{neighbour} {text[start : start + _CHUNK]} {neighbour}").split("\n")
        found += map(_read, lines[1:-3] if neighbour else lines[:-2])
    return found


@remembered
def _read(line: str) -> Tagged:
    surface, tag, inflected, parts = line.split("\t")
    return surface, sys.intern(tag), parts.partition("/")[0] if inflected == "Inflect" else surface
