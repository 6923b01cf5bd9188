"""Korean, read just deeply enough to tell who does what, and what is denied."""

import re
from collections.abc import Iterator, Sequence

from summarizer.grounding.cast import MARK
from summarizer.grounding.clause import About, Clause
from summarizer.text.korean import Morpheme, morphemes
from summarizer.text.normalize import HANGUL

_CONTENT_TAGS = ("NNG", "NNP", "VV", "VA", "XR", "SL", "SH", "UNKNOWN")
_LIGHT = frozenset(
    [
        "하",
        "되",
        "있",
        "없",
        "같",
        "그렇",
        "그러",
        "어떻",
        "이렇",
        "대하",
        "위하",
        "관하",
        "통하",
        "따르",
        "드리",
        "나누",
        "중",
        "후",
        "전",
        "때",
        "것",
        "거",
        "예정",
        "계획",
        "상황",
        "내용",
    ]
)
_SAYING = frozenset(
    [
        "말",
        "말하",
        "이야기",
        "얘기",
        "대화",
        "묻",
        "물",
        "물어보",
        "알리",
        "전하",
        "설명",
        "제안",
        "추천",
        "요청",
        "부탁",
        "권하",
        "권유",
        "권장",
        "조언",
        "언급",
        "문의",
        "질문",
        "대답",
        "답하",
        "주장",
        "생각",
        "안내",
        "공지",
        "논의",
        "토론",
        "의논",
        "상의",
        "공유",
        "소개",
        "사과",
        "감사",
        "불평",
        "표현",
        "요구",
        "지시",
        "격려",
        "위로",
        "초대",
        "동의",
        "제시",
    ]
)
_SENTENCE = re.compile(r"(?:[^.!?]|\.(?=\d))+[.!?]*")
_NAME = re.compile(rf"({MARK})(?: ?(?:님|씨))?(?:이(?=[가는도랑와]))?([가-힣]*,?)(?:\([가-힣]\))?")
_SUBJECT_PARTICLES = frozenset(["이", "가", "은", "는", "도", "께서", "께서는"])
_LISTING_PARTICLES = frozenset(["와", "과", "랑", "하고", ","])
_PRONOUNS = {
    About.GROUP: re.compile(
        r"(?<![가-힣])(?:우리|저희|다들|모두|같이|함께)|(?:[가하보먹]자|시다|[할갈볼을]까요?)(?![가-힣])"
    ),
    About.SPEAKER: re.compile(
        r"(?<![가-힣])(?:내가|제가|나는|저는|나도|저도|난|전|나|저|내|제)(?![가-힣])|(?:[할갈볼올을줄낼릴둘들살]게요?|겠습니다)(?![가-힣])"
    ),
    About.LISTENER: re.compile(r"(?<![가-힣])(?:너|넌|네가|니가|당신)|(?:세요|줘요?|십시오|줄래)(?![가-힣])"),
}
_RELUCTANT = re.compile(
    r"아니|아뇨|아닌|아냐|싫|힘들|어렵|어려|죄송|미안|취소|불가|불참|금지|모르|몰라|깜빡|잊|거절|실패|부족|패스|무료|공짜|별로|대신|말고|아직|글쎄|그만|포기|마감|고장"
)
# mecab reads these as nouns when the space is missing.
_JOINED_NEGATION = re.compile(
    r"(?<![가-힣])(안|못)(?=[함감됨옴해돼되갈가와올할했갔왔먹])|(?<=[가-힣]{2})(안|못)(?=[함됨해돼할했])"
)
_ECHO = re.compile(r"(?<![가-힣])(?:나도|저도|저두|저요|동감|찬성|마찬가지)")
_ASSENT = re.compile(
    r"(?<![가-힣])(?:(?:네|응|예|콜|그래요?)(?![가-힣])|오케이|좋[아다습네]|알겠|알았|맞아|그러자|가자)"
)
# The syllables of which most given names are made. Many names are also nouns, such as 수아, 지원 and 하늘.
_NAME_SYLLABLES = """가강건경광규균근기길나남늘다단대덕도동두라람란래량련렬령례로록룡루률리린림마명문미민바배범별병보복봄봉비빈빛사
산상새서석선설섭성세소솔송수숙순슬승시식신아안애양언엄여연열엽영예오옥온완요용우욱운웅원유윤율은음의이익인일임자재정제조종주준중지진
찬창채천철초춘충치태택필하한해혁현형혜호홍화환효후훈휘희"""
_SURNAMES = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민"
_PERSON = re.compile(
    rf"(?<![가-힣])([{_SURNAMES}]?[{_NAME_SYLLABLES}]{{2}}?)"
    r"(?:(?P<sure> ?(?:씨|님)|이(?=[가는랑와도를의]))[가-힣]{0,2}|(?P<to>에게|한테)|[이가은는와과]|이?랑)(?![가-힣])".replace(
        "\n", ""
    )
)
_ROLES = frozenset(
    [
        "선수",
        "신원",
        "의원",
        "의사",
        "기사",
        "강사",
        "주인",
        "주민",
        "남자",
        "여자",
        "아이",
        "상대",
        "상사",
        "후배",
        "선배",
        "동기",
        "형제",
        "자원",
        "가수",
        "배우",
        "연인",
        "애인",
        "기자",
        "임원",
        "단원",
        "조원",
        "요원",
        "시민",
        "지인",
        "유아",
        "우리",
        "자신",
        "서로",
        "사이",
        "이유",
        "하나",
        "아래",
    ]
)


def clauses(text: str) -> Iterator[Clause]:
    """`text` is normalised, with the speakers' names marked. A clause runs from one named subject to the next."""
    for sentence in _SENTENCE.findall(text):
        parts = _NAME.split(_JOINED_NEGATION.sub(r" \1\2 ", sentence))
        spans, listed = [([], parts[0])], []
        for name, particle, words in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if particle in _SUBJECT_PARTICLES:
                spans.append(([*listed, name], words))
            else:
                spans[-1] = (spans[-1][0], f"{spans[-1][1]} {words}")
            listed = [*listed, name] if particle in _LISTING_PARTICLES and not words.strip() else []
        for names, words in spans:
            if words.strip():
                yield _clause(names, words, asks="?" in sentence)


def names(text: str) -> Iterator[str]:
    """The words that may name a person, a place or a product."""
    text = _NAME.sub("누군가", text)
    for surface, tag, _, start in morphemes(text):
        opens_word = not HANGUL.match(text[max(start - 1, 0) : start])
        if len(surface) > 1 and (tag in ("SL", "SH") or (tag in ("NNP", "UNKNOWN") and opens_word)):
            yield surface.lower()
    for person in _PERSON.finditer(text):
        if person[1] not in _ROLES and (
            person["sure"] or person["to"] or _opens_clause(text[: person.start()])
        ):
            yield person[1]


def is_finished(sentence: str) -> bool:
    """It ends as a statement does, in a final ending or in the -음 of notes, and not halfway in -고 or -는데."""
    words = sentence.rstrip(".!\"'” )")
    if not words or not "가" <= words[-1] <= "힣":
        return False
    if words[-1] in "다요함음됨임":
        return True
    return sentence.endswith(".") and morphemes(sentence)[-2].tag.endswith(("EF", "ETN", "NNG", "NNB"))


def _opens_clause(before: str) -> bool:
    last = morphemes(before)[-1:]
    return (
        not last
        or last[0].tag.endswith(("EC", "MAJ", "SC"))
        or (len(before.split()) == 1 and not last[0].tag.startswith("J"))
    )


def _clause(names: list[str], words: str, asks: bool) -> Clause:
    about = next((about for about, pattern in _PRONOUNS.items() if pattern.search(words)), About.UNSAID)
    clause = Clause(About.NAMED if names else about, names, asks=asks)
    clause.reluctant, clause.echoes = bool(_RELUCTANT.search(words)), bool(_ECHO.search(words))
    parts = morphemes(words)
    clause.reports = any(part.base in _SAYING for part in parts) or bool(
        re.search(r"[다라자냐]고 ?[하한했합]", words)
    )
    if any(part.base in ("받", "듣") for part in parts[-4:]):
        # Whoever is told or helped is not the one whose words these are.
        clause.about, clause.names = About.THING, []
    for at, part in enumerate(parts):
        if _is_term(part):
            clause.terms.append(part.base.lower())
        if (governed := _governed(parts, at)) is not None:
            clause.negated = True
            clause.denied.update(part.base.lower() for part in governed if _is_term(part))
    clause.verb = next(reversed(clause.terms), "")
    clause.assents = bool(_ASSENT.search(words))
    return clause


def _is_term(part: Morpheme) -> bool:
    return part.tag.startswith(_CONTENT_TAGS) and part.base not in _LIGHT and part.base not in _SAYING


def _governed(parts: Sequence[Morpheme], at: int) -> Sequence[Morpheme] | None:
    """What the morpheme denies, or None when it is no negation."""
    part, before, after = parts[at], parts[max(at - 4, 0) : at], parts[at + 1 : at + 2]
    last_term = [earlier for earlier in before if _is_term(earlier)][-1:]
    if part.base in ("않", "못하") or (part.base == "말" and part.tag.startswith("VX")):
        return last_term
    if part.surface in ("안", "못") and part.tag == "MAG":
        # In 예약 못 해 the noun carries the meaning; 안 하면 안 돼 is an obligation.
        return last_term if not after or after[0].base in ("하", "되") else after
    if part.base in ("없", "없이") or part.tag.startswith("VCN"):
        return last_term
    return after if part.tag == "XPN" and part.surface in ("불", "미", "비") else None
