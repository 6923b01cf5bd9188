"""The CSV that KakaoTalk for macOS exports."""

import csv
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from zoneinfo import ZoneInfo

from bot.exports.chat import Chat
from bot.exports.kakao_notices import UNKNOWN_SPEAKER, is_anonymous_notice, speech, subject_of
from bot.exports.problems import Problem, stray_lines
from bot.exports.spreadsheet_times import TimeColumn
from summarizer.message import Message

_COLUMNS = ("date", "user", "message")
_FILE_NAME = re.compile(r"KakaoTalk_Chat_(.+)_[0-9]{4}(?:-[0-9]{2}){5}.{0,20}")


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    delimiter: str
    names: list[str]


def find_header(head: Sequence[str]) -> Header | None:
    """A spreadsheet may have changed the delimiter, and a person may have put a title above."""
    for number, line in enumerate(head[:20], 1):
        for delimiter in ",;\t|":
            names = [name.strip().strip('"').strip().lower() for name in line.split(delimiter)]
            if all(column in names for column in _COLUMNS):
                return Header(number, delimiter, names)
    return None


def read_kakao_csv(lines: Iterable[str], header: Header, file: str, timezone: ZoneInfo) -> Chat:
    room = named[1] if (named := _FILE_NAME.fullmatch(file.rpartition("/")[2])) else None
    column = TimeColumn(file, timezone)
    members: dict[str, str] = {}
    turns: list[tuple[str, str] | None] = []
    stray: list[int] = []
    notices = 0
    for line, date, user, text in _rows(lines, header, file):
        if user or (date and text and not is_anonymous_notice(text)):
            column.add(date, line)
            speaker = members.setdefault(user, user or UNKNOWN_SPEAKER)
            words = "" if _is_notice(user, text, members) else speech(user, text)
            turns.append((speaker, words) if words else None)
        elif is_anonymous_notice(text):
            notices += 1
        else:
            stray.append(line)
    spoken = ((time, turn) for time, turn in zip(column.times(), turns, strict=True) if turn)
    messages = [Message(str(number), time, *turn, chat=room) for number, (time, turn) in enumerate(spoken, 1)]
    not_speech = notices + len(turns) - len(messages)
    return Chat(room or "", messages, "kakao", not_speech=not_speech, notes=stray_lines(file, stray))


def _is_notice(user: str, text: str, members: Container[str]) -> bool:
    """Joins and leaves are rows of that member's own. Only a removal can be about another."""
    if text.startswith(user):
        return subject_of(text) == user
    return text.endswith(("내보냈습니다.", "removed from this chatroom.")) and subject_of(text) in members


def _rows(lines: Iterable[str], header: Header, file: str) -> Iterator[tuple[int, str, str, str]]:
    """Each row that is not blank, with the line on which it starts."""
    date, user, text = (header.names.index(column) for column in _COLUMNS)
    body = (f"{line}\n" for line in islice(lines, header.line, None))
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header.names) :]):
                raise Problem("csv", file=file, line=line)
            cells += [""] * len(header.names)
            if any(cells) and cells[date].lower() != "date":
                yield line, cells[date], cells[user], cells[text]
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise Problem("csv", file=file, line=line) from None
