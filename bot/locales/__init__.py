"""The bot's wording, in Korean and English."""

import tomllib
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("ko", "en")
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


@cache
def catalog(language: str) -> dict[str, Any]:
    name = language if language in LANGUAGES else "en"
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def say(language: str, key: str, **values: object) -> str:
    """An entry is one template, or a singular and a plural one that `count` chooses between."""
    entry = catalog(language)[key]
    template: str = entry if isinstance(entry, str) else entry[values["count"] != 1]
    return template.format(**values).strip()


def say_day(language: str, day: date, today: date | None = None) -> str:
    """Without `today`, the day is written in full, since it may be read at any time."""
    if today and (name := _NEAR_DAYS.get((day - today).days)):
        return say(language, name)
    words = catalog(language)
    return say(
        language,
        "day" if today and today.year == day.year else "day_with_year",
        year=day.year,
        month=words["months"][day.month - 1],
        day=day.day,
        weekday=words["weekdays"][day.weekday()],
    )


def say_period(language: str, first: datetime, last: datetime, today: date | None = None) -> str:
    start = f"{say_day(language, first.date(), today)} {first:%H:%M}"
    if first.date() != last.date():
        return f"{start} – {say_day(language, last.date(), today)} {last:%H:%M}"
    return start if f"{first:%H:%M}" == f"{last:%H:%M}" else f"{start}–{last:%H:%M}"
