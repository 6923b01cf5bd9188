"""Ways to write many patterns readably, and to search for all of them at once."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

SYLLABLE = r"[^\W\x00-\x7f]"
"""Stands for [가-힣], which takes `re` thirty times as long to compile."""
START = f"(?<!{SYLLABLE})"
STOP = f"(?!{SYLLABLE})"

_LIST = re.compile(r"(?<!\(\?)<([^>]+)>")
_ANCHOR = re.compile(r"(?<![\\\[])[$^]")
_ANCHORS = {"^": r"^\W*", "$": r"\W*$"}
_VARIABLE = re.compile(r"(?:\\.|\[[^]]+]|\([^()[\\]*\)|[.^$_])(?:[?*+]|\{.*?})?|[^()#](?:[?*]|\{.*?})")


def any_of(*patterns: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(patterns), flags)


def one_of(words: str) -> str:
    """A group of the space-separated words, in which `_` stands for a space that may be left out."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ?')})"


class Cue:
    """Something that a sentence shows by matching any one of some patterns.

    In a pattern, `<a, b c, d_e>` is a list of alternatives, in which `_` stands for a space that may be
    left out. `^` and `$` pass over punctuation.
    """

    def __init__(self, *patterns: str) -> None:
        self.searches = [re.compile(_expanded(pattern)).search for pattern in patterns]

    def search(self, text: str) -> re.Match[str] | None:
        for search in self.searches:
            if match := search(text):
                return match
        return None


class Lexicon:
    """The cues of a language. A sentence is searched only for the few patterns whose words it holds.

    A pattern is filed under the fixed letters of each alternative in its first list, or under its own
    if it has no list. One without such letters is searched for in every sentence.
    """

    def __init__(self, key_of: Callable[[str], str], keys_in: Callable[[str], Iterable[str]]) -> None:
        """`key_of` gets a phrase with `#` for each part that varies. `keys_in` a match must hold its key."""
        self._key_of, self._keys_in = key_of, keys_in
        self._filed: dict[str, list[tuple[Cue, Callable[[str], object]]]] = defaultdict(list)

    def add(self, *patterns: str) -> Cue:
        cue = Cue(*patterns)
        for pattern, search in zip(patterns, cue.searches, strict=True):
            listed = _LIST.search(pattern)
            for key in {
                self._key_of(_fixed(part)) for part in (_alternatives(listed) if listed else [pattern])
            }:
                self._filed[key].append((cue, search))
        return cue

    def find(self, text: str) -> set[Cue]:
        filed = self._filed
        keys = filed.keys() & self._keys_in(text)
        return {cue for key in ("", *keys) for cue, search in filed[key] if search(text)}


def _alternatives(listed: re.Match[str]) -> list[str]:
    return " ".join(listed[1].split()).split(", ")


def _expanded(pattern: str) -> str:
    pattern = _LIST.sub(lambda listed: f"(?:{'|'.join(_alternatives(listed)).replace('_', ' ?')})", pattern)
    return _ANCHOR.sub(lambda anchor: _ANCHORS[anchor[0]], pattern)


def _fixed(phrase: str) -> str:
    while (shorter := _VARIABLE.sub("#", phrase)) != phrase:
        phrase = shorter
    return "" if "|" in phrase else phrase.replace("+", "#")
