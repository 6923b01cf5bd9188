"""Telegram Desktop's `result.json`, of one chat or of a whole account."""

import re
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from bot.exports.chat import Chat
from bot.exports.json_fields import Epoch, IsoTime, Text, entries, with_offset
from bot.exports.text import clean
from bot.telegram_rich import inline_text, rich_message_text
from summarizer.message import Message

_DELETED = "Deleted Account"
_PEER = re.compile(r"(user|chat|channel)?([0-9]{1,20})")
_CHANNEL_OFFSET = 10**12


class _Entry(BaseModel):
    id: Text
    type: str = "message"
    action: str | None = None
    date: IsoTime | None = None
    date_unixtime: Epoch | None = None
    sender: Text | None = Field(default=None, alias="from")
    from_id: Text | None = None
    text: Any = None
    text_entities: Any = None
    rich_message: Any = None
    reply_to_message_id: Text | None = None
    reply_to_peer_id: Any = None


class _Chat(BaseModel):
    messages: list[Any] = []
    name: Text | None = None
    type: str = ""
    id: Text | None = None


def is_telegram(document: object) -> bool:
    return isinstance(document, dict) and bool(_chats_in(document))


def read_telegram(document: dict[str, Any], file: str, timezone: ZoneInfo) -> list[Chat]:
    return [_read_chat(chat, file, timezone) for chat in entries(_Chat, _chats_in(document), file)]


def _chats_in(document: dict[str, Any]) -> list[Any]:
    if isinstance(document.get("messages"), list):
        return [document]
    sections = [document.get("chats"), document.get("left_chats")]
    lists = [section.get("list") for section in sections if isinstance(section, dict)]
    return [chat for chats in lists if isinstance(chats, list) for chat in chats]


def _read_chat(chat: _Chat, file: str, timezone: ZoneInfo) -> Chat:
    name = chat.name or ("Saved Messages" if chat.type == "saved_messages" else _DELETED)
    # A private chat has the id of the other side. An export marks no other bot as one.
    bot = chat.id if chat.type == "bot_chat" else None
    threads: dict[str, str] = {}
    messages: dict[str, Message] = {}
    for entry in entries(_Entry, chat.messages, file):
        parent = None if entry.reply_to_peer_id else entry.reply_to_message_id
        thread = entry.id if entry.action == "topic_created" else threads.get(parent or "")
        if thread:
            threads[entry.id] = thread
        speaker_id = _live_id(entry.from_id)
        text = inline_text(entry.text or entry.text_entities) or rich_message_text(entry.rich_message)
        if entry.type != "service" and text.strip() and (bot is None or speaker_id != bot):
            messages[entry.id] = Message(
                id=entry.id,
                time=_time(entry, timezone),
                speaker=entry.sender or _DELETED,
                text=clean(text).strip(),
                # Every message in a forum topic "replies" to the topic's creation.
                reply_to=None if parent == thread else parent,
                thread=thread,
                chat=name,
                speaker_id=speaker_id,
            )
    kind = (
        "channel" if chat.type.endswith(("supergroup", "channel")) else "chat" if "group" in chat.type else ""
    )
    chat_id = _live_id(f"{kind}{chat.id}") if chat.id else None
    return Chat(name, list(messages.values()), "telegram", chat_id, len(chat.messages) - len(messages))


def _time(entry: _Entry, timezone: ZoneInfo) -> datetime | None:
    if entry.date_unixtime is not None:
        return datetime.fromtimestamp(entry.date_unixtime, timezone)
    return with_offset(entry.date, timezone) if entry.date else None


def _live_id(peer: str | None) -> str | None:
    """The Bot API's number for a user, a basic group or a channel."""
    match = _PEER.fullmatch(peer or "")
    if not match:
        return None
    kind, number = match[1], int(match[2])
    return str(-_CHANNEL_OFFSET - number if kind == "channel" else -number if kind == "chat" else number)
