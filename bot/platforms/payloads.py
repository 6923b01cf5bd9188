"""What reading any platform's JSON needs."""

from typing import Any

Json = dict[str, Any]

MISSHAPEN = (KeyError, TypeError, ValueError, AttributeError, OverflowError)
"""What reading a payload of an unknown shape raises."""


def storable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which nothing else can."""
    return text.encode(errors="replace").decode()
