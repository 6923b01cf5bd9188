"""A chat's digest times and quiet hours, on its own wall clock."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo


def next_time(now: float, at: time, weekday: int | None, timezone: ZoneInfo) -> float:
    """The first occurrence after `now`."""
    return next(moment for moment in _occurrences(now, at, weekday, timezone, step=1) if moment > now)


def last_time(now: float, at: time, weekday: int | None, timezone: ZoneInfo) -> float:
    """The latest occurrence up to and including `now`."""
    return next(moment for moment in _occurrences(now, at, weekday, timezone, step=-1) if moment <= now)


def after_quiet_hours(moment: float, hours: tuple[time, time] | None, timezone: ZoneInfo) -> float:
    """`moment` itself, or the end of the quiet hours in which it lies."""
    if hours is None:
        return moment
    start, end = hours
    ends_at = next_time(last_time(moment, start, None, timezone), end, None, timezone)
    return max(moment, ends_at)


def _occurrences(now: float, at: time, weekday: int | None, timezone: ZoneInfo, step: int) -> Iterator[float]:
    # Each day has exactly one: a time that the clocks skip falls an hour later, and one that they
    # repeat counts the first time.
    day = datetime.fromtimestamp(now, timezone).date() - timedelta(days=step)
    while True:
        if weekday in (None, day.weekday()):
            yield datetime.combine(day, at, timezone).timestamp()
        day += timedelta(days=step)
