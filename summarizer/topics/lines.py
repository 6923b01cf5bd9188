"""Each message with what topic splitting needs to know about it."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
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
_TIE_BREAK = 1e-13
_CROWD_BEHIND, _CROWD_AHEAD = 60, 30
_CROWD_CALLS = 0.07
_CROWD_CALLS_TIMES_SPEAKERS = 1.3

LOOKAHEAD_MINUTES = 30
"""Nothing later than this has a say in where a message belongs."""


@dataclass(slots=True, eq=False)
class Line:
    message: Message
    speaker: str
    position: int
    minute: float
    """On a clock that never runs backwards, and stands still where messages have no time."""
    pace: float
    """The minutes that are no pause at all in this chat: more where answers take an hour."""
    terms: Mapping[str, Kind]
    """Without the names of the people who are addressed."""
    subjects: tuple[str, ...]
    """Those of its terms that could name a topic."""
    cues: int
    seam: bool
    """Whether it follows the longest of the recent pauses: the place to cut talk that never stops."""
    addressee: str | None
    size: int
    """In ordinary messages."""
    continues: bool
    """Whether it was typed in one breath with the line before."""
    crowded: bool = False
    """Whether many people around it keep their conversations apart by name, as in a public channel."""
    overturned: bool = False
    """Whether it states a plan that lost or was reversed, in whichever topic."""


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
    subject = Kind.SUBJECT
    for position, (message, (minute, pace, seam)) in enumerate(zip(messages, _clock(messages), strict=True)):
        speaker, text = message.speaker, message.text
        said = terms(text)
        addressee, call, names = _address(message, people)
        if names:
            said = {stem: kind for stem, kind in said.items() if stem not in names}
        calls.append(calls[-1] + call)
        for name in nicknames(speaker):
            people[name] = speaker
        subjects = tuple([stem for stem, kind in said.items() if kind is subject])
        size = 1 + len(text) // _LONG_MESSAGE
        continues = (
            position > 0
            and speaker == lines[-1].speaker
            and minute - lines[-1].minute <= _BURST_MINUTES
            and addressee in (None, lines[-1].addressee)
            and not message.reply_to
        )
        lines.append(
            Line(
                message,
                speaker,
                position,
                minute,
                pace,
                said,
                subjects,
                cues(text),
                seam,
                addressee,
                size,
                continues,
            )
        )
    _mark_crowds(lines, calls)
    return lines


def _clock(messages: Sequence[Message]) -> Iterator[tuple[float, float, bool]]:
    """Each line's minute, pace and seam."""
    gaps: deque[float] = deque(maxlen=_PACE_GAPS)
    pauses: deque[float] = deque(maxlen=_SEAM_MESSAGES)
    minute = gap = 0.0
    pace = _QUICK_PACE
    last_time = None
    for message in messages:
        if message.time and last_time:
            gap = max(0.0, (message.time - last_time).total_seconds() / 60)
            gaps.append(gap)
            minute += gap
            if gap > _QUICK_PACE or pace > _QUICK_PACE:
                pace = min(_SLOW_PACE, max(_QUICK_PACE, sorted(gaps)[(len(gaps) - 1) // 2]))
        last_time = message.time or last_time
        # A hash breaks ties, since a count would depend on where the input begins.
        pauses.append(gap + crc32(ascii(message.id).encode()) * _TIE_BREAK)
        yield minute, pace, pauses[-1] == max(pauses)


def _address(message: Message, people: dict[str, str]) -> tuple[str | None, float, list[str]]:
    """Who is addressed, how far it opens with a name as in a public channel, and the stems of all names."""
    text = message.text[:_SCANNED_CHARACTERS]
    addressee, opening = None, 0.0
    stems: list[str] = []
    if call := _CALL.match(text):
        # Whoever is called may not have spoken yet.
        addressee = people.get((call[1] or call[2]).lower(), call[1] or call[2])
        opening = 0.5 if call[1] else 0.0
    tokens = _TOKEN.findall(text.lower())
    if not text.isascii():
        names = [token if token in people else without_honorific(token) for token in tokens]
    else:
        names = tokens
    for name in filter(people.__contains__, names):
        if people[name] != message.speaker:
            token = tokens[names.index(name)]
            addressee = addressee or people[name]
            if name == names[0] and text[len(token) :].lstrip().startswith((":", ",", ">")):
                opening = 1.0
            stems += terms(token)
    return addressee, opening, stems


def _mark_crowds(lines: Sequence[Line], calls: Sequence[float]) -> None:
    """`calls` counts the lines that open with a name, up to each position."""
    around: dict[str, int] = {}
    end = 0
    for position, line in enumerate(lines):
        start = max(0, position - _CROWD_BEHIND)
        if start and around[gone := lines[start - 1].speaker] < start:
            del around[gone]
        limit = min(len(lines), position + _CROWD_AHEAD)
        while end < limit and lines[end].minute - line.minute <= LOOKAHEAD_MINUTES:
            around[lines[end].speaker] = end
            end += 1
        if called := calls[end] - calls[start]:
            share = called / max(end - start, _CROWD_AHEAD)
            line.crowded = share >= _CROWD_CALLS and share * len(around) >= _CROWD_CALLS_TIMES_SPEAKERS
