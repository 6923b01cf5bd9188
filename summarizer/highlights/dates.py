"""Days, times and amounts, as chat writes them."""

import re
from enum import StrEnum, auto

from summarizer.highlights.patterns import START, STOP, SYLLABLE, one_of
from summarizer.text.memo import remembered

_KO_WEEK = "(?:이번|다다음|다음|다?담|차|금) ?주"
_KO_DAY = "|".join(
    [
        f"(?:{_KO_WEEK} ?)?(?:[월화수목금토일](?:요일|욜)|주말)|{_KO_WEEK}말?",
        # In 2박 3일 and 3일간 the days are a length.
        r"(?:\d{1,2}월 ?)?(?<!\d)(?<!\d박)(?<!\d박 )\d{1,2}일(?![간치째만])",
        one_of("(?:이번|다음|담)_달 내일_모레 내일 모레 명일 월말 말일"),
        # 낼 is also "will pay".
        f"{START}(?<![돈비을를] )낼(?=까지|아침|저녁|오[전후]| (?![수거게돈때테]|사람))",
    ]
)
_KO_PART = one_of("아침 오전 점심 오후 저녁 밤 새벽")
_KO_NUMBER = START + one_of("열[한두]? 두 세 네 다섯 여섯 일곱 여덟 아홉")
_KO_CLOCK = rf"(?:(?<!\d)\d{{1,2}}|{_KO_NUMBER} ?|{START}한 ?)시(?![간작험])(?: ?반| ?\d{{1,2}}분)?"
_MONTH = one_of("""jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)?
    sept?(?:ember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?""")
_WEEKDAY = one_of("(?:mon|tues|wednes|thurs|fri|satur|sun)day tues? weds? thu(?:rs?)? fri weekend")
_ORDINAL = "(?:st|nd|rd|th)"
_EN_DAY = (
    rf"\b(?:(?:this |next )?{_WEEKDAY}|{_MONTH} \d{{1,2}}{_ORDINAL}?"
    rf"|(?:the )?\d{{1,2}}{_ORDINAL}(?! (?:floor|time|place|street|ave|grade))"
    r"|(?:this|next) (?:week|month|sprint)|end of (?:the )?(?:week|month)|tomorrow|tmrw?|eow)\b"
)
_EN_CLOCK = (
    r"\b(?:\d{1,2}(?::\d\d)? ?[ap]m|\d{1,2}:\d\d|noon|midnight"
    r"|(?:(?<=\bat )|(?<=\bby ))\d{1,2}(?:\.\d\d)?(?![.,]\d|%| ?(?:people|percent)))\b"
)
_DAY = rf"{_KO_DAY}|{_EN_DAY}|(?<![\d/])\d{{1,2}}/\d{{1,2}}(?=까지|\(| ?[월화수목금토일])"
_CLOCK = f"(?:{_KO_CLOCK}|{_EN_CLOCK})"
_SOON = (
    f"오늘|금일|(?:그날|당일|전날)(?= ?{_KO_PART})|이따가?|좀 ?따|퇴근 ?(?:하고|후|전)"
    f"|{_KO_PART}(?= ?(?:까지|[중에안전쯤]))"
    r"|\b(?:today|tonight|this (?:morning|afternoon|evening)|eod|end of (?:the )?day"
    r"|(?:after|before) (?:lunch|work)|at lunch|first thing)\b"
)

DEADLINE = re.compile(
    r"(?:\b(?:(?<!drop )(?<!come )(?<!stop )by|before|until|at(?= \d)) )?"
    f"(?:{_DAY}|(?:{_KO_PART} ?)?{_CLOCK}|{_SOON})"
    f"(?: ?(?:(?:at )?{_CLOCK}|{_KO_DAY}|{_KO_PART}|퇴근 ?[전후]|morning|afternoon|evening|night|eod)){{0,3}}"
    f"(?: ?(?:전?까지|[안내중](?:에|으?로)|중{STOP}))?",
    re.IGNORECASE,
)


class Slot(StrEnum):
    DAY = auto()
    CLOCK = auto()
    MONEY = auto()
    COUNT = auto()


WHEN = frozenset({Slot.DAY, Slot.CLOCK})

_MONEY = (
    r"[$€£]\d[\d,.]{0,12}|(?<![\d,.])\d[\d,.]{0,12} ?(?:[만천]+ ?원?|원|dollars|bucks|euros)"
    f"|{START}[일이삼사오육칠팔구십]?[만천][일이삼사오육칠팔구천]{{0,2}}원"
)
# "22" and "100%" on their own say yes.
_COUNT = (
    r"(?<![\w,.+<:])(?!22+$|100%$)\d+"
    f"(?: ?(?:%|프로|퍼센트|퍼|percent|people|인분|시간|개월|{SYLLABLE}(?<![은는이가을를도로에만요])))?"
    f"|{_KO_NUMBER} ?(?:[개명곡장권대벌병팀]|시간|박스)"
)
_SLOTS = re.compile(
    # The lookahead spares the many alternatives at places where none of them can begin.
    r"(?=[^\W\x00-/:-\x7f]|[$€£]|\b[a-z])"
    f"(?:(?P<day>{_DAY})|(?P<clock>{_CLOCK})|(?P<money>{_MONEY})|(?P<count>{_COUNT}))"
)
# Every value holds one of these, and looking for them is several times quicker than for the value.
_MAY_HOLD_A_VALUE = re.compile(
    r"\d|요일|욜|주말|[번음담차금] ?[주달]|내일|모레|명일|월말|말일|낼|원"
    "|[한두세네섯곱덟홉열] ?[시개명곡장권대벌병팀박]"
    "|day|tue|wed|thu|fri|week|month|sprint|tomorrow|tmr|eow|noon|midnight"
)
_BEFORE_A_SIGN = len("end of the ")
_LIMIT = re.compile(r"(?:까지|[안내중](?:에|으?로))$|^(?:by|before) ", re.IGNORECASE)
_PERCENT = re.compile(r"프로|퍼센트|퍼|percent")
_QUALIFIER = re.compile(
    r"^(?:this|next|the|(?:이번|다?다음) ?(?:주(?=[^말])|(?=주말))|\d+월|[a-z]+(?= \d))"
    r"|(?<=\d)(?:st|nd|rd|th)$| "
)


@remembered
def slots(plain: str) -> tuple[tuple[str, Slot], ...]:
    """The values that a normalised text names, each in a form that its repetitions share."""
    text = plain.lower()
    sign = _MAY_HOLD_A_VALUE.search(text)
    matches = _SLOTS.finditer(text, sign.start() - _BEFORE_A_SIGN) if sign else ()
    return tuple((_QUALIFIER.sub("", found[0]) or found[0], Slot(found.lastgroup or "")) for found in matches)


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
