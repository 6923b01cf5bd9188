"""Plain `name: text` lines."""

import re
from collections.abc import Iterable, Sequence

from bot.exports.chat import Chat
from bot.exports.problems import stray_lines
from summarizer.message import Message

# A name has at most four words. The colon of an address or of a time of day does not end one.
_WORD = r'[^\s:："{}<>=]{1,40}+'
_LINE = re.compile(rf"\s{{0,8}}({_WORD}(?: {_WORD}){{0,3}}) ?(?:(?<![0-9])[:：]|[:：](?![0-9]))(?!//|\\)")


def count_named(lines: Sequence[str]) -> int:
    return sum(1 for line in lines if _speaker(line))


def looks_named(head: Sequence[str]) -> bool:
    """Prose has a colon here and there. A chat has one in most lines, or else the same names again."""
    names = [turn[0] for line in head if (turn := _speaker(line))]
    share = len(names) / max(1, sum(1 for line in head if line.strip()))
    return share >= 0.5 or (share >= 0.2 and len(set(names)) < len(names))


def read_named_lines(lines: Iterable[str], file: str) -> Chat:
    turns: list[tuple[str, list[str]]] = []
    names: set[str] = set()
    stray: list[int] = []
    for number, line in enumerate(lines, 1):
        name, colon, text = line.partition(":")
        # A name that has spoken before needs no further proof.
        if turn := (name, text) if colon and name in names else _speaker(line):
            names.add(turn[0])
            turns.append((turn[0], [turn[1]]))
        elif turns:
            turns[-1][1].append(line)
        elif line.strip():
            stray.append(number)
    spoken = [(name, text) for name, parts in turns if (text := "\n".join(parts).strip())]
    messages = [Message(str(number), None, *turn) for number, turn in enumerate(spoken, 1)]
    return Chat("", messages, "text", not_speech=len(turns) - len(spoken), notes=stray_lines(file, stray))


def _speaker(line: str) -> tuple[str, str] | None:
    """A line that ends at its colon introduces a list, and one that begins with a bullet is in a list."""
    match = _LINE.match(line)
    text = line[match.end() :].strip() if match else ""
    if not match or not text or re.match(r"(?:[-*•]|[0-9]+[.)]) ", match[1]):
        return None
    return match[1], text
