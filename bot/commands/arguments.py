"""Reads numbers, times and zones as people type them, in Korean or English. None means "not understood"."""

import re
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from storage.chat import DAY
from summarizer.options import Length

OFF = frozenset({"off", "끄기", "꺼짐"})
LENGTHS = {length.value: length for length in Length} | {
    "짧게": Length.SHORT,
    "보통": Length.NORMAL,
    "길게": Length.LONG,
}
_UNITS = {
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes", "분"], 60),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours", "시간"], 3600),
    **dict.fromkeys(["d", "day", "days", "일"], DAY),
    **dict.fromkeys(["w", "week", "weeks", "주"], 7 * DAY),
}
DAYS_AGO = {"today": 0, "오늘": 0, "yesterday": 1, "어제": 1}
_ONE_UNIT = {
    "hour": "1h",
    "day": "1d",
    "week": "1w",
    "한시간": "1h",
    "하루": "1d",
    "이틀": "2d",
    "일주일": "1w",
}
_AROUND_PERIOD = re.compile(
    r"(?:(?:of|for|the|last|past) |(?:최근|지난) ?)*(.+?)(?: ?(?:동안|치|간(?<!시간)))?"
)
_ENGLISH_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAYS = {
    spelling: number
    for number, (english, korean) in enumerate(zip(_ENGLISH_DAYS, "월화수목금토일", strict=True))
    for spelling in (english, english[:3], korean, korean + "요일")
}
_CLOCK = re.compile(r"(오전|오후)? ?([0-9]{1,2})(?:[:.]([0-9]{2})|시(?: ?([0-9]{1,2})분)?)? ?(am|pm)?")


def read_count(text: str) -> int | None:
    """From 1 up."""
    found = re.fullmatch(r"([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}) ?(?:개|messages?)?", text)
    return (int(found[1].replace(",", "")) or None) if found else None


def read_duration(text: str) -> float | None:
    """In seconds, and more than none."""
    found = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9])?) ?(\w+)", text)
    return (float(found[1]) * _UNITS.get(found[2], 0) or None) if found else None


def bare_period(text: str) -> str:
    """`the last 3 hours` and `최근 3시간 동안` without the words around them, and `하루` as `1d`."""
    found = _AROUND_PERIOD.fullmatch(text)
    return _ONE_UNIT.get(found[1].replace(" ", ""), found[1]) if found else text


def read_clock(text: str) -> time | None:
    if not (found := _CLOCK.fullmatch(text.strip())):
        return None
    hour, minute, half = int(found[2]), int(found[3] or found[4] or 0), found[1] or found[5]
    if minute > 59 or hour > (12 if half else 24):
        return None
    return time(hour % 12 + 12 * (half in ("오후", "pm")) if half else hour % 24, minute)


def read_weekday(word: str) -> int | None:
    return _WEEKDAYS.get(word)


def read_timezone(text: str) -> str | None:
    """A zone's name in any case, or just its city."""
    return _zones().get(text.replace(" ", "_"))


@cache
def _zones() -> dict[str, str]:
    names = available_timezones() - {"localtime", "Factory"}
    cities: dict[str, list[str]] = {}
    # In "Etc/GMT+9" the sign is the reverse of what everybody means by GMT+9.
    for name in names:
        if not name.startswith("Etc/"):
            cities.setdefault(name.rpartition("/")[2].lower(), []).append(name)
    unique = {city: zones[0] for city, zones in cities.items() if len(zones) == 1}
    return (
        unique | {name.lower(): name for name in names} | dict.fromkeys(["kst", "서울", "한국"], "Asia/Seoul")
    )
