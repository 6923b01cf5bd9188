"""How Korean proposes something, and states it as settled."""

import re

from summarizer.highlights.dates import DEADLINE, WHEN, Slot, slots
from summarizer.highlights.korean.grammar import (
    FIRST_PERSON,
    NIDA,
    QUESTION_WORD,
    SS,
    YO,
    B,
    H,
    L,
    N,
    cue,
    ends_in_action,
    inflected,
)
from summarizer.highlights.patterns import START, STOP, Cue

SUGGESTION = cue(
    "<어때, 어떠[세신냐니], 어떨[까지], 어떤[가지], 어떻습, 제안, 추천(?:[합해드]|이?요|$), 으면 좋겠>",
    "에 ?한 ?<표>",
    f"[{N}] ?게 (?:더 |제일 )?<좋, 낫, 나을, 맞>",
    "<좋을, 나을, 적당할, 괜찮을> ?(?:듯|[것거] ?같)",
    f"(?:으면|[{L}]까) ?<합니, 해요, 하는데>",
    "면 ?안 ?<돼요?, 됨, 됩니까, 되나요?, 될까요?, 되냐>$",
)
# 있을까 and 될까 wonder, and 줄래 and 드릴까 are between two people.
SHALL_WE = Cue(f"(?:(?![을될떨쩔줄]|(?<=드)릴)[{L}]|[먹잡걷넣받]을)<까, 래>{YO}$")
# 따로, 바로, 그대로 and the like hold no particle.
_TO = "로(?<![따바새서별대]로) ?"
CHOOSES = Cue(f"{_TO}[하가](?:[자죠]|시죠)|시다(?<=[{B}]시다)")

_LET_US = cue(
    f"[{B}]<시다, 시당, 시더>{STOP}",
    f"<시죠, 시져, 자구요?, 자고요?, 고고씽?, 가즈아, 입자>{STOP}",
    f"{START}<사자, 내자, 타자>{STOP}",
)
_LET_US_IF_VERB = re.compile(f"[자쟈장죠져쥬]{STOP}(?<![{SS}].)")
# Urging people to talk, wait or cheer up chooses nothing.
_IDLE = Cue(
    "(?<!로 )(?<!로)<정하, 정합, 정해보>",
    "<얘기, 이야기, 논의, 상의, 생각, 고민, 투표, 노력, 조심, [파화]이팅>(?: ?좀)? ?[하합해]",
    f"<{inflected('두고_보 지켜_보 힘내')}, 언제_한_번, 나중에, 다음에>",
    f"{START}<자자, 잡시다, 어디_보자, 그러시?[자죠], 그럽시다>",
)
_CHOSEN = "확정, 결정, 픽스, 낙찰, 고정, 당첨, 채택"
_SETTLED = cue(
    f"""로 ?(?:최종 ?)?<{_CHOSEN}, 정했, 정함, 정할, 정하, 정합, 정해, 진행, 변경, 통일, 연기, 잡[았겠을음],
        예약[했할]>""",
    f"로 ?<{inflected('바꾸 옮기 미루 갈아타 낮추 줄이 늘리')}, 바꿨, 옮겼, 미뤘, 갈아탔, 낮췄, 줄였, 늘렸>",
    f"{_TO}<할[게께], 갈[게께], 하겠, 가겠, 합{NIDA}, 갑{NIDA}, 한다, 간다, 해요, 가요, 했[습어음], 함$>",
    "기로 ?(?:[했함합해정]|하[였자죠겠]|결정)",
    f"(?:(?<!지)는|(?![싼큰은는])[{N}]) ?걸로{YO}$",
    f"<것으로{YO}$, 걸로_[하합해할가갑], 땅땅, 없던_[일걸], 그대로 \\d, 필수(?:입니다|예요|임|요)?$>",
    f"<{_CHOSEN}>(?:이?[요야다]|임|입{NIDA}|[했됐합함됨할]{H}{{0,4}})?$",
    rf"^<결론, 최종, {_CHOSEN}>[은는:\] ]",
    " 확정 (?![되나전안아메])",
    rf"\A(?:\S+ )?<그럼, 그러면> .*[로루]{YO}$",
    f"<말고, 대신> .*(?:[입합갑]{NIDA}|[한간]다)$",
)
_SETTLED_WITH_A_FIGURE = cue(
    f"""<잡았, 잡아_[놨뒀], 넣어_[놨뒀], 예약해_[놨뒀], 예약_[했완], 모입{NIDA}, 모일[게께],
        모이(?:도록_하)?겠>""",
    "<시작, 진행, 개최, 실시>하(?:도록 ?하)?겠",
    f"<진행합{NIDA}, 시행합{NIDA}, 실시합{NIDA}, 진행할[게께], 씩 (?:받을|걷을)[게께], 씩 [받걷]겠>",
    "<부터, 앞으로>.{1,30}(?:[합받걷]습?니다|[한받걷]는?다)$",
)
_TOPIC = f"[은는엔](?<={H}.) "
RULING = cue(
    # Only this much: 물건만요, 1호기만 운행합니다.
    "만(?<![\\d지그이미삼사오육칠팔구십백천깐시]만)"
    f"(?:{YO}| {H}{{2}}| (?:\\S+ )?\\S*(?:[{B}]니다|[{N}]다|[죠자해]|해요))$",
    # One thing is set aside for another: 운악은 봄에 보고 이번엔 검단산.
    f"{_TOPIC}(?:\\S+ ){{0,2}}<빼고, 접고, 두고, 보고, 쉬고, 버리고, 미루고, 태우고, 넘기고>{STOP}",
    f"{START}<없이, 각자, 나머[지진], 그대로, 앞으로>{STOP}",
    f"{_TOPIC}.*\\w<로>(?<![따바새서별대]로) ?{YO}$",
    f"<금지, 필수, 폐지, 중단, 스톱, 동결, 통일>(?:이?[요다]|임|[입합]{NIDA})?$",
    f"<[만천원]_씩, 마감합{NIDA}>",
)
_THEN = cue(r"\A(?:\S{1,3} )?<그럼, 그러면, 그라믄, 그냥, 대신> ")
OWN_PART = Cue(f"{START}<[나난저전내제], [나저][는도], [내제]가, 저희>{STOP}")
_OWN_DIARY = Cue(f"<가능, 괜찮, 있, 비어, 남, 좋, [돼되됨]요?$, {START}됩니다$>")


def urges(text: str, found: set[Cue]) -> bool:
    """Says "let's", of something that can be decided."""
    if FIRST_PERSON in found or QUESTION_WORD in found:
        return False
    return _says_let_us(text, found) and not _IDLE.search(text)


def settles(text: str, found: set[Cue], *, negated: bool) -> bool:
    return _SETTLED in found or (_SETTLED_WITH_A_FIGURE in found and not negated and _has_figure(text))


def lays_down(statement: str, found: set[Cue]) -> bool:
    """A conclusion with a figure, a day with its hour, or a rule from a day on, stated flatly."""
    if _THEN in found and _has_figure(statement):
        return True
    rule = "부터" in statement and statement.endswith("다")
    if not rule and "시" not in statement and ":" not in statement:
        return False
    kinds = {slot for _, slot in slots(statement)}
    return (kinds >= WHEN or (rule and Slot.DAY in kinds)) and not (
        OWN_PART.search(statement)
        or _OWN_DIARY.search(statement)
        or SUGGESTION in found
        or _says_let_us(statement, found)
    )


def _says_let_us(text: str, found: set[Cue]) -> bool:
    # 자 also ends nouns (의자, 피자), and 죠 also follows adjectives (좋죠).
    return _LET_US in found or any(
        ends_in_action(text[: ending.end()]) for ending in _LET_US_IF_VERB.finditer(text)
    )


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text)) or bool(DEADLINE.search(text))
