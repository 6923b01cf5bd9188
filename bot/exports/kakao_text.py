"""KakaoTalk's text exports and copied text.

A message's later lines have no prefix, and can look like anything that the app writes. So the lines between
two message lines are judged together, by whether the times around them agree.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.exports.chat import Chat
from bot.exports.kakao_layouts import DateLine, Layout, date_line, is_saved_line, room_in
from bot.exports.kakao_notices import (
    UNKNOWN_SPEAKER,
    is_anonymous_notice,
    is_split_notice,
    is_unmistakable_notice,
    speech,
    subject_of,
)
from bot.exports.kakao_times import read_clock, read_date
from bot.exports.limits import MAX_CHARACTERS
from bot.exports.problems import Problem, stray_lines
from summarizer.message import Message

_CLOCK_DRIFT = timedelta(minutes=10)


@dataclass(slots=True)
class _Entry:
    time: datetime | None
    speaker: str
    text: str


def read_kakao_text(
    lines: Iterable[str], layout: Layout, room: str | None, file: str, timezone: ZoneInfo
) -> Chat:
    reader = _Reader(layout, timezone)
    reader.read(lines)
    if reader.stray_lines and not reader.entries:
        raise Problem("unknown", file=file)
    reader.drop_lookalikes()
    messages: list[Message] = []
    written = reader.notices + len(reader.entries)
    reader.entries.reverse()
    while reader.entries:  # Each entry's memory is free for its message.
        entry = reader.entries.pop()
        if text := speech(entry.speaker, entry.text):
            messages.append(Message(str(len(messages) + 1), entry.time, entry.speaker, text, chat=room))
    notes = stray_lines(file, reader.stray_lines)
    return Chat(room or "", messages, "kakao", not_speech=written - len(messages), notes=notes)


class _Reader:
    def __init__(self, layout: Layout, timezone: ZoneInfo) -> None:
        self.layout = layout
        self.timezone = timezone
        self.entries: list[_Entry] = []
        self.notices = 0
        self.stray_lines: list[int] = []
        self.names: dict[str, str] = {}
        self.first_prefixes: dict[int, str] = {}
        """The text before each speaker's first message, by the entry's index."""
        self.day: date | None = None
        self.clock = time.min
        self.dashed = False
        self.android = False

    def read(self, lines: Iterable[str]) -> None:
        between: list[str] = []
        number = 0
        match_message, dated = self.layout.message.match, self.layout.dated
        for number, line in enumerate(lines, 1):
            match = match_message(line)
            clock = read_clock(match["clock"]) if match else None
            day = read_date(match["date"]) if match and dated else self.day
            goes_on = day is self.day and clock is not None and clock >= self.clock
            if (
                not match
                or clock is None
                or (dated and not day)
                or (not goes_on and self._pasted(day, clock, between))
            ):
                between.append(line)
                continue
            if between:
                self._settle(between, number - len(between), day, clock)
                between = []
            self.day, self.clock = day if dated else self.day, clock
            name = match["name"]
            if name not in self.names:
                self.names[name] = name.strip() or UNKNOWN_SPEAKER
                self.first_prefixes[len(self.entries)] = match[0]
            moment = datetime.combine(self.day, clock, self.timezone) if self.day else None
            self.entries.append(_Entry(moment, self.names[name], line[match.end() :]))
        self._settle(between, number + 1 - len(between), None, None)

    def _pasted(self, day: date | None, clock: time, between: list[str]) -> bool:
        """An earlier message line, inside a message that began with a copy of another chat."""
        if not self.entries or (day or date.min, clock) >= (self.day or date.min, self.clock):
            return False
        opening = self.entries[-1].text
        if self.day is None or not self.layout.message.match(opening):
            return False
        # Under a new date line, an earlier clock time is simply the next day.
        return self.layout.dated or not any(date_line(line.strip()) for line in between[-20:])

    def _settle(self, lines: list[str], number: int, next_day: date | None, next_clock: time | None) -> None:
        """Gives the last message its later lines, which end where the app's own lines begin."""
        end = len(lines)
        new_day, notices_before = None, self.notices
        for index in reversed(range(len(lines))):
            line = lines[index].strip()
            closes = end == index + 1 or not self.entries
            if not line:
                end = index if end == index + 1 else end
                continue
            if dated := date_line(line):
                set_apart = (index > 0 and not lines[index - 1].strip()) or self.notices > notices_before
                own = self._divides(dated, closes, set_apart, new_day, next_day, next_clock)
                if own:
                    new_day = new_day or dated.day
                    self.dashed |= dated.dashed
                    self.android |= dated.clock is not None
            elif self._in_header(lines, index):
                own = True
            else:
                own = self._is_notice(line, closes, next_day, next_clock)
                self.notices += own
            if own:
                self.stray_lines += [number + at for at in range(index + 1, end) if lines[at].strip()]
                end = index
        if not self.entries:
            self.stray_lines += [number + at for at in range(end) if lines[at].strip()]
        elif end:
            self.entries[-1].text = "\n".join([self.entries[-1].text, *lines[:end]])
        self.day = new_day or self.day

    def _in_header(self, lines: list[str], index: int) -> bool:
        """The header comes again where parts or exports were joined."""
        if not self.entries:
            return is_saved_line(lines[index]) or room_in(lines[index]) is not None
        pairs = (lines[start : start + 2] for start in (index - 1, index) if 0 <= start < len(lines) - 1)
        return any(is_saved_line(saved) and room_in(title) for title, saved in pairs)

    def _divides(
        self,
        line: DateLine,
        closes: bool,
        set_apart: bool,
        later_line: date | None,
        next_day: date | None,
        next_clock: time | None,
    ) -> bool:
        """Whether the app wrote this date, or a person did.

        `closes`: only the app's lines follow it. `set_apart`: a blank line precedes it, or a notice follows.
        """
        if not self.entries:
            return True
        if self.layout.dated:
            in_order = (self.day or date.min) <= line.day <= (next_day or date.max)
            new = line.day not in (self.day, later_line) and next_day is not None
            announces_next = (line.day, line.clock) == (next_day, next_clock)
            return closes and in_order and (set_apart or new or announces_next)
        turned_back = next_clock is not None and next_clock < self.clock
        if line.dashed:
            return (line.day >= (self.day or date.min)) + turned_back + closes >= 2
        if self.dashed or not closes:
            return False
        advances = self.day is not None and line.day > self.day
        if later_line or next_clock is None:  # A day on which nobody spoke.
            return advances and set_apart and line.day < (later_line or date.max)
        return advances or turned_back or (set_apart and line.day == self.day)

    def _is_notice(self, line: str, closes: bool, next_day: date | None, next_clock: time | None) -> bool:
        if self.layout.system is None:
            return closes and (is_unmistakable_notice(line) or self._is_about_member(line))
        match = self.layout.system.match(line)
        if not match:
            return closes and is_anonymous_notice(line)
        known = is_unmistakable_notice(match["sentence"]) or subject_of(match["sentence"]) is not None
        if not self.layout.dated:
            return known
        # The app has more notices than anyone has listed, but they are sentences, and they come in order.
        moment = (read_date(match["date"]) or date.min, read_clock(match["clock"]) or time.min)
        in_order = (
            (self.day or date.min, self.clock) <= moment <= (next_day or date.max, next_clock or time.max)
        )
        return known or (in_order and line.endswith("."))

    def _is_about_member(self, line: str) -> bool:
        subject = subject_of(line)
        if subject is None:
            return False
        # A silent member can leave as well, and a name, unlike "I just" or "we", is capitalised throughout.
        words = subject.split()
        named = subject not in ("I", "We", "He", "She", "They") and not any(map(str.islower, words))
        return named or subject in self.names or not self.entries

    def drop_lookalikes(self) -> None:
        """Lines that only look like messages give themselves away by a speaker who says nothing else."""
        spoken = Counter(entry.speaker for entry in self.entries)
        kept: list[_Entry] = []
        for index, entry in enumerate(self.entries):
            if kept and spoken[entry.speaker] == 1 and self._out_of_order(kept[-1].time, index):
                kept[-1].text += f"\n{self.first_prefixes[index]}{entry.text}"
                if len(kept[-1].text) > MAX_CHARACTERS:
                    break  # The file will be refused for it.
            else:
                kept.append(entry)
        self.entries = _without_split_notices(kept) if self.android else kept
        self.notices += len(kept) - len(self.entries)

    def _out_of_order(self, before: datetime | None, index: int) -> bool:
        moment = self.entries[index].time
        after = [entry.time for entry in self.entries[index + 1 : index + 3] if entry.time]
        # Copied text can lack a date line, so its clock may turn back.
        if before is None or moment is None or not (self.dashed or self.layout.dated):
            return False
        if after and after[0] < before:
            return False
        return moment < before - _CLOCK_DRIFT or moment > max(after, default=moment) + _CLOCK_DRIFT


def _without_split_notices(entries: list[_Entry]) -> list[_Entry]:
    """On Android, a notice about a member whose nickname holds " : " reads like a message."""
    doubtful = [is_split_notice(entry.speaker, entry.text) for entry in entries]
    speakers = {entry.speaker for entry, doubt in zip(entries, doubtful, strict=True) if not doubt}
    return [entry for entry in entries if entry.speaker in speakers]
