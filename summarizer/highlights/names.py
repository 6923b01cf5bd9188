"""Who is named in a message."""

import re
from collections.abc import Iterator, Mapping

from summarizer.decoding import composed
from summarizer.highlights.patterns import SYLLABLE, one_of
from summarizer.text.normalize import URL

_FAMILY_NAME = (
    "(?:남궁|황보|제갈|선우|독고|[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차"
    "주우구민나진지엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용예경봉])"
)
_FULL_KOREAN_NAME = re.compile(f"{_FAMILY_NAME}({SYLLABLE}{{2}})")
_TITLE = one_of("""님 씨 쌤 샘 선생 선배 후배 언니 누나 오빠 형 학생 군 양
    대리 과장 차장 부장 팀장 실장 이사 대표 매니저 주임 책임 프로 사원 교수""")
_TO_A_PERSON = "(?:한테|에게|께)[서는도만]?"
_PARTICLE = one_of(
    f"{_TO_A_PERSON} [은는이가을를도만의와과랑네꺼거껀건] 이랑 하고 부터 보고 말고 이?[가는도랑네]?요"
)
# Only a person's name takes these, so they tell 지원아 from 지원.
_PERSONAL = (
    f"이? ?{_TITLE}님?{_PARTICLE}?|[아야]|이?{_TO_A_PERSON}|이[가는도를랑네꺼]|이?(?= (?:너|넌|[니네]가))"
)
_EVERYDAY = frozenset(
    [
        "하늘",
        "바다",
        "가을",
        "여름",
        "겨울",
        "보람",
        "사랑",
        "소망",
        "소원",
        "희망",
        "미래",
        "미소",
        "기쁨",
        "행복",
        "이슬",
        "보라",
        "유리",
        "진주",
        "장미",
        "나라",
        "우리",
        "누리",
        "하나",
        "한결",
        "태양",
        "호수",
        "은혜",
        "지혜",
        "영원",
        "시원",
        "재미",
        "인기",
        "진심",
        "승리",
        "우승",
        "성공",
        "성실",
        "성장",
        "성인",
        "성수",
        "지원",
        "지정",
        "지연",
        "지하",
        "지도",
        "지식",
        "지수",
        "지상",
        "지금",
        "수정",
        "수리",
        "수도",
        "수영",
        "수원",
        "수익",
        "수신",
        "수고",
        "수준",
        "정리",
        "정상",
        "정식",
        "정기",
        "정시",
        "정원",
        "정도",
        "정보",
        "정신",
        "정성",
        "정의",
        "정수",
        "선호",
        "선정",
        "승인",
        "예정",
        "예상",
        "예약",
        "연기",
        "연주",
        "연수",
        "영상",
        "영화",
        "유지",
        "이상",
        "인상",
        "인정",
        "재정",
        "재고",
        "주문",
        "주장",
        "주인",
        "진행",
        "현재",
        "현장",
        "경기",
        "기준",
        "대기",
        "동의",
        "민원",
        "상대",
        "상승",
        "준비",
        "will",
        "may",
        "mark",
        "bill",
        "grant",
        "hope",
        "joy",
        "rose",
        "april",
        "june",
        "august",
        "art",
        "pat",
        "sue",
        "rob",
        "max",
        "ray",
        "drew",
        "chase",
        "guy",
        "jack",
        "dawn",
        "faith",
        "grace",
        "summer",
        "sky",
        "frank",
        "rich",
        "chuck",
        "don",
        "dev",
        "sunny",
        "miles",
        "page",
        "penny",
        "an",
        "so",
        "do",
        "he",
        "me",
        "the",
        "admin",
        "user",
        "test",
        "team",
        "bot",
    ]
)
# A name is looked up by how it begins: by a run of Latin letters, or else by one character.
_HEAD = re.compile(r"[a-z]+|\S")
_OPENING = re.compile(r"(?<![\w./])(?<![\w@./]@)")
_TAIL = re.compile(rf"(?:(?P<personal>{_PERSONAL})|{_PARTICLE})?(?![^\Wㄱ-ㅣ]|@|[.-]\w|['’]t)")
_GREETED = re.compile(r"\b(?:hi|hey|thanks|thx|cc|ask|ping|tell),?$", re.IGNORECASE)
_DATED = re.compile(r"(?:\b(?:in|of|by|until|since|next|last|on)|\d(?:st|nd|rd|th)?)$")
_NAME_PARTS = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_HANGUL_WORD = re.compile(r"[가-힣]{2,}")


class Names:
    def __init__(self, people: Mapping[str, str]) -> None:
        """`people` tells whom each name or handle stands for. A short form that two share names both."""
        self._people: dict[str, set[str]] = {}
        for name, person in people.items():
            for form in _forms(name):
                self._people.setdefault(form, set()).add(person)
        self._by_head: dict[str, list[str]] = {}
        for form in sorted(self._people, key=len, reverse=True):
            self._by_head.setdefault(_HEAD.findall(form)[0], []).append(form)

    def named_in(self, text: str) -> set[str]:
        text = composed(text)
        lower = _lower(text)
        heads = self._by_head.keys() & _HEAD.findall(lower)
        forms = [form for head in heads for form in self._by_head[head] if form in lower]
        if not forms:
            return set()
        lower = URL.sub(lambda link: " " * len(link[0]), lower)
        named: set[str] = set()
        end = 0
        # At one place the longest counts, so that "Ravi Shah" is not also a "Ravi".
        for start, form in sorted(_places(forms, lower), key=lambda place: (place[0], -len(place[1]))):
            if start >= end and (tail := _TAIL.match(lower, start + len(form))):
                end = tail.end()
                sure = lower[start - 1 : start] == "@" or tail["personal"] is not None
                if sure or not _is_everyday_word(text, start, tail):
                    named |= self._people[form]
        return named


def _places(forms: list[str], text: str) -> Iterator[tuple[int, str]]:
    """Where each begins a word."""
    for form in forms:
        start = -1
        while (start := text.find(form, start + 1)) >= 0:
            if _OPENING.match(text, start):
                yield start, form


def _lower(text: str) -> str:
    """İ is the one letter that grows when it is lowered, which would shift every position after it."""
    return text.replace("İ", "I").lower()


def _forms(name: str) -> set[str]:
    name = _lower(composed(name).strip().removeprefix("@"))
    parts = _NAME_PARTS.findall(name)
    korean = [part.removesuffix("님") for part in parts if _HANGUL_WORD.fullmatch(part)]
    given = [match[1] for part in korean if (match := _FULL_KOREAN_NAME.fullmatch(part))]
    # The parts of a handle, such as dev_ops, are not names.
    first = parts[:1] if len(parts) == 1 or " " in name else []
    return {form for form in (*korean, *given, *first) if len(form) > 1} | ({name} - {""})


def _is_everyday_word(text: str, start: int, tail: re.Match[str]) -> bool:
    """Whether a name such as 하늘 or Will is just a word here."""
    name = text[start : tail.start()]
    if len(name) > 1 and name.lower() not in _EVERYDAY:
        return False
    before = text[max(start - 10, 0) : start].rstrip()
    called = not before and text.startswith((",", ":"), tail.end())
    capitalised_midway = (
        len(name) > 1 and name.istitle() and before[-1:] not in ".!?" and not _DATED.search(before)
    )
    return not (called or capitalised_midway or _GREETED.search(before))
