"""How Korean proposes something, and states it as settled."""

import re

from summarizer.highlights.dates import DEADLINE, WHEN, Slot, slots
from summarizer.highlights.korean.grammar import (
    FIRST_PERSON,
    NIDA,
    QUESTION_WORD,
    SS,
    START,
    STOP,
    YO,
    B,
    L,
    N,
    ends_in_action,
    inflected,
)
from summarizer.highlights.patterns import any_of, one_of

SUGGESTION = any_of(
    "어(?:때|떠[세신냐니]|떨[까지]|떤[가지]|떻습)",
    f"[{N}] ?게 (?:더 |제일 )?(?:좋|낫|나을|맞)",
    "(?:좋을|나을|적당할|괜찮을) ?(?:듯|[것거] ?같)",
    f"(?:으면|[{L}]까) ?(?:합니|해요|하는데)|으면 좋겠",
    "면 ?안 ?(?:돼요?|됨|됩니까|되나요?|될까요?|되냐)$",
    "제안|추천(?:[합해드]|이?요|$)|에 ?한 ?표",
)
# 있을까 and 될까 wonder, and 줄래 and 드릴까 are between two people.
SHALL_WE = any_of(f"(?![을될떨쩔줄]|(?<=드)릴)[{L}][까래]{YO}$", f"[먹잡걷넣받]을[까래]{YO}$")
# 따로, 바로, 그대로 and the like hold no particle.
_TO = "(?<![따바새서별대])로 ?"
CHOOSES = any_of(f"{_TO}[하가](?:[자죠]|시죠)", f"[{B}]시다")

_LET_US = any_of(f"(?:[{B}]시[다당더]|시[죠져]|자[구고]요?|고고씽?|가즈아|{START}[사내타]자|입자){STOP}")
_LET_US_IF_VERB = re.compile(f"[자쟈장죠져쥬]{STOP}(?<![{SS}].)")
# Urging people to talk, wait or cheer up chooses nothing.
_IDLE = any_of(
    "(?<!로 )(?<!로)(?:정하|정합|정해보)",
    one_of("얘기 이야기 논의 상의 생각 고민 투표 노력 조심 [파화]이팅") + "(?: ?좀)? ?[하합해]",
    inflected("두고_보 지켜_보 힘내"),
    START + one_of("자자 잡시다 어디_보자 그러시?[자죠] 그럽시다"),
    one_of("언제_한_번 나중에 다음에"),
)
_CHOSEN = one_of("확정 결정 픽스 낙찰 고정 당첨 채택")
_SETTLED = any_of(
    f"로 ?(?:최종 ?)?(?:{_CHOSEN}|정[했함할하합해]|진행|변경|통일|연기|잡[았겠을음]|예약[했할])",
    f"로 ?(?:{inflected('바꾸 옮기 미루 갈아타 낮추 줄이 늘리')}|바꿨|옮겼|미뤘|갈아탔|낮췄|줄였|늘렸)",
    f"{_TO}(?:[할갈][게께]|[하가]겠|[합갑]{NIDA}|[한간]다|[해가]요|했[습어음]|함$)",
    "기로 ?(?:[했함합해정]|하[였자죠겠]|결정)",
    f"(?:(?<!지)는 ?걸|(?![싼큰은는])[{N}] ?걸|것으)로{YO}$|걸로 ?[하합해할가갑]",
    f"{_CHOSEN}(?:이?[요야다]|임|입{NIDA}|[했됐합함됨할][가-힣]{{0,4}})?$",
    rf"^\W*(?:결론|최종|{_CHOSEN})[은는:\] ]| 확정 (?![되나전안아메])|땅땅",
    rf"^(?:\S+ )?(?:그럼|그러면) .*[로루]{YO}$",
    f"(?:말고|대신) .*(?:[입합갑]{NIDA}|[한간]다)$",
    r"없던 ?[일걸]|그대로 \d|필수(?:입니다|예요|임|요)?$",
)
_SETTLED_WITH_A_FIGURE = any_of(
    "잡았|(?:잡아|넣어|예약해) ?[놨뒀]|예약 ?[했완]",
    "(?:모이|(?:시작|진행|개최|실시)하)(?:도록 ?하)?겠",
    f"(?:모입|[진시]행합|실시합){NIDA}|(?:모일|진행할)[게께]",
    "씩 (?:받을|걷을)[게께]|씩 [받걷]겠",
    "(?:부터|앞으로).{1,30}(?:[합받걷]습?니다|[한받걷]는?다)$",
)
_TOPIC = "[가-힣][은는엔] "
RULING = any_of(
    # Only this much: 물건만요, 1호기만 운행합니다.
    f"(?<![\\d지그이미삼사오육칠팔구십백천깐시])만"
    f"(?:{YO}| [가-힣]{{2}}| (?:\\S+ )?\\S*(?:[{B}]니다|[{N}]다|[죠자해]|해요))$",
    # One thing is set aside for another: 운악은 봄에 보고 이번엔 검단산.
    f"{_TOPIC}(?:\\S+ ){{0,2}}(?:빼|접|두|보|쉬|버리|미루|태우|넘기)고{STOP}",
    f"{START}(?:없이|각자|나머[지진]|그대로|앞으로){STOP}",
    f"{_TOPIC}.*[가-힣\\d]{_TO}{YO}$",
    one_of("금지 필수 폐지 중단 스톱 동결 통일") + f"(?:이?[요다]|임|[입합]{NIDA})?$",
    f"[만천원] ?씩|마감합{NIDA}",
)
_THEN = re.compile(r"^(?:\S{1,3} )?(?:그럼|그러면|그라믄|그냥|대신) ")
OWN_PART = re.compile(f"{START}(?:[나난저전내제]|[나저][는도]|[내제]가|저희){STOP}")
_OWN_DIARY = any_of(
    OWN_PART.pattern,
    f"가능|괜찮|있|비어|남|좋|[돼되됨]요?$|{START}됩니다$",
)


def urges(text: str) -> bool:
    """Says "let's", of something that can be decided."""
    return _says_let_us(text) and not any(cue.search(text) for cue in (_IDLE, FIRST_PERSON, QUESTION_WORD))


def settles(text: str, *, negated: bool) -> bool:
    return bool(
        _SETTLED.search(text) or (not negated and _SETTLED_WITH_A_FIGURE.search(text) and _has_figure(text))
    )


def lays_down(statement: str) -> bool:
    """A conclusion with a figure, a day with its hour, or a rule from a day on, stated flatly."""
    if _THEN.search(statement) and _has_figure(statement):
        return True
    rule = "부터" in statement and statement.endswith("다")
    if not rule and "시" not in statement and ":" not in statement:
        return False
    kinds = {slot for _, slot in slots(statement)}
    return (kinds >= WHEN or (rule and Slot.DAY in kinds)) and not (
        _OWN_DIARY.search(statement) or SUGGESTION.search(statement) or _says_let_us(statement)
    )


def _says_let_us(text: str) -> bool:
    # 자 also ends nouns (의자, 피자), and 죠 also follows adjectives (좋죠).
    return bool(_LET_US.search(text)) or any(
        ends_in_action(text[: ending.end()]) for ending in _LET_US_IF_VERB.finditer(text)
    )


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text)) or bool(DEADLINE.search(text))
