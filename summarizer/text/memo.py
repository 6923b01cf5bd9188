"""Several stages ask the same things about the same message, and chat repeats the same words."""

from collections.abc import Callable
from typing import TypeVar

_LONGEST = 400
# What an entry costs beside its text, in characters' worth.
_OVERHEAD = 6

Result = TypeVar("Result")


class _Memo(dict[str, Result]):
    """Finding an answer runs no Python code, as with `lru_cache`, but the size of the keys counts too."""

    __slots__ = ("_analyse", "_characters", "_left")

    def __init__(self, analyse: Callable[[str], Result], characters: int) -> None:
        self._analyse = analyse
        self._characters = self._left = characters

    def __missing__(self, text: str) -> Result:
        result = self._analyse(text)
        if len(text) <= _LONGEST:
            if self._left <= 0:
                self.clear()
                self._left = self._characters
            self[text] = result
            self._left -= len(text) + _OVERHEAD
        return result


def remembered(analyse: Callable[[str], Result], characters: int = 200_000) -> Callable[[str], Result]:
    """Keeps the results for about so many `characters` of recent short texts, so memory stays bounded."""
    return _Memo(analyse, characters).__getitem__
