"""Days, times and prices that the chat named and then changed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from summarizer.grounding.values import Value, stated
from summarizer.text.normalize import normalize

CHANGE = re.compile(
    r"\b(?:instead|mov(?:e|ed|ing)|push(?:ed|ing)?|postpon\w+|reschedul\w+|slip(?:s|ped|ping)?|chang(?:e|ed|ing)"
    r"|switch(?:ed|ing)?|make (?:it|that) (?=\d|\w+day)|scratch that|correction|i meant?"
    r"|(?:hour|day|week)s? (?:later|earlier))\b"
    r"|말고|(?<=[가-힣\d] )대신|아니[고라]|변경|바[꾸꿔꿨꿀뀌뀐뀜뀝]"
    r"|미[루뤄뤘룰룹]|옮[기겨겼길깁]|연기|당[기겨겼길]|정정",
    re.IGNORECASE,
)
_KINDS = ("weekday", "clock", "day", "money")
_NEW_FIRST = re.compile(r"\b(?:instead of|rather than)\b|, not\b")
_OLD_FIRST = re.compile(r"말고|대신|아니[고라]|에서|[가는]데|다가|->|→|\bto\b")


@dataclass(frozen=True, slots=True)
class Revision:
    turn: int
    new: set[Value]


def find_revisions(texts: Iterable[str]) -> list[Revision]:
    return [
        Revision(at, new)
        for at, text in enumerate(texts)
        if CHANGE.search(text) and "?" not in text and (new := _new_values(normalize(text)))
    ]


def is_superseded(value: Value, last_named: int, revisions: Sequence[Revision]) -> bool:
    """The latest change of its kind, since it was last named, was to something else."""
    for revision in reversed(revisions):
        rivals = [new for new in revision.new if new.kind == value.kind]
        if rivals and revision.turn >= last_named:
            return not any(map(value.fits, rivals))
    return False


def _new_values(text: str) -> set[Value]:
    """Of each kind, those on the new side of "Friday instead of Monday" or 월요일 말고 금요일."""
    parts = _NEW_FIRST.split(text) if _NEW_FIRST.search(text) else _OLD_FIRST.split(text)[::-1]
    new: set[Value] = set()
    for part in parts:
        settled = {value.kind for value in new}
        new |= {value for value in stated(part) if value.kind in _KINDS and value.kind not in settled}
    return new
