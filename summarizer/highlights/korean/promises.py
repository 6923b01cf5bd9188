"""How Korean takes on a task."""

import re

from summarizer.highlights.dates import DEADLINE
from summarizer.highlights.korean.cues import TROUBLE
from summarizer.highlights.korean.grammar import (
    FIRST_PERSON,
    LEXICON,
    NIDA,
    PAST,
    SS,
    YO,
    B,
    H,
    L,
    M,
    N,
    cue,
    ends_in_action,
    ends_in_description,
    inflected,
    looks_back,
)
from summarizer.highlights.patterns import START, STOP, Cue
from summarizer.text.korean import morphemes

_PROMISE = cue(
    # Not the adverb 길게, nor 할 게 as in 할게 많다.
    f"[{L}](?<!힘들)(?<!{START}[길멀])<게, 께, 겡, 껭, 겜>"
    f"(?:[요용여욤염영유예]{STOP}|{STOP}(?! ?(?:[많없있하해할되뭐생]|만들|아니|너무)))",
    f"겠(?<![{SS}시되좋없르알싶야]겠)(?:습{NIDA}|[습슴]다|[음슴소]){STOP}",
    "<하마, 두마, 주마, 보마, 으마, 노마, 리마>$",
    f"(?:[릴낼줄둘]|[놓넣]을|{START}[내제] .{{0,20}}) ?테니",
)
_CLAIM = cue(
    f"{H}[은는건] ?<나, 저, 내가, 제가>[요임야]?$",
    f"[은는건] ?<내가, 제가> (?:{H}{{0,3}}[{M}]|(?:한꺼번에|직접|따로|알아서|대신|다){YO})$",
    f"{START}[내제] ?<담당, 몫, 차지>",
    "[나저]한테 ?[맡넘][겨기]",
)
_WITH_FIRST_PERSON = Cue(
    f"[{L}] ?<테니, 거[야예에임고], 예정>",
    "<(?<![지엄얼아설라꼬])(?<!지 )마$, 겠어요, 리다$, 려[고구]요?$, 도록_하, 맡[을겠음아는], 담당>",
)
_PRESENT = re.compile(
    f"(?<![{PAST}])(?:[{M}]요?|[{B}습]{NIDA}|[{N}]다|[죠져]|지 ?뭐?|{H}(?<![데네까든구])요)$"
)
# Auxiliaries of getting ready, trying, doing a favour, taking along and fetching.
_ERRAND = cue(
    "<가져, 들고, 챙겨> ?[오가](?:죠|지요)$",
    f"{H} ?<둠, 놓음, 봄, 드림, 두죠, 두지, 놓[죠지], 보지_뭐, 둡{NIDA}>요?$",
    f"(?:[고져겨서셔]|(?<![돌들넘걸날찾나])[아어]|{START}사) ?<감, 갑{NIDA}>요?$",
    f"(?:{H}고|얻어|빌려|받아|가져) ?옴요?$",
    "알려 ?줌요?$",
)
_DELIVERY = cue(
    "<[올돌드]림, [올돌드]립니다, [올돌드]린다, 보냄, 보냅니다, 보낸다, 넣(?:음|습니다)>요?$",
    "<공유, 정리, 주문, 발송, 전달, 처리, 예약, 결제, 제출>(?:함|합니다|한다)요?$",
)
_LATER = Cue("<자마자, 끝나고, 먹고, 까지, [안내중]으?[에로], [오가되나]면(?= )>")
_ENDING = f"(?:(?<=[먹굶믿참있늦알])[을으음습는어아])?(?: ?[게께겡겠니다요죠지거테마도](?:{H}| ){{0,7}})?$"
_RESTING = inflected("""자 쉬 먹 굶 믿 참 마시 있 늦 빠지 뵈 뵙 알 그러 기다리 일어나 들어가 나가
    지켜보 두고_보 가_보 들어가_보 적어_두 뛰어가 달려가 쓰러지""")
# Rest, attitudes and attendance leave nobody waiting for a result.
_NO_TASK = Cue(
    f"{START}<{_RESTING}>{_ENDING}",
    f"""<참고, 조심, 노력, 주의, 유의, 기대, 응원, 명심, 반성, 감사, 사랑, 생각, 기억, 이해, 인정, 추천, 동의,
        찬성, 좋아, 기도, 참석, 참여, 불참, 출발, 출근, 퇴근, 조퇴, 도착, 패스, 실례, 축하, 사양, 양보, 취소,
        마무리, 설명, 합의, 부탁, 메모> ?[하할함합해한드]{H}{{0,6}}$""",
    f"{START}<잘, 감사히, 맛있게, 열심히, 이만> {H}{{1,9}}$",
)
_MOVING = Cue(f"{START}<{inflected('가 오')}>{_ENDING}")
_WITH_A_PURPOSE = re.compile(f"(?:(?<![하먹씻])[고져겨쪄사싸아어러]|[아어해가]서) {H}+$")
_SECOND_PERSON = Cue(f"{START}<[너넌니], 너는, [니네너]가, 다들, 각자>{STOP}")


def promises(text: str, found: set[Cue]) -> bool:
    if _CLAIM in found:
        return True
    if text.endswith((" 제가", " 내가")):
        text = f"{text[-2:]} {text[:-3]}"
        found = LEXICON.find(text)
    if _PROMISE in found and (promise := _PROMISE.search(text)):
        clause = text[: promise.end()]
        # After an adjective, 겠 guesses.
        return _is_work(clause) and not (promise[0].startswith("겠") and ends_in_description(clause))
    return _states_intent(text, found) and _is_work(text) and not looks_back(text, found)


def _is_work(clause: str) -> bool:
    return not _NO_TASK.search(clause) and bool(not _MOVING.search(clause) or _WITH_A_PURPOSE.search(clause))


def _states_intent(text: str, found: set[Cue]) -> bool:
    """The present tense promises too, once it is clear that the speaker is the one to act."""
    if FIRST_PERSON in found:
        return _ERRAND in found or bool(
            _WITH_FIRST_PERSON.search(text) or (_PRESENT.search(text) and ends_in_action(text))
        )
    # With no subject, -ㅁ may report the past or somebody else; an errand or a time to come settles it.
    doing = _DELIVERY in found or (text and text[-1] in M)
    if _ERRAND not in found and not (
        doing
        and (_LATER.search(text) or DEADLINE.search(text))
        and (_DELIVERY in found or ends_in_action(text))
    ):
        return False
    has_subject = _SECOND_PERSON.search(text) or any(part.tag == "JKS" for part in morphemes(text)[-4:])
    return not has_subject and TROUBLE not in found
