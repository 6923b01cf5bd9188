"""How Korean takes on a task."""

import re

from summarizer.highlights.dates import DEADLINE
from summarizer.highlights.korean.cues import TROUBLE
from summarizer.highlights.korean.grammar import (
    FIRST_PERSON,
    NIDA,
    PAST,
    SS,
    START,
    STOP,
    YO,
    B,
    L,
    M,
    N,
    ends_in_action,
    ends_in_description,
    inflected,
    looks_back,
)
from summarizer.highlights.patterns import any_of, one_of
from summarizer.text.korean import morphemes

# A quick look for something that every promise has.
_MAY_PROMISE = re.compile(f"[게께겡껭겜겠내제]|저희|테니|한테|[마나저죠지뭐다당닷더야{M}]요?$")
_PROMISE = any_of(
    # Not the adverb 길게, nor 할 게 as in 할게 많다.
    f"[{L}](?<!힘들)(?<!{START}[길멀])[게께겡껭겜]"
    f"(?:[요용여욤염영유예]{STOP}|{STOP}(?! ?(?:[많없있하해할되뭐생]|만들|아니|너무)))",
    f"(?<![{SS}시되좋없르알싶야])겠(?:습{NIDA}|[습슴]다|[음슴소]){STOP}",
    "[하두주보으노리]마$",
    "(?:[릴낼줄둘]|[놓넣]을) ?테니|(?<![가-힣])[내제] .{0,20} ?테니",
)
_CLAIM = any_of(
    "[가-힣][은는건] ?(?:나|저|[내제]가)[요임야]?$",
    f"[은는건] ?[내제]가 [가-힣]{{0,3}}[{M}]$",
    f"[은는건] ?[내제]가 (?:한꺼번에|직접|따로|알아서|대신|다){YO}$",
    f"{START}[내제] ?(?:담당|몫|차지)",
    "[나저]한테 ?[맡넘][겨기]",
)
_WITH_FIRST_PERSON = any_of(
    f"[{L}] ?(?:테니|거[야예에임고]|예정)",
    "(?<![지엄얼아설라꼬])(?<!지 )마$",
    "겠어요|리다$|려[고구]요?$|도록 ?하|맡[을겠음아는]|담당",
)
_PRESENT = re.compile(
    f"(?<![{PAST}])(?:[{M}]요?|[{B}]{NIDA}|습{NIDA}|[{N}]다|[죠져]|지 ?뭐?|[가-힣](?<![데네까든구])요)$"
)
# Auxiliaries of getting ready, trying, doing a favour, taking along and fetching.
_ERRAND = any_of(
    "(?:가져|들고|챙겨) ?[오가](?:죠|지요)$",
    f"[가-힣] ?(?:둠|놓음|봄|드림|[두놓][죠지]|보지 ?뭐|둡{NIDA})요?$",
    f"(?:[고져겨서셔]|(?<![돌들넘걸날찾나])[아어]|{START}사) ?(?:감|갑{NIDA})요?$",
    "(?:[가-힣]고|얻어|빌려|받아|가져) ?옴요?$|알려 ?줌요?$",
)
_DELIVERY = any_of(
    "(?:[올돌드](?:림|립니다|린다)|보(?:냄|냅니다|낸다)|넣(?:음|습니다))요?$",
    one_of("공유 정리 주문 발송 전달 처리 예약 결제 제출") + "(?:함|합니다|한다)요?$",
)
_LATER = any_of(one_of("자마자 끝나고 먹고 까지 [안내중]으?[에로]"), "[오가되나]면 ")
_ENDING = "(?:(?<=[먹굶믿참있늦알])[을으음습는어아])?(?: ?[게께겡겠니다요죠지거테마도][가-힣 ]{0,7})?$"
# Rest, attitudes and attendance leave nobody waiting for a result.
_NO_TASK = any_of(
    START
    + inflected("""자 쉬 먹 굶 믿 참 마시 있 늦 빠지 뵈 뵙 알 그러 기다리 일어나 들어가 나가
        지켜보 두고_보 가_보 들어가_보 적어_두 뛰어가 달려가 쓰러지""")
    + _ENDING,
    one_of("""참고 조심 노력 주의 유의 기대 응원 명심 반성 감사 사랑 생각 기억 이해 인정 추천 동의
        찬성 좋아 기도 참석 참여 불참 출발 출근 퇴근 조퇴 도착 패스 실례 축하 사양 양보 취소 마무리
        설명 합의 부탁 메모""")
    + " ?[하할함합해한드][가-힣]{0,6}$",
    START + one_of("잘 감사히 맛있게 열심히 이만") + " [가-힣]{1,9}$",
)
_MOVING = re.compile(START + inflected("가 오") + _ENDING)
_WITH_A_PURPOSE = re.compile("(?:(?<![하먹씻])[고져겨쪄사싸아어러]|[아어해가]서) [가-힣]+$")
_SECOND_PERSON = re.compile(START + one_of("[너넌니] 너는 [니네너]가 다들 각자") + STOP)


def promises(text: str) -> bool:
    if not _MAY_PROMISE.search(text):
        return False
    if _CLAIM.search(text):
        return True
    if text.endswith((" 제가", " 내가")):
        text = f"{text[-2:]} {text[:-3]}"
    if promise := _PROMISE.search(text):
        clause = text[: promise.end()]
        # After an adjective, 겠 guesses.
        return _is_work(clause) and not (promise[0].startswith("겠") and ends_in_description(clause))
    return _states_intent(text) and _is_work(text) and not looks_back(text)


def _is_work(clause: str) -> bool:
    return not _NO_TASK.search(clause) and bool(not _MOVING.search(clause) or _WITH_A_PURPOSE.search(clause))


def _states_intent(text: str) -> bool:
    """The present tense promises too, once it is clear that the speaker is the one to act."""
    if FIRST_PERSON.search(text):
        present = _PRESENT.search(text) and ends_in_action(text)
        return bool(_WITH_FIRST_PERSON.search(text) or _ERRAND.search(text) or present)
    # With no subject, -ㅁ may report the past or somebody else; an errand or a time to come settles it.
    doing = _DELIVERY.search(text) or (text and text[-1] in M and ends_in_action(text))
    if not (_ERRAND.search(text) or (doing and (_LATER.search(text) or DEADLINE.search(text)))):
        return False
    has_subject = _SECOND_PERSON.search(text) or any(part.tag == "JKS" for part in morphemes(text)[-4:])
    return not has_subject and not TROUBLE.search(text)
