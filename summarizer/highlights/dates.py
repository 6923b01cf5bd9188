"""Days, times and amounts, as chat writes them."""

import re
from enum import StrEnum, auto

from summarizer.text.memo import remembered

_KO_WEEK = r"(?:이번|다다음|다음|다?담|차|금) ?주"
_KO_DAY = (
    rf"(?:{_KO_WEEK} ?)?(?:[월화수목금토일](?:요일|욜)|주말)|(?:\d{{1,2}}월 ?)?(?<!\d)(?<!\d박)(?<!\d박 )\d{{1,2}}일(?![간치째만])"
    rf"|{_KO_WEEK}|(?:이번|다음|담) ?달|내일 ?모레|내일|모레|명일|월말|말일"
    r"|(?<![가-힣])낼(?=까지|아침|저녁|오[전후]| (?!수|거|게|돈|때|테))"
)
_KO_PART = r"아침|오전|점심|오후|저녁|밤|새벽"
_KO_CLOCK = r"(?:(?<!\d)\d{1,2}|(?<![가-힣])(?:열[한두]?|한|두|세|네|다섯|여섯|일곱|여덟|아홉) ?)시(?![간작험])(?: ?반| ?\d{1,2}분)?"
_MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
_EN_DAY = (
    r"\b(?:(?:(?:this|next) )?(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|weds?|thu(?:rs?)?|fri|weekend)"
    rf"|{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?|(?:the )?\d{{1,2}}(?:st|nd|rd|th)(?! (?:floor|time|place|street|ave|grade))"
    r"|(?:this|next) (?:week|month|sprint)|end of (?:the )?(?:week|month)|tomorrow|tmrw?|eow)\b"
)
_EN_CLOCK = r"\b(?:\d{1,2}(?::\d\d)? ?[ap]m|\d{1,2}:\d\d|noon|midnight|(?:(?<=\bat )|(?<=\bby ))\d{1,2}(?:\.\d\d)?(?![.,]\d|%| ?(?:people|percent)))\b"
_DAY = rf"{_KO_DAY}|{_EN_DAY}|(?<![\d/])\d{{1,2}}/\d{{1,2}}(?=까지|\(| ?[월화수목금토일])"
_CLOCK = rf"{_KO_CLOCK}|{_EN_CLOCK}"
_SOON = (
    rf"오늘|금일|이따가?|좀 ?따|퇴근 ?(?:하고|후|전)|(?:{_KO_PART})(?= ?(?:까지|중|에|안|전|쯤))"
    r"|\b(?:today|tonight|this (?:morning|afternoon|evening)|eod|end of (?:the )?day|(?:after|before) (?:lunch|work)|at lunch|first thing)\b"
)

DEADLINE = re.compile(
    rf"(?:\b(?:(?<!drop )(?<!come )(?<!stop )by|before|until|at(?= \d)) )?(?:{_DAY}|(?:(?:{_KO_PART}) ?)?(?:{_CLOCK})|{_SOON})"
    rf"(?: ?(?:(?:at )?(?:{_CLOCK})|{_KO_DAY}|{_KO_PART}|morning|afternoon|evening|night|eod)){{0,3}}"
    r"(?: ?(?:전?까지|(?:안|내|중)(?:에|으?로)))?",
    re.IGNORECASE,
)


class Slot(StrEnum):
    DAY = auto()
    CLOCK = auto()
    MONEY = auto()
    COUNT = auto()


WHEN = frozenset({Slot.DAY, Slot.CLOCK})

_SLOTS = re.compile(
    rf"(?P<day>{_DAY})|(?P<clock>{_CLOCK})"
    r"|(?P<money>[$€£]\d[\d,.]{0,12}|(?<![\d,.])\d[\d,.]{0,12} ?(?:[만천]+ ?원?|원|dollars|bucks|euros)|(?<![가-힣])[일이삼사오육칠팔구십]?[만천][일이삼사오육칠팔구천]{0,2}원)"
    r"|(?P<count>(?<![\w,.+<:])(?!22+$|100%$)\d+(?: ?(?:%|프로|퍼센트|퍼|percent|people|포기|인분|시간|개월|[가-힣](?<![은는이가을를도로에만요])))?|(?<![가-힣])(?:두|세|네|다섯|여섯|일곱|여덟|아홉|열) ?(?:[개명곡장권대벌병팀]|시간|박스))"
)
_LIMIT = re.compile(r"(?:까지|[안내중](?:에|으?로))$|^(?:by|before) ", re.IGNORECASE)
_PERCENT = re.compile(r"프로|퍼센트|퍼|percent")
_QUALIFIER = re.compile(
    r"^(?:this|next|the|(?:이번|다다음|다음) ?주(?=.)|\d+월|[a-z]+(?= \d))|(?<=\d)(?:st|nd|rd|th)$| "
)


@remembered
def slots(plain: str) -> tuple[tuple[str, Slot], ...]:
    """The values that a normalised text names, each in a form that its repetitions share."""
    return tuple(
        (_QUALIFIER.sub("", found[0]), Slot(found.lastgroup or ""))
        for found in _SLOTS.finditer(plain.lower())
    )


def unit(value: str, slot: Slot) -> str:
    """Two values with one unit can replace each other. A bare number has none."""
    counted = _PERCENT.sub("%", value.lstrip("0123456789두세네다섯여일곱덟아홉열"))
    return counted if slot is Slot.COUNT else slot


def due_date(text: str) -> str | None:
    """In the author's words. Of several dates, only one that is marked as a limit is sure to be it."""
    found = [match[0] for match in DEADLINE.finditer(text)]
    limits = [when for when in found if _LIMIT.search(when)]
    candidates = limits or found
    return candidates[0] if len(candidates) == 1 else None
