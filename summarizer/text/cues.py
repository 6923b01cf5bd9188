"""What a message does in a conversation, as far as its first and last words show."""

import re
from enum import IntEnum

from summarizer.text.memo import remembered
from summarizer.text.normalize import URL, normalize


class Cue(IntEnum):
    """Bits. Not a Flag, whose operators are too slow for every message of a year."""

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


_END = r"(?![가-힣])"
_PLAIN_SPELLING = {
    Cue.QUESTION: r"""[?？¿]|[吗嗎呢]\W*$|[すの]か\W*$
        |(?:나요|까요|[인은는한된]가요|[습합됩입]니까|[냐까]|어때요?|어떠세요)\W*$(?<!니까)
        |(?<![가-힣])(?:언제(?!나|든)|어디(?!든)|누가|누구(?!나|든)|얼마(?!\ ?[나안든전])|몇\ ?[시명개]|뭐(?![든라]|$))
        |^(?:(?:what|when|where|who|how|why|which)\ (?:is|are|do|does|did|about|can|should|time|much|many)
        |(?:can|could|should|shall|do|does|did|is|are|will|would)\ (?:we|you|i|anyone|anybody|someone|there)
        |any(?:one|body))\b""",
    Cue.OPENER: rf"""^\W*(?:(?:아\ ?)?(?:근데|그런데|그리고|참|맞다|혹시|저기요?|그나저나|그건\ 그렇고){_END}
        |(?:저\ )?혹시|얘들아|애들아|여러분|다들|공지|안내|말\ ?나온\ ?김에
        |(?:also|hey|hi|hello|guys|folks|everyone|unrelated|separately|reminder|fyi|psa|heads\ up|oh\ and
        |quick\ q\w*|question|does\ any\w+|can\ any\w+|any(?:one|body)|how\ (?:do|can|to))\b)
        |\bby\ the\ way\b""",
    Cue.RESPONSE: rf"""^\W*(?:(?:[아오와헐헉엥앗]+\ )?(?:네|예|응|오케이|아니요?|아뇨|그래요?|맞아요?|콜|굿|인정
        |[오와헐헉엥앗]|나도|저도요?|난|전|나는|저는|그럼|그러면|그래서|그래도|역시){_END}
        |좋[아다습네]|감사|고마|고맙|알겠|알았|그[거건게걸때쪽날]|거[기긴]|둘\ ?다
        |(?:yes|no|ok|k|sure|thanks|thank|cool|nice|great|good(?!\ (?:morn|even|after|night))|fine|fair|perfect
        |agreed|same|true|wow|whoa|oh|ah|ugh|hm+|well|then|but|and|or|because|that|it|he|she|they|me|you)\b)""",
    Cue.PLAN: rf"""(?:[할갈올볼줄둘낼릴을]게요?|[할갈올볼줄둘낼릴을]께요?|겠습니[다당]|[합갑봅읍]시다|[하가보먹잡걷]자|[하가보]죠
        |주세요|바랍니다|[해어아]\ ?줘){_END}|[가-힣\d]까지|부터|기로\ |[해돼어아]야\ ?[되돼하함됨해]|확정|예약|신청|취소|변경|마감|입금
        |\b(?:will|let\ us|need|needs|should|have\ to|has\ to|can\ you|could\ you|can\ we|could\ we|i\ can|please
        |going\ to|due|deadline|booked|confirmed|cancel\w*|moved|decided)\b""",
    Cue.CHANGE: r"""취소|변경|정정|연기[됐되돼하합해했]|바꿔|바[꾸꿀꿨뀌뀐꼈]|옮[기겨겼길]|미[뤄뤘루룰]|없던\ ?[걸일]|말고|대신|[나채]갔[대다]|겹[쳐쳤치]
        |마감[이됐]|안\ ?된[대다답]|\b(?:cancel\w*|instead|scratch|postpon\w+|resched\w+|mov(?:ed?|ing)\ (?:it|to|the)
        |push(?:ed|ing)?\ (?:it|to|back)|chang(?:ed?|ing)|fell\ through|bad\ news|correction|never\ mind|is\ (?:off|out))\b""",
}
_BANTER = r"""[ㅋㅎ]{2}|[😂🤣💀😆😹]|\b(?:l+o+l+|lmf?ao+|rofl|a?(?:h[ae]){2,}h?|(?:ja){2,}|k{4,}|w{3,}(?!\.))\b|哈哈|笑
    |좋은\ ?(?:아침|하루)|굿모닝|굿밤|잘\ ?자|편안한|주무세요|^(?:good\ ?)?(?:morning|night)\b|\bbye\b"""
_PATTERNS = [(cue.value, re.compile(pattern, re.VERBOSE)) for cue, pattern in _PLAIN_SPELLING.items()]
_BANTER_PATTERN = re.compile(_BANTER, re.VERBOSE)
# Cues sit at the edges of a message, and the middle of a long one would show nearly all of them.
_EDGE = 200


@remembered
def cues(text: str) -> int:
    """Of a message as it was typed."""
    plain, links = URL.subn("", normalize(text).lower())
    if len(plain) > 2 * _EDGE:
        plain = f"{plain[:_EDGE]} {plain[-_EDGE:]}"
    found = sum(cue for cue, pattern in _PATTERNS if pattern.search(plain))
    if _BANTER_PATTERN.search(text[-2 * _EDGE :].lower()):
        found += Cue.BANTER.value
    return found + (Cue.LINK.value if links else 0)
