"""Makes true sentences false in one known way, or respells them so that they stay true."""

import re
from collections.abc import Callable, Iterator, Sequence
from random import Random

from summarizer.text.korean import morphemes

Change = Callable[[str, Sequence[str], Random], Iterator[str]]
"""Takes a sentence and the chat's speakers, and gives its variants."""

KOREAN_NAMES = re.findall(
    r"\w+",
    """민수 지훈 서연 하은 도윤 수아 지우 예준 하늘 보람 지원 은비 태호 영희
    슬기 다솜 현우 유진 가을 시우 한결 미경 정숙 우주 새봄 김민재 박서준 이수정 최윤아 제니 마이클""",
)
_ENGLISH_NAMES = ["Priya", "Oscar", "Wendell", "Ingrid", "Tariq", "Hope", "Mason", "Rosa", "Chen", "Grant"]
_NOUNS = ["짬뽕", "텐트", "계약서", "수영장", "냉장고", "목도리", "화분", "족발"]
_PARTICLES = [("은", "는"), ("이", "가"), ("을", "를"), ("과", "와")]
_NATIVE = dict(
    enumerate(["한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열", "열한", "열두"], 1)
)
_DOES = re.compile(r"(?<=[가-힣]{2})(?:한다|합니다|했다|했습니다|하였다|하였습니다)(?=\.$)")
_WEEKDAYS = "월화수목금토일"
_ENGLISH_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def rename(text: str, names: dict[str, str]) -> str:
    """All at once, with each particle in the form that the new name takes."""

    def renamed(match: re.Match[str]) -> str:
        name, particle = names[match[1]], match[2] or ""
        closed = "가" <= name[-1] <= "힣" and (ord(name[-1]) - ord("가")) % 28
        return name + next((pair[0 if closed else 1] for pair in _PARTICLES if particle in pair), "")

    old = "|".join(map(re.escape, names))
    return re.sub(rf"(?<!\w)({old})(?![a-z])(?:([은는이가을를과와])(?![가-힣]))?", renamed, text)


def _subject(sentence: str, speakers: Sequence[str]) -> str | None:
    """The first speaker who is a subject alone, since swapping the names in a list changes nothing."""
    names = "|".join(map(re.escape, speakers))
    found = re.search(rf"^({names}) (?!and)|(?<![와과,] )(?<!\w)({names})[은는이가] ", sentence)
    return found and (found[1] or found[2])


def stranger(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    if name := _subject(sentence, speakers):
        pool = KOREAN_NAMES if re.search("[가-힣]", sentence) else _ENGLISH_NAMES
        yield rename(sentence, {name: random.choice([new for new in pool if new not in speakers])})


def other_speaker(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    if (name := _subject(sentence, speakers)) and len(speakers) > 1:
        other = random.choice([speaker for speaker in speakers if speaker != name])
        yield rename(sentence, {name: other, other: name})


def noun(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    """The first Korean object becomes an everyday thing that the chat does not speak of."""
    for found in re.finditer(r"(?<!\w)([가-힣]{2,})[을를] ", sentence):
        if [part.tag for part in morphemes(found[0])] == ["NNG", "JKO"] and found[1] not in speakers:
            yield rename(sentence, {found[1]: random.choice(_NOUNS)})
            return


def number(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    """Each number becomes a near one, whether or not the chat holds that one too."""
    for found in re.finditer(r"(?<![A-Za-z\d,.:])\d+", sentence):
        near = [n for n in range(max(1, int(found[0]) - 3), int(found[0]) + 4) if n != int(found[0])]
        yield _put(sentence, found, str(random.choice(near)))


def weekday(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    for days, pattern in (
        (_WEEKDAYS, "[월화수목금토일](?=요일|욜)"),
        (_ENGLISH_WEEKDAYS, "|".join(_ENGLISH_WEEKDAYS)),
    ):
        for found in re.finditer(pattern, sentence):
            yield from (_put(sentence, found, day) for day in days if day != found[0])


def negation_added(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    if re.search(r"않|없|못|안 |n't|\bno|never", sentence):
        return
    if found := re.search(r"\b(?:will|is|are|was|were)\b", sentence):
        yield _put(sentence, found, f"{found[0]} not")
    elif found := re.search(r"기로 (?=[하한했합결])", sentence):
        yield _put(sentence, found, "지 않기로 ")
    elif (found := _DOES.search(sentence)) and morphemes(sentence[: found.start()])[-1].tag == "NNG":
        yield _put(sentence, found, "하지 않았다" if re.match("했|하였", found[0]) else "하지 않는다")


def negation_removed(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    forms = {
        r"하지 (?:않았|못했)": "했",
        r"지 (?:않|못하)(?=[고지기])": "",
        r"(?<= )[안못] ": "",
        r"없(?=[다고어었으습지는])": "있",
    }
    forms |= {r"won't": "will", r"can't|cannot": "can", r"n't| not\b": ""}
    for pattern, positive in forms.items():
        if found := re.search(pattern, sentence):
            yield _put(sentence, found, positive)
            return


def respelled(sentence: str, speakers: Sequence[str], random: Random) -> Iterator[str]:
    """토요일 and 토욜, 3시 and 세 시, 5만원 and 50,000원, and other particles after a name."""
    names = "|".join(map(re.escape, speakers))
    digits = {word: n for n, word in _NATIVE.items()}
    respellings: dict[str, Callable[[re.Match[str]], str]] = {
        r"(?<=[월화수목금토일])(요일|욜)": lambda found: "욜" if found[0] == "요일" else "요일",
        r"(?<![\d,.:])(1[0-2]|[1-9])(시|명|개|장|살)(?!월)": lambda found: (
            f"{_NATIVE[int(found[1])]} {found[2]}"
        ),
        rf"(?<!\w)({'|'.join(digits)}) (시|명|개|장|살)(?=[ 간에을를이의])": lambda found: (
            f"{digits[found[1]]}{found[2]}"
        ),
        r"(?<![\d,.])(\d+)만 ?원": lambda found: f"{int(found[1]) * 10_000:,}원",
        rf"(?<!\w)({names})([은는이가]) ": lambda found: f"{found[1]} 씨가 ",
        rf"(?<!\w)({names})에게": lambda found: f"{found[1]}한테",
    }
    for pattern, respell in respellings.items():
        if (changed := re.sub(pattern, respell, sentence)) != sentence:
            yield changed


def _put(sentence: str, found: re.Match[str], text: str) -> str:
    return sentence[: found.start()] + text + sentence[found.end() :]


CORRUPTIONS: dict[str, Change] = {
    "A name from outside the chat": stranger,
    "Another speaker's name": other_speaker,
    "Another object": noun,
    "A near number": number,
    "Another weekday": weekday,
    "A negation added": negation_added,
    "A negation removed": negation_removed,
}
