"""The numbers, times, dates and links in a text, each in one spelling."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from summarizer.grounding.lexicon import any_of, spellings
from summarizer.grounding.numerals import NUMBER, in_digits, plain
from summarizer.text.normalize import URL


class Value(NamedTuple):
    amount: str
    unit: str
    """From the general to the particular, as in `clock pm`. Empty for a bare number."""

    def fits(self, other: "Value") -> bool:
        """A bare 5 may be 5 pm or 5명, but 5 am is not 5 pm."""
        general, particular = sorted((self.unit, other.unit), key=len)
        return self.amount == other.amount and particular.startswith(general)

    @property
    def kind(self) -> str:
        return self.unit.partition(" ")[0]


_UNITS = spellings("""
    money won=원 ₩ won krw, money dollar=$ dollar dollars usd bucks 달러 불, money euro=€ euro euros eur 유로,
    money pound=£ gbp quid, money yen=¥ yen 엔, money yuan=yuan 위안, percent=% percent 퍼센트 프로 퍼,
    minutes=min mins minute minutes 분, hours=hr hrs hour hours 시간, day=day days 일,
    weeks=week weeks 주 주일, nights=night nights 박, months=month months 개월 달,
    year=year years yr yrs 년 살 세, month=월, people=people persons 명 사람 인 인분,
    floor=floor 층, things=개 장 권 병 잔 마리 대 벌, number=번 호 회 동
""")
_WEEKDAYS = spellings("""
    monday=월 mon, tuesday=화 tue, wednesday=수 wed, thursday=목, friday=금,
    saturday=토 sat, sunday=일 sun""")
_MONTHS = spellings("""
    1=january jan, 2=february feb, 3=march mar, 4=april apr, 5=may, 6=june jun, 7=july jul, 8=august aug,
    9=september sep sept, 10=october oct, 11=november nov, 12=december dec""")
_DAYS = spellings("""
    today=today tonight 오늘 금일, tomorrow=tomorrow 내일 명일, yesterday=yesterday 어제 어젯,
    overmorrow=모레, ereyesterday=그저께 그제""")
_SHIFTS = spellings("next=next 다음 내, last=last 지난 저번 작, second=다다음, this=this 이번")
_PERIODS = spellings("week=week 주, month=month 달, year=year 년 해")
_HALVES = spellings("am=am a.m 오전 아침 새벽, pm=pm p.m 오후 저녁")

# Addresses, file names, model numbers and versions.
_CODE = re.compile(
    r"(?<![a-z0-9])(?:[a-z][a-z0-9_+-]{0,60}(?:[.@][a-z0-9_-]{2,60}){1,9}|[a-z]{1,30}\d[a-z0-9]{0,60}"
    r"|\d{1,9}(?:\.\d{1,9}){2,9})"
)
_CLOCK = re.compile(
    r"(?:(?P<before>오전|오후|아침|저녁|새벽) ?)?(?<![\d.,:])(?P<hour>[01]?\d|2[0-4])"
    r"(?: ?시(?!간)(?: ?(?P<minute>[0-5]?\d) ?분| ?(?P<half>반)(?![대드납장]))?"
    r"|(?::|\.(?=\d\d ?[ap]\.?m\b))(?P<digits>[0-5]\d)(?!\d)|(?= ?(?:[ap]\.?m|o'? ?clock)(?![a-z])))"
    r"(?: ?(?P<after>[ap]\.?m)(?![a-z]))?"
)
_DOTTED_CLOCK = re.compile(r"(\b(?:at|until|till|around) [12]?\d)\.(?=[0-5][05](?![\d%]|\.\d))")
_QUANTITY = re.compile(
    rf"(?P<sign>[$€£₩¥])? ?(?P<number>{NUMBER})(?:[ -]?(?P<unit>{any_of(_UNITS)})(?![a-z]))?"
)
_WEEKDAY = re.compile(rf"([월화수목금토일])요일|\b({any_of(set(_WEEKDAYS.values()))})")
_DAY = re.compile(rf"(?<![a-z가-힣]){any_of(_DAYS)}")
_PERIOD = re.compile(
    r"(?<![a-z가-힣])(?:(next|last|this) (week|month|year)"
    r"|(다다음|다음|지난|저번|이번) ?(주|달|해)(?![문소제차인장라결])|(내|작)(년))"
)
_MONTH = re.compile(
    rf"\b(?:{any_of(month for month in _MONTHS if len(month) > 3)}|(?<=in |of |on |th )may"
    rf"|{any_of(_MONTHS)}(?=\.? \d))\b"
)
_DAY_OF_MONTH = re.compile(rf"(\b{any_of(_MONTHS)}\.? [0-3]?\d)(?:st|nd|rd|th)?\b(?![:.]\d| ?[ap]\.?m)")
# Alone, 수 and 일 are far more often "can" and "work".
_INITIAL = "[월화수목금토일]"
_SHORT_WEEKDAY = re.compile(
    rf"(?<![가-힣\d])(?:(?<=[(/~,·]){_INITIAL}(?![가-힣])"
    rf"|{_INITIAL}(?=[/~,·]| ?(?:\d|오[전후]|아침|점심|저녁|밤))"
    rf"|(?<=주 ){_INITIAL}(?=$|[^가-힣]|[에은는엔까부])"
    rf"|(?!금일|일)(?={_INITIAL}{{2}})월?화?수?목?금?토?일?(?=$|[^가-힣]|[에은는엔로이중]))"
)
_IDIOM = re.compile(
    r"(?<!ty[ -])(?<!\bat )(?<!\band )\b(?:one|first|a second)\b"
    r"(?! (?:hundred|thousand|million|hour|day|week|month|year|floor|o'clock|[ap]m)\b)"
    r"|(?<![가-힣])한 ?(?:번|잔|사람|곳|분)"
)
_LINK_END = re.compile(r"(?:(?<=[a-zA-Z0-9])[가-힣]{1,6})?[.,;:!?)\]']{0,6}$")
_IMPLIED = {
    re.compile(pattern): Value(*value)
    for pattern, value in {
        r"\b(?:noon|midday)\b|정오": ("12", "clock pm"),
        r"\bmidnight\b|자정": ("12", "clock am"),
        r"\bhalf an? hour": ("30", "minutes"),
        r"\ban hour\b": ("1", "hours"),
        r"\ba week\b": ("1", "weeks"),
        r"\ba month\b": ("1", "months"),
        r"\ba year\b": ("1", "year"),
        r"하루": ("1", "day"),
        r"\b(?:both|couple|twice)\b|둘": ("2", "people"),
        r"셋": ("3", "people"),
        r"넷": ("4", "people"),
        r"\bthis (?:morning|afternoon|evening)": ("today", "date"),
        r"\blast night": ("yesterday", "date"),
    }.items()
}


def stated(text: str) -> set[Value]:
    """What a normalised text surely says. The "one" of "a new one" and the 한 of 한번 are no numbers."""
    return {*_links(text), *_read(in_digits(_IDIOM.sub(" ", URL.sub(" ", text).lower())))}


def allowed(text: str) -> set[Value]:
    """Everything that a normalised message can be read to say, however tersely it was typed."""
    found = set(_links(text))
    text = URL.sub(" ", text).lower()
    if _IDIOM.search(text):
        found.update(Value("1", unit) for unit in ("things", "number", "people"))
    digits = in_digits(_IDIOM.sub(" ", text))
    found.update(_read(digits), (value for pattern, value in _IMPLIED.items() if pattern.search(text)))
    for word in (*"".join(_SHORT_WEEKDAY.findall(text)), *re.findall(r"[a-z]+", text)):
        if word in _WEEKDAYS:
            found.add(Value(_WEEKDAYS[word], "weekday"))
        elif word in _MONTHS:
            found.add(_month(_MONTHS[word]))
    for first, second in re.findall(r"(?<!\d)(?=(\d\d?)[./-](\d\d?)(?!\d))", digits):
        found.update(_month(part) for part in (first, second))
        found.update(Value(plain(part), "day") for part in (first, second))
        found.add(Value(f"{int(first) % 12 or 12}:{second}", "clock"))
    found.update(Value(plain(number), "") for number in re.findall(r"(?<![\d.])\d\d?\.\d\d(?!\d)", digits))
    # 회비 15 is 15만 원, and "at 19" is 7 pm.
    for value in [value for value in found if not value.unit]:
        found.add(Value(plain(Decimal(value.amount) * 10_000), "money won"))
        if value.amount.isdigit() and 12 < int(value.amount) <= 24:
            found.add(Value(str(int(value.amount) - 12), "clock pm"))
    # In 11-12월, the unit is written once.
    found.update(_month(n) for n in re.findall(r"(?<!\d)(\d\d?) ?[~,-] ?\d\d?월", digits))
    return found


def _links(text: str) -> Iterator[Value]:
    # A Korean particle sticks to a link as it does to any word.
    return (Value(_LINK_END.sub("", link), "link") for link in URL.findall(text))


def _month(number: str) -> Value:
    """Its amount is no number, since a bare 5 is never May."""
    return Value(f"month {plain(number)}", "month")


def _read(text: str) -> Iterator[Value]:
    text = _DOTTED_CLOCK.sub(r"\1:", re.sub(r"\b(pln|usd|eur|gbp|at)(?=\d)", r"\1 ", text))
    yield from (Value(code, "code") for code in _CODE.findall(text))
    text = _CODE.sub(" ", text)
    text = _DAY_OF_MONTH.sub(r"\1 day", text)
    yield from map(_clock, _CLOCK.finditer(text))
    for match in _QUANTITY.finditer(_CLOCK.sub(" ", text)):
        amount, unit = plain(match["number"]), _UNITS.get(match["sign"] or match["unit"], "")
        yield _month(amount) if unit == "month" else Value(amount, unit)
    yield from (
        Value(_WEEKDAYS.get(korean, english), "weekday") for korean, english in _WEEKDAY.findall(text)
    )
    yield from (_month(_MONTHS[month]) for month in _MONTH.findall(text))
    yield from (Value(_DAYS[day], "date") for day in _DAY.findall(text))
    for match in _PERIOD.findall(text):
        shift, period = filter(None, match)
        yield Value(f"{_SHIFTS[shift]} {_PERIODS[period]}", "period")


def _clock(match: re.Match[str]) -> Value:
    hour, minute = int(match["hour"]), 30 if match["half"] else int(match["minute"] or match["digits"] or 0)
    half = "pm" if 12 < hour < 24 else _HALVES.get(match["before"] or match["after"], "")
    return Value(f"{hour % 12 or 12}{f':{minute:02}' if minute else ''}", f"clock {half}".strip())
