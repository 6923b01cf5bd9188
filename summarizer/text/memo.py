"""Several stages ask the same things about the same message, and chat repeats the same words."""

from collections.abc import Callable
from typing import TypeVar

_TEXTS = 8192
_CHARACTERS = 400
_ALL_CHARACTERS = 250_000

Result = TypeVar("Result")


class _Memo(dict[str, Result]):
    """Finding an answer runs no Python code, as with `lru_cache`, but the size of the keys counts too."""

    def __init__(self, analyse: Callable[[str], Result]) -> None:
        self._analyse = analyse
        self._characters = 0

    def __missing__(self, text: str) -> Result:
        result = self._analyse(text)
        if len(text) <= _CHARACTERS:
            if len(self) >= _TEXTS or self._characters >= _ALL_CHARACTERS:
                self.clear()
                self._characters = 0
            self[text] = result
            self._characters += len(text)
        return result


def remembered(analyse: Callable[[str], Result]) -> Callable[[str], Result]:
    """Keeps the results for recent short texts only, so that memory stays bounded."""
    return _Memo(analyse).__getitem__
