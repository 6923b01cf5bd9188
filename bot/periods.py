"""Which part of an exported chat to digest, and how a long one falls into periods."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.commands.arguments import read_duration, read_timezone
from bot.exports import Problem
from bot.exports.kakao_times import CLOCK, DATE, read_clock, read_date
from bot.exports.merging import in_order
from bot.exports.text import printable
from bot.locales import catalog, say_day
from bot.period_units import Unit
from summarizer.message import Message

_DAYS_AGO = {"today": 0, "오늘": 0, "yesterday": 1, "어제": 1}
_DAY_AND_CLOCK = re.compile(
    rf"(?:(?:(?P<date>{DATE})|(?P<word>(?i:{'|'.join(_DAYS_AGO)})))(?: +|T|$))?(?P<clock>{CLOCK})?"
)
# The longest span, in days, for each unit.
_UNIT_BY_SPAN = ((13, Unit.ALL), (92, Unit.WEEK), (2 * 366, Unit.MONTH))
_SHORTER = {Unit.YEAR: Unit.MONTH, Unit.MONTH: Unit.WEEK, Unit.WEEK: Unit.DAY, Unit.ALL: Unit.DAY}
_QUICK_DIGEST = 2_500
"""Messages."""


@dataclass(frozen=True, slots=True)
class Window:
    since: datetime | None = None
    until: datetime | None = None
    last: int | None = None


@dataclass(frozen=True, slots=True)
class Period:
    unit: Unit
    start: date
    messages: list[Message]

    def label(self, language: str) -> str:
        year, start = self.start.year, self.start
        if self.unit is Unit.YEAR:
            return f"{year}년" if language == "ko" else str(year)
        if self.unit is Unit.MONTH:
            month = catalog(language)["months"][start.month - 1]
            return f"{year}년 {month}" if language == "ko" else f"{month} {year}"
        day = say_day(language, start)
        if self.unit is Unit.WEEK:
            return f"{day}부터 한 주" if language == "ko" else f"Week of {day}"
        return day


def read_zone(name: str | None, default: ZoneInfo) -> ZoneInfo:
    if not name:
        return default
    known = read_timezone(name.strip().lower())
    if known is None:
        raise Problem("zone", value=printable(name[:40]))
    return ZoneInfo(known)


def read_window(since: str | None, until: str | None, last: int | None, timezone: ZoneInfo) -> Window:
    """Both ends are included, so `until` means the end of the day or the minute that it names."""
    return Window(
        _moment(since, timezone, time.min) if since else None,
        _moment(until, timezone, time.max) if until else None,
        last,
    )


def select(messages: Sequence[Message], window: Window, timezone: ZoneInfo) -> list[Message]:
    """In order of time, and never empty."""
    chosen = in_order(messages)
    since, until = window.since, window.until
    if since or until:
        times = [message.time for message in chosen if message.time]
        if not times:
            raise Problem("undated")
        chosen = [
            message
            for message in chosen
            if message.time and (not since or since <= message.time) and (not until or message.time <= until)
        ]
        if not chosen:
            first, last = (
                f"{moment.astimezone(timezone):%Y-%m-%d %H:%M}" for moment in (times[0], times[-1])
            )
            raise Problem("empty_period", first=first, last=last)
    return chosen[-window.last :] if window.last else chosen


def unit_for(messages: Sequence[Message]) -> Unit:
    """One digest for less than two weeks; beyond that, a reader wants to know what happened when."""
    times = [message.time for message in messages if message.time]
    days = (max(times) - min(times)).days if times else 0
    return next((unit for longest, unit in _UNIT_BY_SPAN if days <= longest), Unit.YEAR)


def browsing_periods(messages: Sequence[Message], timezone: ZoneInfo) -> list[Period]:
    """For one who steps through a chat and waits for each digest: the busier the chat, the shorter."""
    unit = unit_for(messages)
    periods = split(messages, unit, timezone)
    while unit in _SHORTER and len(messages) > _QUICK_DIGEST * len(periods):
        unit = _SHORTER[unit]
        periods = split(messages, unit, timezone)
    return periods


def split(messages: Sequence[Message], unit: Unit, timezone: ZoneInfo) -> list[Period]:
    """For messages in order of time. Those without one join their neighbours. No period is empty."""
    moment = next((message.time for message in messages if message.time), None)
    if moment is None or unit is Unit.ALL:
        return [Period(Unit.ALL, date.min, list(messages))]
    days = [(moment := message.time or moment).astimezone(timezone).date() for message in messages]
    starts = {day: _start(day, unit) for day in set(days)}
    groups = groupby(zip(days, messages, strict=True), key=lambda pair: starts[pair[0]])
    return [Period(unit, start, [message for _, message in pairs]) for start, pairs in groups]


def _start(day: date, unit: Unit) -> date:
    if unit is Unit.WEEK:
        return day - timedelta(days=day.weekday())
    if unit is Unit.MONTH:
        return day.replace(day=1)
    return day.replace(month=1, day=1) if unit is Unit.YEAR else day


def _moment(text: str, timezone: ZoneInfo, bare_clock: time) -> datetime:
    """`bare_clock` gives what the text leaves out: the whole time of day, or its seconds."""
    text, now = text.strip(), datetime.now(timezone)
    if seconds := read_duration(text.lower()):
        return now - timedelta(seconds=seconds)
    if text and (typed := _DAY_AND_CLOCK.fullmatch(text)):
        days_ago = timedelta(days=_DAYS_AGO.get((typed["word"] or "").lower(), 0))
        day = read_date(typed["date"]) if typed["date"] else now.date() - days_ago
        clock = read_clock(typed["clock"]) if typed["clock"] else bare_clock
        if day and clock is not None:
            if (typed["clock"] or "").count(":") == 1:
                clock = bare_clock.replace(hour=clock.hour, minute=clock.minute)
            return datetime.combine(day, clock, timezone)
    try:
        if re.fullmatch("[0-9]{8}", text):
            return datetime.combine(date.fromisoformat(text), bare_clock, timezone)
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise Problem("moment", value=printable(text[:40])) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=timezone)
