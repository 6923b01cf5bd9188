"""A file's text as lines, and its strings as clean text."""

import re
from collections.abc import Iterator
from itertools import chain, repeat

from bot.exports.limits import MAX_CHARACTERS, MAX_LINES
from bot.exports.problems import Problem
from summarizer.decoding import composed

_BLOCK = 1 << 14
_LINE_END = re.compile(r"\r\n?|\n")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Control characters drive a terminal, and direction overrides reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")


def clean(text: str) -> str:
    """Composed Hangul and LF line ends. JSON can spell half an emoji, which cannot be written out."""
    return _SURROGATE.sub("\ufffd", _with_line_feeds(composed(text)))


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return _UNPRINTABLE.sub(" ", text)


def lines_of(text: str, file: str, longest: int) -> Iterator[str]:
    return chain.from_iterable(_split(block, file, longest) for block in _blocks(text, file))


def typed_lines(text: str, file: str) -> Iterator[str]:
    """Without what editors and web pages add unseen: spaces at the end, and no-break spaces."""
    blocks = (block.replace("\xa0", " ") for block in _blocks(text, file))
    lines = chain.from_iterable(_split(block, file, MAX_CHARACTERS) for block in blocks)
    return map(str.rstrip, lines, repeat(" "))


def _blocks(text: str, file: str) -> Iterator[str]:
    """Of whole lines, so that a large file is never held twice."""
    if len(text) > MAX_LINES and max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Problem("too_many_lines", file=file, limit=MAX_LINES)
    start = 0
    while start < len(text):
        line_end = _LINE_END.search(text, start + _BLOCK)
        end = line_end.end() if line_end else len(text)
        yield _with_line_feeds(text[start:end])
        start = end


def _split(block: str, file: str, longest: int) -> list[str]:
    if "\ufeff" in block:  # Files that were joined with `cat` keep a byte order mark at the start of each.
        block = block.replace("\n\ufeff", "\n").removeprefix("\ufeff")
    lines = block.split("\n")
    if max(map(len, lines)) > longest:
        raise Problem("too_long", file=file, limit=longest)
    return lines if lines[-1] else lines[:-1]


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
