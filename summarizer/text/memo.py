"""Several stages ask the same things about the same message."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

_TEXTS = 8192
_CHARACTERS = 200

Result = TypeVar("Result")


def remembered(analyse: Callable[[str], Result]) -> Callable[[str], Result]:
    """Keeps the results for recent short texts only, so that memory stays bounded."""
    cached = lru_cache(maxsize=_TEXTS)(analyse)

    @wraps(analyse)
    def answer(text: str) -> Result:
        return cached(text) if len(text) <= _CHARACTERS else analyse(text)

    return answer
