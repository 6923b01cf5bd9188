"""Numbers in words, rewritten as digits: 세 시 and 3시, or twenty-five and 25, then read alike."""

import re
from decimal import Decimal

from summarizer.grounding.lexicon import any_of


def _numbered(words: str, first: int = 1, step: int = 1) -> dict[str, int]:
    """Spellings of one number are joined by a slash."""
    return {word: first + step * n for n, group in enumerate(words.split()) for word in group.split("/")}


_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ONES = _numbered("one two three four five six seven eight nine")
_TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_CARDINALS = {"zero": 0} | _ONES | _TEENS | _TENS
_ORDINALS = _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
_SINO = _numbered("일 이 삼 사 오 육 칠 팔 구")
_NATIVE = _numbered("한/하나 두/둘 세/셋/석 네/넷 다섯 여섯 일곱 여덟 아홉") | _numbered(
    "열 스물/스무 서른 마흔 쉰 예순 일흔 여든 아흔", 10, 10
)
_DAYS = _numbered("이틀 사흘 나흘 닷새 엿새", 2) | {"열흘": 10, "보름": 15}
_VALUES = _CARDINALS | _ORDINALS | _SINO | _NATIVE
_SMALL_SCALES = {"십": 10, "백": 100, "천": 1000, "hundred": 100, "dozen": 12}
_LARGE_SCALES = {"만": 10**4, "억": 10**8, "k": 1000, "thousand": 1000, "million": 10**6, "billion": 10**9}

NUMBER = r"\d{1,20}(?:,\d{3}(?!\d)){0,6}(?:\.\d{1,20})?"
_PART = re.compile(rf"{NUMBER}|{any_of(_VALUES | _SMALL_SCALES | _LARGE_SCALES)}")
_SCALE = r"(?:hundred|dozen|thousand|million|billion)"
_BELOW_100 = rf"(?:{any_of(_TENS)}[ -]{any_of(_ONES)}|{any_of(_CARDINALS)})"
_HUNDREDS = rf"(?:{_BELOW_100}|{NUMBER}|a) {_SCALE}s?(?: {_SCALE})?(?: (?:and )?(?={_BELOW_100}\b))?"
_ENGLISH = re.compile(
    rf"(?<![\w.,])(?:(?:{_HUNDREDS}){{1,3}}{_BELOW_100}?|{_BELOW_100}|{NUMBER}k)(?![a-z0-9])"
)
_ENGLISH_ORDINAL = re.compile(rf"\b(?:(?:twenty|thirty)[ -])?(?:{any_of(_ORDINALS)})\b")
# Without a counter, the same syllables are everyday words: 네 is yes, 열 a fever, 오만 arrogance.
_PARTICLE = r"(?=$|[^가-힣]|[이가은는을를에의도만과와로으씩쯤반부까정째간짜밖뿐입인예요야임면라랑당어])"
_NATIVE_COUNT = re.compile(
    rf"(?<![가-힣])(?:(?:열|스물|서른|마흔|쉰) ?)?(?:{any_of(_NATIVE)}) ?"
    rf"(?=(?:시간|시|명|사람|분|개|장|살|달|주|번|권|병|잔|마리|대|곳|군데|판|벌|층|박스|상자|그릇){_PARTICLE})"
)
_SINO_DIGIT = "[일이삼사오육칠팔구]"
_SINO_COUNT = re.compile(
    rf"(?<![가-힣\d])(?:(?={_SINO_DIGIT}?[십백천만억])(?:{_SINO_DIGIT}|[십백천만억]){{1,12}}"
    rf"(?:(?<=[만억]) (?:{_SINO_DIGIT}|[십백천만]){{2,8}})? ?"
    rf"(?=원|달러|퍼센트|프로|명|(?:[개분년층]|(?<!만)[일월]){_PARTICLE})"
    rf"|{_SINO_DIGIT}?[십백천만]{{1,2}}(?:{_SINO_DIGIT}[십백천만]{{1,2}}){{1,3}}{_PARTICLE}"
    # One syllable is a number only before a few counters; 이 is left out, since it also means "this".
    rf"|[일삼사오육칠팔구] ?(?=주일|개월|인분|[층박년]{_PARTICLE})|[삼오칠] ?(?=[분일]{_PARTICLE}))"
)
_SCALED = re.compile(
    rf"(?<![\d.,])(?:{NUMBER}|(?<![가-힣])(?=만 ?\d천)) ?[십백천만억]{{1,2}}(?![큼나났날])"
    rf"(?: ?(?:\d{{1,4}}|{_SINO_DIGIT})[십백천만]{{1,2}}){{0,4}}(?: ?\d{{1,4}}(?=원))?"
)
_DAY_COUNT = re.compile(rf"(?<![가-힣])(?:{any_of(_DAYS)})")


def in_digits(text: str) -> str:
    """`text` is in lower case."""
    text = _ENGLISH_ORDINAL.sub(lambda words: f"{_add_up(words[0])}th", text)
    for pattern in (_ENGLISH, _SCALED, _SINO_COUNT, _NATIVE_COUNT):
        text = pattern.sub(lambda words: _add_up(words[0]), text)
    return _DAY_COUNT.sub(lambda word: f"{_DAYS[word[0]]}일", text)


def plain(number: str | Decimal) -> str:
    """One spelling for 1,500, 1500.0 and 01500."""
    return f"{Decimal(str(number).replace(',', '')).normalize():f}"


def _add_up(words: str) -> str:
    total = group = digit = Decimal(0)
    for part in _PART.findall(words):
        if part in _LARGE_SCALES:
            total += (group + digit or 1) * _LARGE_SCALES[part]
            group = digit = Decimal(0)
        elif part in _SMALL_SCALES:
            group += (digit or 1) * _SMALL_SCALES[part]
            digit = Decimal(0)
        else:
            digit += _VALUES[part] if part in _VALUES else Decimal(plain(part))
    return plain(total + group + digit)
