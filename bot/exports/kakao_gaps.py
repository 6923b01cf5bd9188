"""The lines between two KakaoTalk message lines: the app's own, or more of the message above.

A message's later lines have no prefix, and can look like anything that the app writes. So they are judged
together, from the last one up, by whether the times around them agree.
"""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from bot.exports.kakao_layouts import DateLine, Layout, date_line, header_of, is_saved_line, room_in
from bot.exports.kakao_notices import is_removal, is_safety_warning, is_unmistakable_notice, subject_of
from bot.exports.kakao_times import CLOCK_DRIFT, read_clock, read_date

_NOBODYS_NAME = re.compile("i|we|s?he|they|it|you|(?:some|every|no)(?:one|body|thing)|none|just|already")
_OF_DATES_AND_NOTICES = re.compile(r"[0-9]{4}|[0-9]:[0-9]|\.")


def is_only_text(lines: str) -> bool:
    """Most gaps need no judging: whatever the app writes holds a year, a time or a full stop."""
    return not _OF_DATES_AND_NOTICES.search(lines)


@dataclass(slots=True)
class Context:
    """What the export has shown so far."""

    layout: Layout
    room: str | None
    names: Container[str]
    day: date | None = None
    clock: time = time.min
    """With `day`, the time of the last message line."""
    begun: bool = False
    """Whether there has been a message line."""
    dashed: bool = False
    """Whether the app's date lines have dashes."""


@dataclass(slots=True)
class Gap:
    context: Context
    lines: list[str]
    next_day: date | None
    next_clock: time | None
    """Of the message line below. Both are None at the end, and some layouts never tell the day."""
    kept: int = 0
    """So many lines continue the message above."""
    stray: list[int] = field(default_factory=list)
    """The lines that belong to nothing."""
    dates: list[DateLine] = field(default_factory=list)
    """The app's date lines, the last one first."""
    has_header: bool = False
    notices: int = 0

    def judge(self) -> None:
        end = len(self.lines)
        for index in reversed(range(end)):
            closes = end == index + 1
            if not self.lines[index].strip():
                end -= closes
            elif self._is_the_apps(index, closes or not self.context.begun):
                self._add_strays(index + 1, end)
                end = index
        if self.context.begun:
            self.kept = end
        else:
            self._add_strays(0, end)

    def _add_strays(self, start: int, end: int) -> None:
        self.stray += [index for index in range(start, end) if self.lines[index].strip()]

    def _is_the_apps(self, index: int, closes: bool) -> bool:
        """`closes`: only the app's lines follow it."""
        line = self.lines[index].strip()
        if dated := date_line(line):
            after_blank = index > 0 and not self.lines[index - 1].strip()
            set_apart = after_blank or (self.notices > 0 and dated.day != self.context.day)
            divides = self._divides_dated if self.context.layout.dated else self._divides_undated
            if own := not self.context.begun or divides(dated, closes, set_apart):
                self.dates.append(dated)
        elif own := self._in_header(index, closes):
            self.has_header = True
        else:
            own = self._is_timed_notice(line) or (closes and self._is_bare_notice(line, index))
            self.notices += own
        return own

    def _divides_dated(self, line: DateLine, closes: bool, set_apart: bool) -> bool:
        """Where each message line has its date. A date line has the time of the line below it, or none."""
        day, later = self.context.day or date.min, self.dates[-1].day if self.dates else None
        clock = line.clock if line.clock and line.day == day else time.min
        if not closes or (line.day, clock) > self._next_moment():
            return False
        if set_apart:
            return line.day >= day or line.day == self.next_day
        announces_next = (line.day, line.clock) == (self.next_day, self.next_clock)
        return announces_next or (line.day > day and line.day != later and self.next_day is not None)

    def _divides_undated(self, line: DateLine, closes: bool, set_apart: bool) -> bool:
        day, next_clock = self.context.day, self.next_clock
        turned_back = next_clock is not None and next_clock < self.context.clock
        if line.dashed:
            return (line.day >= (day or date.min)) + turned_back + closes >= 2
        if self.context.dashed or not closes:
            return False
        advances = day is not None and line.day > day
        if self.dates or next_clock is None:  # A day on which nobody spoke.
            return advances and set_apart and line.day < (self.dates[-1].day if self.dates else date.max)
        if day and (line.day - day).days > 1 and not set_apart:
            # A chat that slept for days seldom wakes within minutes of the time at which it stopped.
            pause = datetime.combine(day, next_clock) - datetime.combine(day, self.context.clock)
            return not timedelta() <= pause <= CLOCK_DRIFT
        return advances or turned_back or (set_apart and line.day == day)

    def _in_header(self, index: int, closes: bool) -> bool:
        """The header comes again where parts or exports were joined."""
        line = self.lines[index]
        if not self.context.begun:
            return is_saved_line(line) or room_in(line) is not None
        start = index - 1 if index > 0 and is_saved_line(line) else index
        pair = self.lines[start : start + 2]
        header = header_of(pair, self.context.layout) if len(pair) == 2 and room_in(pair[0]) else None
        return header is not None and (closes or header.room == self.context.room)

    def _is_timed_notice(self, line: str) -> bool:
        layout = self.context.layout
        if not (match := layout.system and layout.system.match(line)):
            return False
        sentence = match["sentence"]
        if is_unmistakable_notice(sentence) or is_safety_warning(sentence) or subject_of(sentence):
            return True
        if not layout.dated or not line.endswith("."):
            return False
        # The app has more notices than anyone has listed, but they are sentences, and they come in order.
        moment = (read_date(match["date"]) or date.min, read_clock(match["clock"]) or time.min)
        return (self.context.day or date.min, self.context.clock) <= moment <= self._next_moment()

    def _is_bare_notice(self, line: str, index: int) -> bool:
        if is_safety_warning(line):
            above = next(filter(None, map(str.strip, reversed(self.lines[max(0, index - 3) : index]))), "")
            follows_join = is_safety_warning(above) or is_unmistakable_notice(above)
            return follows_join or self._is_timed_notice(above) or not self.context.begun
        if self.context.layout.system:
            return is_removal(line)
        subject = subject_of(line)
        return is_unmistakable_notice(line) or (subject is not None and self._is_member(subject))

    def _is_member(self, subject: str) -> bool:
        if subject in self.context.names or not self.context.begun:
            return True
        # A silent member can leave as well. Unlike "The bus", a name is one word or capitalised throughout.
        words = subject.split()
        named = len(words) == 1 or not any(map(str.islower, words))
        return named and not _NOBODYS_NAME.fullmatch(subject.lower())

    def _next_moment(self) -> tuple[date, time]:
        return self.next_day or date.max, time.max if self.next_clock is None else self.next_clock
