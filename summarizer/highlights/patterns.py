"""Two ways to write a long alternation readably."""

import re


def any_of(*patterns: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(patterns), flags)


def one_of(words: str) -> str:
    """A group of the space-separated words, in which `_` stands for a space that may be left out."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ?')})"
