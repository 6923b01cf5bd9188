"""Tells the formats apart by their content."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from zoneinfo import ZoneInfo

from bot.exports.chat import Chat
from bot.exports.files import File
from bot.exports.json_fields import load_json
from bot.exports.kakao_csv import CSV_COLUMNS, read_kakao_csv
from bot.exports.kakao_layouts import WINDOWS, Header, header_of, layout_of
from bot.exports.kakao_text import read_kakao_text
from bot.exports.limits import MAX_CHARACTERS
from bot.exports.message_lines import objects_in, read_message_lines
from bot.exports.named_lines import count_named, looks_named, read_named_lines
from bot.exports.problems import Problem
from bot.exports.slack import is_slack_day, read_slack_day
from bot.exports.telegram import is_telegram, read_telegram
from bot.exports.text import lines_of, typed_lines
from summarizer.tables import find_header

# A large open chat can begin with hundreds of joins before anyone speaks.
_HEAD_LINES = 5_000
_JSON_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+["}]|\s*+\[\s*+[\[\]]\s*+(?:\[|$)')
_HTML_START = re.compile(r"\s*+<(?:!doctype|html)", re.IGNORECASE)
_ESCAPED_CHARACTER = len("\\ud83d\\ude00")


def read_file(file: File, later_parts: Sequence[File], timezone: ZoneInfo) -> list[Chat]:
    text = file.text()
    if not text or text.isspace():
        raise Problem("empty", file=file.label)
    if _HTML_START.match(text):
        raise Problem("html", file=file.label)
    if _JSON_START.match(text):
        return _read_json(text, file.label, timezone)
    lines = chain(typed_lines(text, file.label), chain.from_iterable(map(_lines, later_parts)))
    del text  # So that it is freed as soon as its last line is read.
    return [_read_lines(lines, file.label, timezone)]


def continues(first: File, part: File) -> bool:
    """Whether `part` is more of the export that `first` begins. A later export was saved at another time."""
    header = _header(first)
    return header is not None and _header(part) in (header, None)


def _header(file: File) -> Header | None:
    return header_of(list(islice(_lines(file), 10)), None)


def _lines(file: File) -> Iterator[str]:
    return typed_lines(file.text(), file.label)


def _read_lines(lines: Iterator[str], file: str, timezone: ZoneInfo) -> Chat:
    head = list(islice(lines, _HEAD_LINES))
    lines = chain(head, lines)
    layout, first = layout_of(head) or (None, len(head))
    if table := find_header(head[:first], CSV_COLUMNS):
        return read_kakao_csv(lines, table, file, timezone)
    room = header.room if (header := header_of(head, layout)) else None
    if room is not None and layout is None:
        rest = list(lines)
        layout, _ = layout_of(rest) or (WINDOWS, 0)
        lines = iter(rest)
    # Somebody in a `name: text` chat may have quoted a line from KakaoTalk.
    if layout and (
        room or count_named(head[:first]) <= sum(1 for line in head if layout.message.match(line))
    ):
        return read_kakao_text(lines, layout, room, file, timezone)
    if looks_named(head):
        return read_named_lines(lines, file)
    raise Problem("unknown", file=file)


def _read_json(text: str, file: str, timezone: ZoneInfo) -> list[Chat]:
    if _starts_with_message_line(text):
        lines = lines_of(text, file, longest=_ESCAPED_CHARACTER * MAX_CHARACTERS)
        return read_message_lines(objects_in(lines, file), file, timezone)
    document = load_json(text, file)
    if is_telegram(document):
        return read_telegram(document, file, timezone)
    if is_slack_day(document):
        return [read_slack_day(document, file, timezone)]
    objects = document if isinstance(document, list) else [document]
    if objects and isinstance(objects[0], dict) and "speaker" in objects[0]:
        return read_message_lines(enumerate(objects, 1), file, timezone)
    raise Problem("unknown", file=file)


def _starts_with_message_line(text: str) -> bool:
    first = re.match(rf"\s*+(\{{[^\r\n]{{0,{_ESCAPED_CHARACTER * MAX_CHARACTERS}}})", text)
    try:
        return bool(first and json.loads(first[1], strict=False).keys() & {"speaker", "text", "time"})
    except ValueError:
        return False
