"""A column of times, as KakaoTalk wrote it or as a spreadsheet saved it again."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from bot.exports.kakao_times import CLOCK, DATE, read_clock, read_date
from bot.exports.problems import Problem
from bot.exports.text import printable

_AS_EXPORTED = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2} (?:[01][0-9]|2[0-3])(?::[0-5][0-9]){2}")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([./-])([0-9]{1,2})\2((?:20)?[0-9]{2})")
_CELL = re.compile(
    rf"(?P<date>{DATE}|[0-9]{{1,2}}[./-][0-9]{{1,2}}[./-](?:20)?[0-9]{{2}})(?:T|,? {{1,2}}| at )"
    rf"(?P<clock>{CLOCK})(?:\.0+)?"
)
_SERIAL = re.compile(r"([3-7][0-9]{4})(?:[.,]([0-9]{1,20}))?")
_SERIAL_ZERO = date(1899, 12, 30)


class TimeColumn:
    """Whether the day or the month comes first is decided once, for the whole column."""

    def __init__(self, file: str, timezone: ZoneInfo) -> None:
        self._file = file
        self._timezone = timezone
        self._times: list[datetime | None] = []
        self._day_first: dict[int, datetime | None] = {}
        """By their place, the cells that read otherwise if the day comes first."""
        self._may_be_month_first = self._may_be_day_first = True
        self._doubt: Problem | None = None

    def add(self, cell: str, line: int) -> None:
        if _AS_EXPORTED.fullmatch(cell) and (day := _day(cell[:10], False)):
            self._times.append(datetime.combine(day, time.fromisoformat(cell[11:]), self._timezone))
            return
        by_month, by_day = (_moment(cell, self._timezone, day_first) for day_first in (False, True))
        if cell:
            self._may_be_month_first &= by_month is not None
            self._may_be_day_first &= by_day is not None
        if not (self._may_be_month_first or self._may_be_day_first):
            raise Problem("date", file=self._file, line=line, value=printable(cell[:40]))
        if by_day != by_month:
            self._day_first[len(self._times)] = by_day
            self._doubt = self._doubt or Problem(
                "ambiguous_date", file=self._file, line=line, value=printable(cell)
            )
        self._times.append(by_month)

    def times(self) -> list[datetime | None]:
        """None for an empty cell."""
        if not self._may_be_month_first:
            return [self._day_first.get(place, moment) for place, moment in enumerate(self._times)]
        if self._doubt and self._may_be_day_first:
            raise self._doubt
        return self._times


def _moment(cell: str, timezone: ZoneInfo, day_first: bool) -> datetime | None:
    if match := _CELL.fullmatch(cell):
        day, clock = _day(match["date"], day_first), read_clock(match["clock"])
        return datetime.combine(day, clock, timezone) if day and clock is not None else None
    if serial := _SERIAL.fullmatch(cell):
        seconds = round(float(f"0.{serial[2] or 0}") * 86_400)
        return datetime.combine(_SERIAL_ZERO, time.min, timezone) + timedelta(int(serial[1]), seconds)
    return None


@lru_cache(maxsize=64)
def _day(text: str, day_first: bool) -> date | None:
    if match := _YEAR_LAST.fullmatch(text):
        first, separator, second, year = match.groups()
        # Every country that writes dots puts the day first.
        month, day = (second, first) if day_first or separator == "." else (first, second)
        return read_date(f"20{year[-2:]}-{month}-{day}")
    return read_date(text) if re.fullmatch(DATE, text) else None
