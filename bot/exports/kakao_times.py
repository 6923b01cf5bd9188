"""The ways in which KakaoTalk spells a date and a time of day."""

import re
from datetime import date, time, timedelta
from functools import lru_cache

CLOCK_DRIFT = timedelta(minutes=10)
"""So far apart, the times of neighbouring lines say nothing about their order."""

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?i:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_YEAR = "(?:19[7-9][0-9]|2[0-9]{3})"
_NUMBER = "[0-9]{1,2}"

DATE = (
    rf"(?:{_YEAR}(?:년 ?{_NUMBER}월 ?{_NUMBER}일|\. ?{_NUMBER}\. ?{_NUMBER}\.?|[-/]{_NUMBER}[-/]{_NUMBER})"
    rf"|{_MONTH} {_NUMBER}, {_YEAR}|{_NUMBER} {_MONTH},? {_YEAR})"
)
_DIGITS = rf"{_NUMBER}:[0-9]{{2}}(?::[0-9]{{2}})?"
# \s, since newer iPhones put a narrow no-break space before PM.
CLOCK = rf"(?:(?:오전|오후|[AP]M)\s?{_DIGITS}|{_DIGITS}(?:\s?(?:[AaPp]\.?[Mm]\.?|오전|오후))?)"
DATE_THEN_CLOCK = rf"(?P<date>{DATE})(?:,| at)? (?P<clock>{CLOCK})"
CLOCK_THEN_DATE = rf"(?P<clock>{CLOCK}), (?P<date>{DATE})"


@lru_cache(maxsize=4096)
def read_date(text: str) -> date | None:
    """For text that matches DATE. None for a day that no calendar has."""
    numbers = [int(number) for number in re.findall("[0-9]+", text)]
    if month := re.search("[A-Za-z]{3}", text):
        numbers = [numbers[1], _MONTHS.index(month[0].lower()) + 1, numbers[0]]
    try:
        return date(*numbers)
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def read_clock(text: str) -> time | None:
    """For text that matches CLOCK. None for a time that no clock shows."""
    hour, minute, second, *_ = (int(number) for number in [*re.findall("[0-9]+", text), "0"])
    letters = text.lower()
    if "오후" in letters or "p" in letters:
        hour += 12 if hour < 12 else 0
    elif ("오전" in letters or "a" in letters) and hour == 12:
        hour = 0
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None
