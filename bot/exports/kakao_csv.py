"""The CSV that KakaoTalk for macOS exports."""

import re
from collections.abc import Container, Iterable, Iterator
from zoneinfo import ZoneInfo

from bot.exports.chat import Chat
from bot.exports.kakao_notices import (
    UNKNOWN_SPEAKER,
    is_safety_warning,
    is_unmistakable_notice,
    names_a_title,
    speech,
    subject_of,
)
from bot.exports.problems import Problem, stray_lines
from bot.exports.spreadsheet_times import TimeColumn
from summarizer.message import Message
from summarizer.tables import BadRow, Header, rows_under

CSV_COLUMNS = ("date", "user", "message")

_FILE_NAME = re.compile(r"KakaoTalk_Chat_(.+)_[0-9]{4}(?:-[0-9]{2}){5}.{0,20}")
_ABOUT_ANOTHER = ("내보냈습니다.", "removed from this chatroom.", "변경되었습니다.")


def read_kakao_csv(lines: Iterable[str], header: Header, file: str, timezone: ZoneInfo) -> Chat:
    room = named[1] if (named := _FILE_NAME.fullmatch(file.rpartition("/")[2])) else None
    column = TimeColumn(file, timezone)
    names: dict[str, str] = {}
    speakers: list[str] = []
    texts: list[str] = []
    stray: list[int] = []
    notices = 0
    for line, date, user, text in _rows(lines, header, file):
        notice = _is_notice(user, text, names)
        if user or (date and text and not notice):
            column.add(date, line)
            speakers.append(names.setdefault(user, user or UNKNOWN_SPEAKER))
            texts.append("" if notice else speech(user, text))
        elif notice:
            notices += 1
        else:
            stray.append(line)
    messages: list[Message] = []
    for time, speaker, text in zip(column.times(), speakers, texts, strict=True):
        if text:
            messages.append(Message(str(len(messages) + 1), time, speaker, text, None, None, room))
    not_speech = notices + len(texts) - len(messages)
    return Chat(room or "", messages, "kakao", not_speech=not_speech, notes=stray_lines(file, stray))


def _is_notice(user: str, text: str, members: Container[str]) -> bool:
    """Joins and leaves are rows of that member's own. Only a removal or a new host can be another."""
    if not user:
        return is_unmistakable_notice(text) or is_safety_warning(text)
    if text.startswith(user) and subject_of(text) == user:
        return True
    if not text.endswith(_ABOUT_ANOTHER) or not is_unmistakable_notice(text):
        return False
    return subject_of(text) in members or not names_a_title(text)


def _rows(lines: Iterable[str], header: Header, file: str) -> Iterator[tuple[int, str, str, str]]:
    date, user, text = (header.names.index(column) for column in CSV_COLUMNS)
    try:
        for line, cells in rows_under(header, (f"{line}\n" for line in lines)):
            if cells[date].lower() != "date":  # The header comes again where files were joined.
                yield line, cells[date], cells[user], cells[text]
    except BadRow as row:
        raise Problem("csv", file=file, line=row.line) from None
