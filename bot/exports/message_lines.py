"""yoyak's own format: one JSON object a line."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from bot.exports.chat import Chat
from bot.exports.json_fields import BadField, IsoTime, Text, checked, load_json, with_offset
from bot.exports.problems import Problem
from bot.exports.text import printable
from summarizer.message import Message


class _Line(BaseModel):
    speaker: Text
    text: Text
    id: Text | None = None
    time: IsoTime | None = None
    reply_to: Text | None = None
    thread: Text | None = None
    chat: Text | None = None


def objects_in(lines: Iterable[str], file: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, load_json(line, file, number)


def read_message_lines(objects: Iterable[tuple[int, object]], file: str, timezone: ZoneInfo) -> list[Chat]:
    chats: dict[str | None, list[Message]] = {}
    by_id: dict[tuple[str | None, str], Message] = {}
    for number, value in objects:
        try:
            line = checked(_Line, value)
        except BadField as field:
            raise Problem("line_field", file=file, line=number, field=field) from None
        time = with_offset(line.time, timezone) if line.time else None
        message = Message(line.id or "", time, line.speaker, line.text, line.reply_to, line.thread, line.chat)
        earlier = by_id.setdefault((line.chat, line.id), message) if line.id else message
        if earlier is message:
            chats.setdefault(line.chat, []).append(message)
        elif earlier != message:
            raise Problem("same_id", file=file, line=number, id=printable(message.id[:40]))
    return [_chat(name, messages) for name, messages in chats.items()]


def _chat(name: str | None, messages: list[Message]) -> Chat:
    taken = {message.id for message in messages}
    free = (number for number in map(str, count(1)) if number not in taken)
    spoken = [
        message if message.id else replace(message, id=next(free))
        for message in messages
        if message.text.strip()
    ]
    return Chat(name or "", spoken, "lines", not_speech=len(messages) - len(spoken))
