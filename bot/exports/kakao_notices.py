"""What KakaoTalk writes into a chat that nobody said."""

import re

from bot.exports.limits import MAX_NAME

UNKNOWN_SPEAKER = "(알 수 없음)"

_NAME = f".{{1,{MAX_NAME}}}?"
_SAFETY = "(?:타인, 기관 등의 사칭|운영정책을 위반한|불법촬영물등|그룹 오픈채팅방에서)"
_REMOVED = (
    r"메시지가 삭제되었습니다\.|The message has been deleted\.|(?:채팅방 )?관리자가 메시지를 가렸습니다\."
    r"|This message has been hidden by the chatroom managers\."
)

_MEMBERSHIP = re.compile(
    rf"(?P<who>{_NAME})(?:"
    rf"님이 들어왔습니다\.(?:\s*{_SAFETY}.*|\S.{{20,}}니다\.)?"
    r"|님이 (?:나갔습니다|부?방장이 되었습니다|부방장에서 해제되었습니다|방장이 되어 .*)\."
    r"|님을 내보냈습니다\."
    r"| (?:joined|left|has been removed from) this chatroom\."
    r"| (?:has been assigned as (?:the|an) admin|is no longer an admin)\.)",
    re.DOTALL,
)
_INVITATION = re.compile(rf"(?>(?P<who>{_NAME})님이 ).+님을 초대(?:했|하였)습니다\.")
_NEW_HOST = re.compile(rf"방장이 {_NAME}님에서 {_NAME}님으로 변경되었습니다\.")
# People write these as well, so they count only where the name is known to be a member's.
_EVERYDAY = re.compile(rf"(?>(?P<who>{_NAME})(?: left(?=\.$)| invited (?=.))).*\.")
_TITLED = re.compile("(?:장|선생|교수|기사|고객|담당자|대표|이사|대리|매니저|어머|아버|부모|손)님[이을] ")
_REMOVAL = re.compile(_REMOVED)
_WARNING = re.compile(_SAFETY)

_MEDIA = (
    "사진|동영상|음성 ?메시지|이모티콘|[Pp]hotos?|[Vv]ideos?|Voice Note|Emoticons?"
    "|사진 [0-9]+장|동영상 [0-9]+개|[0-9]+ (?:photos|videos)"
)
_PLACEHOLDER = (
    rf"{_MEDIA}|[<(](?:{_MEDIA}|emoticons?)[>)]|<사진 읽지 않음>"
    rf"|{_REMOVED}|삭제된 메시지입니다\.|This message was deleted\."
    r"|(?:파일|File): (?:[^\n]{1,255}\.[A-Za-z0-9]{1,8}|[^\s?]{1,255})"
    r"|[0-9A-Za-z_-]{64}\.[A-Za-z0-9]{2,5}"
    r"|(?:보이스톡|페이스톡|Voice Call|Video Call) [0-9]+(?::[0-9]{2}){1,2}"
    r"|샵검색: #[^\n]*|톡게시판 '[^'\n]{1,10}': (?s:.*)"
)
_EMOTICON_BEFORE_TEXT = r"(?:이모티콘|Emoticons?) *\n|\((?:이모티콘|emoticon)\)"
_NOT_TYPED = re.compile(rf"(?:{_PLACEHOLDER})\Z|(?:{_EMOTICON_BEFORE_TEXT})\s*")
_BOTS = {"오픈채팅봇", "방장봇"}


def speech(speaker: str, text: str) -> str:
    """What the person typed. Empty for a placeholder or a bot's message."""
    text = "" if speaker in _BOTS else text.strip()
    return text[opening.end() :] if (opening := _NOT_TYPED.match(text)) else text


def is_removal(line: str) -> bool:
    """It stands for a deleted or hidden message, and can have neither time nor sender in any export."""
    return _REMOVAL.fullmatch(line) is not None


def is_safety_warning(line: str) -> bool:
    """The lines under a join in an open chat. Only their openings are known, and people use those too."""
    return _WARNING.match(line) is not None


def is_unmistakable_notice(line: str) -> bool:
    if "." not in line:
        return False
    return any(pattern.fullmatch(line) for pattern in (_REMOVAL, _MEMBERSHIP, _INVITATION, _NEW_HOST))


def names_a_title(text: str) -> bool:
    """In a message, "사장님이 나갔습니다." is more likely to be said about a boss than to be a notice."""
    return _TITLED.search(text) is not None


def is_split_notice(speaker: str, text: str) -> bool:
    """Whether this could be one notice."""
    if not text.endswith(("습니다.", "chatroom.")) or names_a_title(text):
        return False
    return is_unmistakable_notice(f"{speaker} : {text}")


def subject_of(line: str) -> str | None:
    """Who joined, left or invited, if the line reads like such a notice."""
    if "." not in line:
        return None
    notice = _MEMBERSHIP.fullmatch(line) or _INVITATION.fullmatch(line) or _EVERYDAY.fullmatch(line)
    return notice["who"] if notice else None
