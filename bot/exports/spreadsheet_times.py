"""A column of times, as KakaoTalk wrote it or as a spreadsheet saved it again."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.exports.kakao_times import CLOCK, DATE, read_clock, read_date
from bot.exports.problems import Problem
from bot.exports.text import printable

_YEAR_LAST = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})\2((?:20)?[0-9]{2})")
_CELL = re.compile(
    rf"(?P<date>{DATE}|[0-9]{{1,2}}[./-][0-9]{{1,2}}[./-](?:20)?[0-9]{{2}})(?:T|,? {{1,2}}| at )"
    rf"(?P<clock>{CLOCK})(?:\.0+)?"
)
_SERIAL = re.compile(r"([3-7][0-9]{4})(?:[.,]([0-9]{1,20}))?")
_SERIAL_ZERO = date(1899, 12, 30)


def read_times(cells: Mapping[int, str], file: str, timezone: ZoneInfo) -> dict[int, datetime]:
    """By line number. Whether the day or the month comes first is decided once, for the whole column."""
    times = _read(cells, timezone, day_first=False)
    if not any(_YEAR_LAST.match(cell) for cell in cells.values()):
        return _complete(times, cells, file)
    by_day = _read(cells, timezone, day_first=True)
    if len(times) == len(by_day) == len(cells):
        for line, cell in cells.items():
            if times[line] != by_day[line]:
                raise Problem("ambiguous_date", file=file, line=line, value=printable(cell))
    return _complete(max(times, by_day, key=len), cells, file)


def _complete(times: dict[int, datetime], cells: Mapping[int, str], file: str) -> dict[int, datetime]:
    for line, cell in cells.items():
        if line not in times:
            raise Problem("date", file=file, line=line, value=printable(cell[:40]))
    return times


def _read(cells: Mapping[int, str], timezone: ZoneInfo, day_first: bool) -> dict[int, datetime]:
    return {line: moment for line, cell in cells.items() if (moment := _moment(cell, timezone, day_first))}


def _moment(cell: str, timezone: ZoneInfo, day_first: bool) -> datetime | None:
    if match := _CELL.fullmatch(cell):
        day, clock = _day(match["date"], day_first), read_clock(match["clock"])
        return datetime.combine(day, clock, timezone) if day and clock is not None else None
    if serial := _SERIAL.fullmatch(cell):
        seconds = round(float(f"0.{serial[2] or 0}") * 86_400)
        return datetime.combine(_SERIAL_ZERO, time.min, timezone) + timedelta(int(serial[1]), seconds)
    return None


def _day(text: str, day_first: bool) -> date | None:
    if match := _YEAR_LAST.fullmatch(text):
        first, separator, second, year = match.groups()
        # Every country that writes dots puts the day first.
        month, day = (second, first) if day_first or separator == "." else (first, second)
        return read_date(f"20{year[-2:]}-{month}-{day}")
    return read_date(text) if re.fullmatch(DATE, text) else None
