"""Word lists, written as plain text."""

import re
from collections.abc import Iterable


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def spellings(table: str) -> dict[str, str]:
    """From `name=word word, name=word`, the name of each word."""
    entries = (entry.partition("=") for entry in table.split(","))
    return {word: name.strip() for name, _, words in entries for word in words.split()}


def any_of(words: Iterable[str]) -> str:
    """A pattern in which the longest word wins."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"
