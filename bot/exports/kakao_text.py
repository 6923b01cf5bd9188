"""KakaoTalk's text exports and copied text."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from bot.exports.chat import Chat
from bot.exports.kakao_gaps import Context, Gap, is_only_text
from bot.exports.kakao_layouts import Layout
from bot.exports.kakao_lookalikes import Entry, with_pastes_folded, without_split_notices
from bot.exports.kakao_notices import UNKNOWN_SPEAKER, speech
from bot.exports.kakao_times import read_clock, read_date
from bot.exports.problems import Problem, stray_lines
from summarizer.message import Message


def read_kakao_text(
    lines: Iterable[str], layout: Layout, room: str | None, file: str, timezone: ZoneInfo
) -> Chat:
    reader = _Reader(layout, room, timezone)
    entries = reader.read(lines)
    if reader.stray_lines and not entries:
        raise Problem("unknown", file=file)
    every_date = reader.context.dashed or layout.dated or room is not None
    entries = with_pastes_folded(entries, layout, reader.openings, every_date)
    written = reader.notices + len(entries)
    if reader.android:
        entries = without_split_notices(entries)
    messages: list[Message] = []
    entries.reverse()
    while entries:  # Each entry's memory is free for its message.
        entry = entries.pop()
        if text := speech(entry.speaker, entry.text):
            number = str(len(messages) + 1)
            messages.append(Message(number, entry.time, entry.speaker, text, None, None, room))
    notes = stray_lines(file, reader.stray_lines)
    return Chat(room or "", messages, "kakao", not_speech=written - len(messages), notes=notes)


@dataclass(frozen=True, slots=True)
class _Leap:
    """The last date line, where the clock ran on across it, so that it may have ended a message instead."""

    index: int
    """Of the entry below it."""
    day: date
    """The day above it."""
    lines: list[str]


class _Reader:
    def __init__(self, layout: Layout, room: str | None, timezone: ZoneInfo) -> None:
        self.timezone = timezone
        self.names: dict[str, str] = {}
        self.context = Context(layout, room, self.names)
        self.openings: set[int] = set()
        """The entries that follow a date line or a header."""
        self.notices = 0
        self.stray_lines: list[int] = []
        self.android = False
        self.leap: _Leap | None = None

    def read(self, lines: Iterable[str]) -> list[Entry]:
        entries: list[Entry] = []
        between: list[str] = []
        number, stamp, moment = 0, "", None
        context, names = self.context, self.names
        match_message, dated = context.layout.message.match, context.layout.dated
        for number, line in enumerate(lines, 1):
            if not (match := match_message(line)):
                between.append(line)
                continue
            if between or match["stamp"] != stamp:
                day, clock = read_date(match["date"]) if dated else None, read_clock(match["clock"])
                if clock is None or (dated and day is None):
                    between.append(line)
                    continue
                if between:
                    self._settle(entries, between, number, day, clock)
                    between = []
                context.day, context.clock, stamp = day or context.day, clock, match["stamp"]
                moment = datetime.combine(context.day, clock, self.timezone) if context.day else None
            name = match["name"]
            speaker = names.get(name) or names.setdefault(name, name.strip() or UNKNOWN_SPEAKER)
            entries.append(Entry(stamp, moment, speaker, line[match.end() :]))
        self._settle(entries, between, number + 1, None, None)
        return entries

    def _settle(
        self, entries: list[Entry], lines: list[str], number: int, day: date | None, clock: time | None
    ) -> None:
        """For the lines above line `number`, which is a message line of that day and time, or the end."""
        if entries and is_only_text(text := "\n".join(["", *lines])):
            entries[-1].text += text.rstrip()
            return
        self.context.begun = bool(entries)
        gap = Gap(self.context, lines, day, clock)
        gap.judge()
        if gap.kept:
            entries[-1].text = "\n".join([entries[-1].text, *lines[: gap.kept]])
        self.stray_lines += [number - len(lines) + index for index in gap.stray]
        self.notices += gap.notices
        if gap.dates and not gap.has_header and not self.context.layout.dated:
            self._take_back_leap(entries, gap.dates[-1].day)
            self._note_leap(len(entries), gap)
        if gap.dates or gap.has_header:
            self.openings.add(len(entries))
        for line in reversed(gap.dates):
            self.context.day = line.day
            self.context.dashed |= line.dashed
            self.android |= line.clock is not None

    def _note_leap(self, index: int, gap: Gap) -> None:
        day, clock = self.context.day, self.context.clock
        could_be_typed = not gap.notices and not gap.stray and clock <= (gap.next_clock or time.min)
        self.leap = _Leap(index, day, gap.lines[gap.kept :]) if index and day and could_be_typed else None

    def _take_back_leap(self, entries: list[Entry], today: date) -> None:
        """Date lines never go back. If this one would, somebody had typed the one before."""
        leap = self.leap
        if leap and leap.day <= today < (self.context.day or today):
            entries[leap.index - 1].text = "\n".join([entries[leap.index - 1].text, *leap.lines])
            for entry in entries[leap.index :]:
                entry.time = entry.time and datetime.combine(leap.day, entry.time.timetz())
            self.openings.discard(leap.index)
