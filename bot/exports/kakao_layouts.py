"""The shapes of the lines in KakaoTalk's text exports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from itertools import pairwise

from bot.exports.kakao_times import CLOCK, CLOCK_THEN_DATE, DATE, DATE_THEN_CLOCK, read_clock, read_date
from bot.exports.limits import MAX_NAME

_NAME = f".{{0,{MAX_NAME}}}?"


@dataclass(frozen=True, slots=True)
class Layout:
    message: re.Pattern[str]
    system: re.Pattern[str] | None
    """A system line with a time. Windows has none."""
    dated: bool
    """Whether each message line has its date, or takes it from the date line above."""
    template: str

    def line(self, stamp: str, name: str, text: str) -> str:
        return self.template.format(stamp=stamp, name=name, text=text)


def _phone(stamp: str) -> Layout:
    return Layout(
        re.compile(rf"(?P<stamp>{stamp}), (?P<name>{_NAME}) :(?: |$)"),
        re.compile(rf"{stamp}[,:] (?P<sentence>.+)"),
        dated="<date>" in stamp,
        template="{stamp}, {name} : {text}",
    )


WINDOWS = Layout(
    re.compile(rf"\[(?P<name>{_NAME})\] \[(?P<stamp>(?P<clock>{CLOCK}))\](?: |$)"),
    system=None,
    dated=False,
    template="[{name}] [{stamp}] {text}",
)
_LAYOUTS = (WINDOWS, _phone(DATE_THEN_CLOCK), _phone(CLOCK_THEN_DATE), _phone(f"(?P<clock>{CLOCK})"))

_YEAR = re.compile("[0-9]{4}")
_SAVED = re.compile(r"(?:저장한 날짜|Date Saved) ?: .*[0-9]{4}.*")
_TITLES = [
    re.compile(pattern)
    for pattern in (
        r"(.+?) \([0-9]+명\)과 카카오톡 대화(?:-[0-9]+\.txt)?",
        r"(.+?) ?(?:님과)? 카카오톡 대화(?:-[0-9]+\.txt)?",
        r"(.+) with KakaoTalk Chats",
        r"KakaoTalk Chats with (.+?)(?: \([0-9]+(?: people)?\))?(?:-[0-9]+\.txt)?",
        r"(Talk_.+?)(?:-[0-9]+)?\.txt",
    )
]
_DATE_LINES = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<dashes>-{{3,}} )?(?:[A-Z][a-z]{{2,5}}day,? )?(?P<date>{DATE})"
        r"(?: .요일| \(.\)| [A-Z][a-z]{2,5}day)?(?(dashes) -{3,})",
        DATE_THEN_CLOCK,
        CLOCK_THEN_DATE,
    )
]


@dataclass(frozen=True, slots=True)
class DateLine:
    day: date
    clock: time | None
    dashed: bool


@dataclass(frozen=True, slots=True)
class Header:
    room: str
    saved: str


def layout_of(lines: Sequence[str]) -> tuple[Layout, int] | None:
    """The layout of the first message line, and that line's index."""
    for index, line in enumerate(lines):
        for layout in _LAYOUTS:
            if layout.message.match(line):
                return layout, index
    return None


def date_line(line: str) -> DateLine | None:
    if not _YEAR.search(line):
        return None
    for pattern in _DATE_LINES:
        if (match := pattern.fullmatch(line)) and (day := read_date(match["date"])):
            parts = match.groupdict()
            clock = read_clock(parts["clock"]) if "clock" in parts else None
            return DateLine(day, clock, dashed=bool(parts.get("dashes")))
    return None


def is_saved_line(line: str) -> bool:
    return len(line) < MAX_NAME and _SAVED.fullmatch(line) is not None


def room_in(title: str) -> str | None:
    matches = (pattern.fullmatch(title) for pattern in _TITLES if len(title) < 2 * MAX_NAME)
    return next((match[1] for match in matches if match), None)


def header_of(head: Sequence[str], layout: Layout | None) -> Header | None:
    """The `Date Saved` line and the title above it. None for text that has none before its first message."""
    lines = [line.strip() for line in head if line.strip()]
    for title, saved in pairwise(lines):
        if layout and layout.message.match(title):
            break
        if is_saved_line(saved):
            room = room_in(title) or title
            # Android puts the number of members after a group's name, and it changes between exports.
            counted = layout is not WINDOWS and title.endswith("카카오톡 대화")
            return Header(re.sub(r" [0-9]{1,4}$", "", room) if counted else room, saved)
    return None
