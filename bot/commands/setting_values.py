"""Each setting's value: how it is typed, and how it is shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.chats.desk import Desk
from bot.commands.arguments import (
    LENGTHS,
    OFF,
    read_clock,
    read_count,
    read_duration,
    read_timezone,
    read_weekday,
)
from bot.jobs.window import MOST_MESSAGES
from bot.locales import catalog
from storage.chat import DAY

Change = dict[str, Any] | None
"""New values for fields of `Preferences`, or None for what was not understood."""

_LANGUAGES = {"ko": "ko", "korean": "ko", "한국어": "ko", "en": "en", "english": "en", "영어": "en"}


@dataclass(frozen=True, slots=True)
class Setting:
    read: Callable[[str], Change]
    describe: Callable[[Desk], str]


def _read_threshold(text: str) -> Change:
    count = read_count(text)
    return {"threshold": count} if text in OFF or 10 <= (count or 0) <= MOST_MESSAGES else None


def _read_cooldown(text: str) -> Change:
    seconds = 0 if text in {*OFF, "0"} else read_duration(text)
    return {"cooldown_minutes": round(seconds / 60)} if seconds is not None and seconds <= DAY else None


def _read_quiet(text: str) -> Change:
    if text in OFF:
        return {"quiet_hours": None}
    hours = tuple(read_clock(part) for part in re.split("[-–~]", text))
    return {"quiet_hours": hours} if len(hours) == len(set(hours) - {None}) == 2 else None


def _read_digest(text: str) -> Change:
    if text in OFF:
        return {"digest_time": None}
    words = text.split()
    weekdays = [day for word in words if (day := read_weekday(word)) is not None]
    weekly = bool(weekdays) or not {"weekly", "매주"}.isdisjoint(words)
    rest = [
        word
        for word in words
        if read_weekday(word) is None and word not in ("daily", "weekly", "매일", "매주")
    ]
    if len(weekdays) > 1 or (at := read_clock(" ".join(rest) or "09:00")) is None:
        return None
    return {"digest_time": at, "digest_weekday": (weekdays or [0])[0] if weekly else None}


def _read_timezone(text: str) -> Change:
    return {"timezone": name} if (name := read_timezone(text)) else None


def _read_language(text: str) -> Change:
    return {"language": _LANGUAGES.get(text)} if text in {*_LANGUAGES, "auto", "자동"} else None


def _read_length(text: str) -> Change:
    return {"length": LENGTHS[text]} if text in LENGTHS else None


def _read_retention(text: str) -> Change:
    days = read_count(text) or (read_duration(text) or 0) / DAY
    return {"retention_days": int(days)} if 1 <= days <= 3650 and days == int(days) else None


def _read_consent(text: str) -> Change:
    return {"consent": text} if text in ("opt-in", "notice") else None


def _describe_threshold(desk: Desk) -> str:
    threshold = desk.chat.preferences.threshold
    return desk.say("every_n", count=threshold) if threshold else desk.say("off")


def _describe_cooldown(desk: Desk) -> str:
    minutes = desk.chat.preferences.cooldown_minutes
    if minutes % 60:
        return desk.say("minutes", count=minutes)
    return desk.say("hours", count=minutes // 60) if minutes else desk.say("off")


def _describe_quiet(desk: Desk) -> str:
    hours = desk.chat.preferences.quiet_hours
    return f"{hours[0]:%H:%M}–{hours[1]:%H:%M}" if hours else desk.say("off")


def _describe_digest(desk: Desk) -> str:
    at, weekday = desk.chat.preferences.digest_time, desk.chat.preferences.digest_weekday
    if at is None:
        return desk.say("off")
    if weekday is None:
        return desk.say("daily_at", time=f"{at:%H:%M}")
    return desk.say("weekly_at", time=f"{at:%H:%M}", weekday=catalog(desk.language)["weekdays"][weekday])


def describe_consent(desk: Desk) -> str:
    return desk.say(f"consent_{desk.rules.consent_in(desk.chat) or 'unset'}")


SETTINGS = {
    "threshold": Setting(_read_threshold, _describe_threshold),
    "cooldown": Setting(_read_cooldown, _describe_cooldown),
    "quiet": Setting(_read_quiet, _describe_quiet),
    "digest": Setting(_read_digest, _describe_digest),
    "timezone": Setting(_read_timezone, lambda desk: desk.timezone.key),
    "language": Setting(
        _read_language, lambda desk: desk.say(f"language_{desk.chat.preferences.language or 'auto'}")
    ),
    "length": Setting(_read_length, lambda desk: desk.say(f"length_{desk.chat.preferences.length}")),
    "retention": Setting(_read_retention, Desk.say_retention),
    "consent": Setting(_read_consent, describe_consent),
}
