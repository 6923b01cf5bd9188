"""Korean, read just deeply enough to tell who does what, and what is denied."""

import re
from collections.abc import Iterator, Sequence

from summarizer.grounding.cast import MARK
from summarizer.grounding.clause import About, Clause
from summarizer.grounding.lexicon import word_set
from summarizer.text.cues import Cue, cues
from summarizer.text.korean import Morpheme, morphemes

_CONTENT_TAGS = ("NNG", "NNP", "VV", "VA", "XR", "SL", "SH", "UNKNOWN")
_LIGHT = word_set("""
    하 되 있 없 같 그렇 그러 어떻 이렇 대하 위하 관하 통하 따르 드리 나누 중 후 전 때 것 거 예정
    계획 상황 내용 자신 본인 도움 인하 이러 맡 진행""")
_SAYING = word_set("""
    말 말하 이야기 얘기 대화 묻 물 물어보 알리 전하 설명 제안 추천 요청 부탁 권하 권유 권장 조언 언급
    문의 질문 대답 답하 주장 생각 안내 공지 논의 잡담 토론 의논 상의 공유 소개 사과 감사 불평 표현 요구
    지시 격려 위로 초대 동의 제시""")
_SENTENCE = re.compile(r"(?:[^.!?]|\.(?=\d))+[.!?]*")
NAME_WITH_PARTICLE = re.compile(
    rf"({MARK})(?: ?(?:님|씨))?(?:이(?=[가는도랑와]))?([가-힣]*,?)(?:\([가-힣]\))?"
)
_SUBJECT_PARTICLES = word_set("이 가 은 는 도 께서 께서는")
_LISTING_PARTICLES = word_set("와 과 랑 하고 ,")
_TARGET_PARTICLES = word_set("을 를 에 에서 로 으로")
CONCRETE_VERBS = word_set(
    "사 팔 먹 마시 타 가 오 입 만나 모이 빌리 시키 보내 만들 가져오 가져가 주문 예약 예매"
)
_CALLS_OFF = word_set("취소 거절 거부 불참 포기 실패")
_PRONOUNS = {
    About.GROUP: re.compile(
        r"(?<![가-힣])(?:우리|저희|다들|모두|같이|함께)|(?:[가하보먹]자|시다|[할갈볼을]까요?)(?![가-힣])"
    ),
    About.SPEAKER: re.compile(
        r"(?<![가-힣])(?:내가|제가|나는|저는|나도|저도|난|전|나|저|내|제)(?![가-힣])"
        r"|(?:[할갈볼올을줄낼릴둘들살]게요?|겠습니다|[놨뒀했](?:다|어요?|음|습니다))(?![가-힣?])"
    ),
    About.LISTENER: re.compile(r"(?<![가-힣])(?:너|넌|네가|니가|당신)|(?:세요|줘요?|십시오|줄래)(?![가-힣])"),
}
_RELUCTANT = re.compile(
    r"아니|아뇨|아닌|아냐|싫|힘들|어렵|어려|죄송|미안|취소|불가|불참|금지|모르|몰라|깜빡|잊"
    r"|거절|빼|제외|실패|부족|패스|무료|공짜|별로|대신|말고|아직|글쎄|그만|포기|마감|고장"
)
_JOINED_NEGATION = re.compile(
    r"(?<![가-힣])(안|못)(?=[함감됨옴해돼되갈가와올할했갔왔먹])|(?<=[가-힣]{2})(안|못)(?=[함됨해돼할했])"
)
_ECHO = re.compile(r"(?<![가-힣])(?:나도|저도|저두|저요|동감|찬성|마찬가지)")
_ASSENT = re.compile(
    r"(?<![가-힣])(?:(?:네|응|예|콜|그래요?)(?![가-힣])|오케이|좋[아다습네]|알겠|알았|맞아|그러[자시죠]|그럽시다|가자|고고|인정|찬성)"
)
_NEW_SUBJECT = re.compile(r"(?<=[가-힣][고며]),? (?=[가-힣]{2,}[이가은는] )")
_MISREAD = {"갈": "가", "만든": "만들"}
_FRONTED = re.compile(r"[은는을를] $")
_QUOTING = re.compile(r"[다라자냐]고 ?[하한했합]")


def clauses(text: str) -> Iterator[Clause]:
    """`text` is normalised, with the speakers' names marked. Each named subject begins a clause."""
    for sentence in _SENTENCE.findall(text):
        parts = NAME_WITH_PARTICLE.split(_respell(sentence))
        spans: list[tuple[list[str], str]] = [([], parts[0])]
        listed: list[str] = []
        for name, particle, words in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            if particle in _SUBJECT_PARTICLES:
                # In 케이크는 민지가 사 와, the object comes before its subject.
                fronted = spans.pop()[1] if not spans[-1][0] and _FRONTED.search(spans[-1][1]) else ""
                spans.append(([*listed, name], f"{fronted}{words}"))
            else:
                spans[-1] = (spans[-1][0], f"{spans[-1][1]} {words}")
            listed = [*listed, name] if particle in _LISTING_PARTICLES and not words.strip() else []
        for names, words in spans:
            own, *others = _NEW_SUBJECT.split(words) if names else [words]
            for subjects, part in [(names, own), *(([], other) for other in others)]:
                if part.strip():
                    yield _clause(subjects, part, asks=bool(cues(sentence) & Cue.QUESTION))


def is_finished(sentence: str) -> bool:
    """It has a final ending or the -음 of notes, and does not stop halfway at -고 or -는데."""
    words = sentence.rstrip(".!\"'” )")
    if not words or not "가" <= words[-1] <= "힣":
        return False
    ending = morphemes(f"{words}.")[-2].tag
    if words[-1] in "다요함음됨임":
        # Without a full stop, these syllables may as well end 바다, 필요 or 다음.
        return words != sentence or not ending.startswith(("N", "M", "J"))
    return words != sentence and ending.endswith(("EF", "ETN", "NNG", "NNB"))


def _respell(sentence: str) -> str:
    """mecab takes the verbs in 안감, 못 가요 and 사기로 for a lining, a song and a fraud."""
    sentence = re.sub(r"(?<=[안못] )가요", "갑니다", _JOINED_NEGATION.sub(r" \1\2 ", sentence))
    return re.sub(r"(?<![가-힣])사(?=기로| ?[와오올])(?:기로)?", "사려고 ", sentence)


def _clause(names: list[str], words: str, asks: bool) -> Clause:
    about = next((about for about, pattern in _PRONOUNS.items() if pattern.search(words)), About.UNSAID)
    clause = Clause(About.NAMED if names else about, names, asks=asks)
    clause.reluctant, clause.echoes = bool(_RELUCTANT.search(words)), bool(_ECHO.search(words))
    parts = [part._replace(base=_MISREAD.get(part.base, part.base)) for part in morphemes(words)]
    clause.reports = any(part.base in _SAYING for part in parts) or bool(_QUOTING.search(words))
    if any(part.base in ("받", "듣") for part in parts[-4:]):
        # Whoever is told or helped is not the one whose words these are.
        clause.about, clause.names = About.THING, []
    for at, part in enumerate(parts):
        if _is_term(part):
            clause.terms.append(part.base.lower())
        if part.surface in _TARGET_PARTICLES and part.tag.startswith("J") and 0 < at < len(parts) - 1:
            noun, verb = parts[at - 1], parts[at + 1]
            if _is_term(noun) and _is_term(verb) and _is_verb(parts, at + 1):
                clause.targets.append((noun.base.lower(), verb.base.lower()))
        if (governed := _governed(parts, at)) is not None:
            clause.negated = True
            clause.denied.update(part.base.lower() for part in governed if _is_term(part))
    clause.verb = next(reversed(clause.terms), "")
    clause.assents = bool(_ASSENT.search(words))
    return clause


def _is_term(part: Morpheme) -> bool:
    # mecab often takes a lone 간다 for an auxiliary.
    content = part.tag.startswith(_CONTENT_TAGS) or (part.tag.startswith("VX") and part.base == "가")
    return content and part.base not in _LIGHT and part.base not in _SAYING


def _is_verb(parts: Sequence[Morpheme], at: int) -> bool:
    return parts[at].tag.startswith("VV") or any(
        part.tag.startswith("XSV") for part in parts[at + 1 : at + 2]
    )


def _governed(parts: Sequence[Morpheme], at: int) -> Sequence[Morpheme] | None:
    """What the morpheme denies, or None when it is no negation."""
    part, before, after = parts[at], parts[max(at - 4, 0) : at], parts[at + 1 : at + 2]
    last_term = [earlier for earlier in before if _is_term(earlier)][-1:]
    if before and before[-1].surface == "밖에":
        # 사위밖에 없네 means "only".
        return None
    if part.base in _CALLS_OFF:
        return ()
    if part.base in ("않", "못하") or (part.base == "말" and part.tag.startswith("VX")):
        return last_term
    if part.surface in ("안", "못") and part.tag == "MAG":
        if before and before[-1].surface.endswith("면"):
            # 늦으면 안 돼 forbids, and does not say that nobody was late.
            return ()
        # In 예약 못 해 the noun carries the meaning.
        return last_term if not after or after[0].base in ("하", "되") else after
    if part.base in ("없", "없이") or part.tag.startswith("VCN"):
        return last_term
    return after if part.tag == "XPN" and part.surface in ("불", "미", "비") else None
