"""The CSV that KakaoTalk for macOS exports."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from zoneinfo import ZoneInfo

from bot.exports.chat import Chat
from bot.exports.kakao_notices import is_anonymous_notice, speech, subject_of
from bot.exports.kakao_text import UNKNOWN_SPEAKER
from bot.exports.problems import Problem
from bot.exports.spreadsheet_times import read_times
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
    rows = dict(_rows(lines, header, file))
    members = {user for _, user, _ in rows.values()}
    spoken: dict[int, tuple[str, str]] = {}
    stray: list[int] = []
    for line, (date, user, text) in rows.items():
        if not user and not (date and text):
            if not is_anonymous_notice(text):
                stray.append(line)
        elif not _is_notice(user, text, members) and (words := speech(user, text)):
            spoken[line] = (user or UNKNOWN_SPEAKER, words)
    dates = {line: date for line, (date, user, _) in rows.items() if date and (user or line in spoken)}
    times = read_times(dates, file, timezone)
    messages = [
        Message(str(number), times.get(line), user, words, chat=room)
        for number, (line, (user, words)) in enumerate(spoken.items(), 1)
    ]
    notes = (Problem("stray_lines", file=file, count=len(stray), line=stray[0]),) if stray else ()
    return Chat(room or "", messages, "kakao", not_speech=len(rows) - len(messages) - len(stray), notes=notes)


def _is_notice(user: str, text: str, members: set[str]) -> bool:
    """Joins and leaves are rows of that member's own. Only a removal can be about another."""
    if not (text.startswith(user) or text.endswith(("내보냈습니다.", "removed from this chatroom."))):
        return False
    subject = subject_of(text)
    return subject == user or (subject in members and not text.startswith(user))


def _rows(lines: Iterable[str], header: Header, file: str) -> Iterator[tuple[int, tuple[str, str, str]]]:
    """Each row that is not blank, with the line on which it starts."""
    date, user, text = (header.names.index(column) for column in _COLUMNS)
    body = (f"{line.rstrip(' ')}\n" for line in islice(lines, header.line, None))
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(header.names) :]):
                raise Problem("csv", file=file, line=line)
            cells += [""] * len(header.names)
            if any(cells) and cells[date].lower() != "date":
                yield line, (cells[date], cells[user], cells[text])
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise Problem("csv", file=file, line=line) from None
