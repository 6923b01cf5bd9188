"""Korean morphemes, by mecab-ko."""

import re
import threading
from functools import cache
from typing import Any, NamedTuple

from summarizer.text.memo import remembered

# MeCab stops at a NUL, cannot be given a lone surrogate, and separates its output by tabs and newlines.
_UNREADABLE = re.compile(r"[\s\x00-\x1f\ud800-\udfff]")
# Its time grows faster than the length of a text without spaces.
_CHUNK = 4096
_LOCK = threading.Lock()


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

    return mecab_ko.Tagger()


@remembered
def morphemes(text: str) -> tuple[Morpheme, ...]:
    """Safe to call from any thread."""
    text = _UNREADABLE.sub(" ", text)
    with _LOCK:
        parsed = [_tagger().parse(text[at : at + _CHUNK]) for at in range(0, len(text), _CHUNK)]
    lines = [line for output in parsed for line in output.split("\n")[:-2]]
    found = []
    position = 0
    for line in lines:
        surface, tag, base = _read(line)
        position = text.find(surface, position)
        found.append(Morpheme(surface, tag, base, position))
        position += len(surface)
    return tuple(found)


@remembered
def _read(line: str) -> tuple[str, str, str]:
    surface, _, features = line.partition("\t")
    tag, _, _, _, kind, _, _, parts = features.split(",")[:8]
    return surface, tag, parts.partition("/")[0] if kind == "Inflect" else surface
