"""What a message does in a conversation, as far as its first and last words show."""

import re

from summarizer.text.normalize import LAUGHTER, URL, normalize


class Cue:
    """Bits. Not an enum, whose members are too slow to look up for every message of a year."""

    QUESTION = 1
    OPENER = 2
    """Turns to something new: "by the way", "아 맞다", a call to everyone."""
    RESPONSE = 4
    """Leans on what came before: "yes", "그럼", "that"."""
    PLAN = 8
    """Proposes, promises, asks for or settles something."""
    BANTER = 16
    """Laughs or greets."""
    LINK = 32
    CHANGE = 64
    """Calls off or moves something."""
    NEWS = 128
    """Passes on what somebody said, or reports trouble."""
    TURN = 256
    """An opener that can only mean another subject. "근데" or "hey" may also go on with this one."""
    SETBACK = 512
    """Raises an alarm, reports back, or points to a day named before: the sequel to an earlier plan."""


def _any_of(korean: str, english: str) -> tuple[str, str]:
    """A pattern for each. Alternatives are parted by white space, and `_` stands for a space."""
    korean, english = ("|".join(alternatives.split()).replace("_", " ") for alternatives in (korean, english))
    return korean, rf"(?:{english})\b"


_END = r"(?![가-힣])"
_SIGNS = {
    Cue.QUESTION: _any_of(
        r"""[？¿؟] [吗嗎呢]\W{0,9}$ [すの]か\W{0,9}$
        (?:까요|[인은는한된]가요|[습합됩입]니까|냐|(?<!니)까|어때요?|어떠세요)\W{0,9}$
        (?<![가-힣])(?:언제(?!나|든)|어디(?!든)|누가|누구(?!나|든)|얼마(?!_?[나안든전])|몇_?[시명개])
        (?<=[가-힣])(?<![만떠끝어신화혼억각])(?<!나타)나요\W{0,9}$ (?<![가-힣])뭐(?![든라]|$)""",
        r"""(?:what|when|where|who|how|why|which)_(?:is|are|do|does|did|about|can|should|time|much|many)
        (?:can|could|should|shall|do|does|did|is|are|will|would)_(?:we|you|i|anyone|anybody|someone|there)
        any(?:one|body)""",
    ),
    Cue.OPENER: _any_of(
        rf"""(?:아_?)?(?:근데|그런데|그리고|저기요?){_END} (?:저_)?혹시
        참고로 얘들아 애들아 여러분 다들 공지 안내""",
        r"""hey hi hello guys folks everyone fyi anyway quick_q\w* question (?:does|can)_any\w+
        any(?:one|body) how_(?:do|can|to)""",
    ),
    Cue.TURN: _any_of(
        rf"""(?:아_?)?(?:참|맞다|그나저나|그건_그렇고){_END} 아_(?:그리고|근데) \S{{1,9}}데_죄송
        (?:저_)?죄송한데 (?:다른|딴)_?(?:얘기|소리) 그러고_?보니 말_?나온_?김에 (?:\S+_){{0,2}}슬슬
        (?:그리고_)?(?!그래도)[가-힣]{{2,6}}도_.{{0,20}}야_?[되돼될하해할겠]""",
        r"""also unrelated separately reminder psa heads_up oh_and side_note speaking_of by_the_way
        while_(?:we|i|you|every\w+) (?:different|other|another|new|next|off)_(?:topic|thing|subject)""",
    ),
    Cue.RESPONSE: _any_of(
        rf"""(?:[아오와헐헉엥앗]+_)?(?:네|예|응|오케이|아니요?|아뇨|그래요?|맞아요?|콜|굿|인정){_END}
        (?:[아오와헐헉엥앗]+_)?(?:나도|저도요?|난|전|나는|저는|그럼|그러면|그래서|그래도|역시){_END}
        [오와헐헉엥앗]{_END} 좋[아다습네] 감사 고마 고맙 알겠 알았 그[거건게걸때쪽날] 거[기긴] 둘_?다""",
        r"""yes no ok k sure thanks thank cool nice great good(?!_(?:morn|even|after|night)) fine fair
        perfect agreed same true wow whoa oh ah ugh hm+ well then but and or because
        that it he she they me you""",
    ),
    Cue.PLAN: _any_of(
        rf"""(?:[할갈올볼줄둘낼릴을][게께]요?|겠습니[다당]|[합갑봅읍]시다|[하가보먹잡걷]자|[하가보]죠){_END}
        (?:주세요|바랍니다|[해어아]_?줘){_END} [가-힣\d]까지 부터 기로_ [해돼어아]야_?[되돼하함됨해]
        확정 예약 신청 취소 변경 마감 입금 ましょう ください までに 予約 我来 请""",
        r"""will let_us needs? should ha(?:ve|s)_to (?:can|could)_(?:you|we) i_can please going_to
        due deadline booked confirmed cancel\w* moved decided""",
    ),
    Cue.CHANGE: _any_of(
        r"""취소 변경 정정 연기[됐되돼하합해했] 바[꿔꾸꿀꿨뀌뀐꼈] 옮[기겨겼길] 미[뤄뤘루룰] 없던_?[걸일]
        말고 대신 [나채]갔[대다] 겹[쳐쳤치] 마감[이됐] 안_?된[대다답]""",
        r"""cancel\w* instead scratch postpon\w+ resched\w+ mov(?:ed?|ing)_(?:it|to|the) chang(?:ed?|ing)
        push(?:ed|ing)?_(?:it|to|back) fell_through bad_news correction never_mind is_(?:off|out)""",
    ),
    Cue.NEWS: _any_of(
        rf"""(?:[대래]요|[답랍]니다|[았었했왔났갔된한온간없있]대){_END}
        연락_?[이왔] 문의 민원 고장 에러 오류 불가 안_?[돼됩됨되] 공지""",
        r"says? said heard broken? fail\w* bug error crash\w* leak\w* urgent\w* can_not",
    ),
    Cue.SETBACK: _any_of(
        r"""그_?(?:날|주|시간)(?![식문소차인]) 큰일 클났 비상 망[함했] 어떡하 어쩌[죠지나] 하필 똑같은 아까
        (?:전화|통화|확인|알아|물어)_?(?:[왔옴함했]|해?_?(?:봤|보니)|하니) 이제_?(?:봤|보니)
        깜빡 깜박 까먹 찼[대다어네]""",
        r"""that_(?:\w*day|date|time|night|week|weekend) (?:bad|good)_news welp uh_oh oh_no turns_out forgot
        (?:wrote|heard|got|called|came)_back just_(?:called|rang|checked|heard|found|told|emailed)""",
    ),
    Cue.BANTER: _any_of(
        r"""[ㅋㅎ]{2} [😂🤣💀😆😹] 哈哈 笑 좋은_?(?:아침|하루) 굿모닝 굿밤 잘_?자 [편평]안한 주무세요
        (?:내일|낼)_?[봬뵈뵙봐] 퇴근(?:할게|합니|하겠) 들어[가갈]_?(?:볼게|보겠|게요)""",
        rf"""{LAUGHTER} (?:ja){{2,}} k{{4,}} w{{3,}}(?!\.) (?<=^.)(?:good_?)?(?:morning|night) gm bye
        see_(?:you|ya) heading_(?:out|home) logging_off""",
    ),
}
# These are told by a message's first words, and the others by any.
_KOREAN_FIRST = (Cue.OPENER, Cue.TURN, Cue.RESPONSE)
_ENGLISH_FIRST = (Cue.OPENER, Cue.TURN, Cue.RESPONSE, Cue.QUESTION)
# Cues sit at the edges of a message, and the middle of a long one would show nearly all of them.
_EDGE = 200
_LATIN = re.compile("[a-z]")

_KOREAN = [
    (cue, re.compile(rf"\W*(?:{korean})").match if cue in _KOREAN_FIRST else re.compile(korean).search)
    for cue, (korean, _) in _SIGNS.items()
]
# A search that begins with a space skips from word to word, where `\b` would stop at every letter.
_ENGLISH = [
    (cue, re.compile(rf"\W*{english}").match if cue in _ENGLISH_FIRST else re.compile(f" {english}").search)
    for cue, (_, english) in _SIGNS.items()
]


def cues(text: str) -> int:
    """Of a message as it was typed."""
    plain, links = normalize(text).lower(), 0
    if "://" in plain or "www." in plain:
        plain, links = URL.subn("", plain)
    if len(plain) > 2 * _EDGE:
        plain = f"{plain[:_EDGE]} {plain[-_EDGE:]}"
    found = Cue.LINK * bool(links) | Cue.QUESTION * ("?" in plain) | Cue.TURN * ("by the way" in plain)
    # Banter is looked for in the text as typed, since normalising drops laughter.
    typed, spaced = f" {text[-2 * _EDGE :].lower()}", f" {plain}"
    if not text.isascii():
        for cue, shows in _KOREAN:
            if shows(typed if cue == Cue.BANTER else plain):
                found |= cue
    if _LATIN.search(typed):
        for cue, shows in _ENGLISH:
            if shows(typed if cue == Cue.BANTER else spaced):
                found |= cue
    return found | Cue.OPENER if found & Cue.TURN else found
