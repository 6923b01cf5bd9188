"""Each message with what topic splitting needs to know about it."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_low
from zlib import crc32

from summarizer.message import Message
from summarizer.text.cues import cues
from summarizer.text.memo import remembered
from summarizer.text.words import Kind, terms

_TOKEN = re.compile(r"[^\s:,;.!?@()<>~'\"]+")
_VOCATIVE = re.compile(
    r"(?<=[가-힣]{2})(?:님|씨|쌤|형|언니|오빠|누나|이|아|야)(?:[은는이가도]|께서?|한테|이랑)?$"
)
_KOREAN_FULL_NAME = re.compile(r"[가-힣]{3}")
_CALL = re.compile(r"@([^\s:,]+)|([^\s:]+) ?: ")
_SCANNED_CHARACTERS = 200
_LONG_MESSAGE = 300
_BURST_MINUTES = 1.5
_QUICK_PACE, _SLOW_PACE = 3.0, 30.0
_PACE_GAPS = 15
_SEAM_MESSAGES = 30
_CROWD_BEHIND, _CROWD_AHEAD = 60, 30
_CROWD_CALLS = 0.07
_CROWD_CALLS_TIMES_SPEAKERS = 1.3

LOOKAHEAD_MINUTES = 30
"""Nothing later than this has a say in where a message belongs."""


@dataclass(slots=True, eq=False)
class Line:
    message: Message
    position: int
    minute: float
    """On a clock that never runs backwards, and stands still where messages have no time."""
    pace: float
    """The minutes that are no pause at all in this chat: more where answers take an hour."""
    terms: dict[str, Kind]
    """Without the names of the people who are addressed."""
    cues: int
    seam: bool
    """Whether it follows the longest of the recent pauses: the place to cut talk that never stops."""
    addressee: str | None = None
    crowded: bool = False
    """Whether many people around it keep their conversations apart by name, as in a public channel."""
    speaker: str = field(init=False)

    def __post_init__(self) -> None:
        self.speaker = self.message.speaker

    @property
    def size(self) -> int:
        """In ordinary messages."""
        return 1 + len(self.message.text) // _LONG_MESSAGE

    def continues(self, earlier: "Line") -> bool:
        """Whether the two were typed in one breath."""
        return (
            self.position == earlier.position + 1
            and self.speaker == earlier.speaker
            and self.minute - earlier.minute <= _BURST_MINUTES
            and self.addressee in (None, earlier.addressee)
            and not self.message.reply_to
        )


@remembered
def nicknames(speaker: str) -> tuple[str, ...]:
    """What others may call this person, in lower case: 도윤 for 서도윤, ravi for Ravi Menlo."""
    parts = [part for part in _TOKEN.findall(speaker.lower()) if len(part) > 1 and not part[0].isdigit()]
    given = [part[1:] for part in parts if _KOREAN_FULL_NAME.fullmatch(part)]
    return tuple(dict.fromkeys([*parts, *given, *(without_honorific(part) for part in parts)]))


@remembered
def without_honorific(word: str) -> str:
    return word if word.isascii() else _VOCATIVE.sub("", word)


def read_lines(messages: Sequence[Message]) -> list[Line]:
    lines: list[Line] = []
    calls = [0.0]
    people: dict[str, str] = {}
    gaps: deque[float] = deque(maxlen=_PACE_GAPS)
    pauses: deque[tuple[float, int]] = deque(maxlen=_SEAM_MESSAGES)
    minute = 0.0
    last_time = None
    for position, message in enumerate(messages):
        if message.time and last_time:
            gaps.append(max(0.0, (message.time - last_time).total_seconds() / 60))
            minute += gaps[-1]
        last_time = message.time or last_time
        pace = min(_SLOW_PACE, max(_QUICK_PACE, median_low(gaps or [0])))
        # A hash breaks ties, since a count would depend on where the input begins.
        pauses.append((gaps[-1] if gaps else 0.0, crc32(ascii(message.id).encode())))
        seam = pauses[-1] == max(pauses)
        lines.append(Line(message, position, minute, pace, terms(message.text), cues(message.text), seam))
        calls.append(calls[-1] + _address(lines[-1], people))
        people.update(dict.fromkeys(nicknames(message.speaker), message.speaker))
    _mark_crowds(lines, calls)
    return lines


def _address(line: Line, people: dict[str, str]) -> float:
    """Notes who is addressed. Returns how far the line opens in a public channel's way, with a name."""
    text = line.message.text[:_SCANNED_CHARACTERS]
    opening = 0.0
    if call := _CALL.match(text):
        # Whoever is called may not have spoken yet.
        line.addressee = people.get((call[1] or call[2]).lower(), call[1] or call[2])
        opening = 0.5 if call[1] else 0.0
    tokens = _TOKEN.findall(text.lower())
    if text.isascii() and people.keys().isdisjoint(tokens):
        return opening
    for at, token in enumerate(tokens):
        name = token if token in people else without_honorific(token)
        if people.get(name, line.speaker) != line.speaker:
            line.addressee = line.addressee or people[name]
            if at == 0 and text[len(token) :].lstrip().startswith((":", ",", ">")):
                opening = 1.0
            for stem in terms(token):
                line.terms.pop(stem, None)
    return opening


def _mark_crowds(lines: Sequence[Line], calls: Sequence[float]) -> None:
    speakers = [line.speaker for line in lines]
    end = 0
    for line in lines:
        start = max(0, line.position - _CROWD_BEHIND)
        limit = min(len(lines), line.position + _CROWD_AHEAD)
        while end < limit and lines[end].minute - line.minute <= LOOKAHEAD_MINUTES:
            end += 1
        share = (calls[end] - calls[start]) / max(end - start, _CROWD_AHEAD)
        line.crowded = (
            share >= _CROWD_CALLS and share * len(set(speakers[start:end])) >= _CROWD_CALLS_TIMES_SPEAKERS
        )
