"""Telegram's updates as events.

They are read as plain JSON: building the SDK's objects would cost more than storing the message.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from bot.commands.names import command_named
from bot.events import Command, Deleted, Edited, Event, Joined, Moved, Removed, Replied, Said
from bot.telegram_rich import rich_message_text
from summarizer.message import Message

Json = dict[str, Any]

WANTED_UPDATES = ("message", "edited_message", "callback_query", "my_chat_member")
_GROUPS = ("group", "supergroup")
_COMMAND = re.compile(r"/([^\s@/]+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)


def chat_key(chat_id: int | str) -> str:
    return f"telegram:{chat_id}"


def is_in_chat(member: Json) -> bool:
    return member["status"] not in ("left", "kicked") and bool(member.get("is_member", True))


@dataclass(slots=True)
class Translator:
    username: str
    privacy_mode: bool
    clock: Callable[[], float]
    overheard: set[str] = field(default_factory=set)
    """The chats from which an ordinary message came, which proves that privacy mode hides nothing there."""

    def translate(self, update: Json) -> Event | None:
        if message := update.get("message"):
            return self._message(message)
        if message := update.get("edited_message"):
            return self._edit(message)
        if query := update.get("callback_query"):
            return self._press(query)
        if change := update.get("my_chat_member"):
            return self._membership(change)
        return None

    def _message(self, message: Json) -> Event | None:
        chat = message["chat"]
        key = chat_key(chat["id"])
        if "migrate_to_chat_id" in message:
            return Moved(key, chat_key(message["migrate_to_chat_id"]))
        if "migrate_from_chat_id" in message:
            return Moved(chat_key(message["migrate_from_chat_id"]), key)
        if _is_from_bot(message):
            return None
        text = _text(message)
        command = self._command_in(message, text)
        if chat["type"] == "private":
            return self._typed(message, f"file {text}" if "document" in message else command or "help")
        if chat["type"] not in _GROUPS or not text.strip() or command == "":
            return None
        if command:
            return self._typed(message, command)
        if self.privacy_mode and not (text.startswith("/") or "@" in text or "reply_to_message" in message):
            self.overheard.add(key)
        return Said(key, _speech(message, text), chat.get("title", ""), bool(chat.get("is_forum")))

    def _edit(self, message: Json) -> Event | None:
        """An edit never runs a command, since Telegram also sends one when only a reaction changed."""
        text = _text(message)
        if message["chat"]["type"] not in _GROUPS or _is_from_bot(message):
            return None
        key = chat_key(message["chat"]["id"])
        if not text.strip() or self._command_in(message, text) is not None:
            # No talk is left in it, so whatever it said before is withdrawn.
            return Deleted(key, str(message["message_id"]), message["date"])
        return Edited(key, _speech(message, text), message.get("edit_date") or message["date"])

    def _command_in(self, message: Json, text: str) -> str | None:
        """None for talk, such as "/etc/hosts is empty"; empty for another bot's command."""
        found = text.startswith("/") and "forward_origin" not in message and _COMMAND.fullmatch(text.rstrip())
        if not found:
            return None
        word, addressee, rest = found.groups()
        if addressee and addressee.lower() != self.username.lower():
            return ""
        return f"{word} {rest or ''}" if addressee or command_named(word) else None

    def _typed(self, message: Json, text: str) -> Command:
        chat, sender = message["chat"], message.get("from", {})
        user, name = _author(message)
        replied = _replied_to(message)
        mentions = (entity["user"]["id"] for entity in message.get("entities", ()) if "user" in entity)
        return Command(
            chat_key(chat["id"]),
            str(message["message_id"]),
            message["date"],
            user,
            text,
            names=(name,) if "sender_chat" in message else _names(sender),
            language=sender.get("language_code"),
            message_id=str(message["message_id"]),
            thread=_room(message),
            forum=bool(chat.get("is_forum")),
            replied=Replied(str(replied["message_id"]), replied["date"], _author(replied)[0])
            if replied
            else None,
            mentioned_user=next(map(str, mentions), None),
            attachment=message.get("document", {}).get("file_id") if chat["type"] == "private" else None,
            private=chat["type"] == "private",
            # Only admins can write in the group's own name.
            admin=user == str(chat["id"]) if "sender_chat" in message else None,
        )

    def _press(self, query: Json) -> Event | None:
        if not ((post := query.get("message")) and query.get("data")):
            return None
        return Command(
            chat_key(post["chat"]["id"]),
            f"press {query['id']}",
            self.clock(),
            str(query["from"]["id"]),
            query["data"],
            names=_names(query["from"]),
            language=query["from"].get("language_code"),
            thread=_room(post),
            forum=bool(post["chat"].get("is_forum")),
            private=post["chat"]["type"] == "private",
            pressed=str(post["message_id"]),
            via=query["id"],
        )

    def _membership(self, change: Json) -> Event | None:
        if change["chat"]["type"] not in _GROUPS:
            return None
        key, member = chat_key(change["chat"]["id"]), change["new_chat_member"]
        self.overheard.discard(key)
        if not is_in_chat(member):
            return Removed(key, change["date"])
        blind = self.privacy_mode and member["status"] != "administrator"
        return Joined(
            key, change["date"], str(change["from"]["id"]), change["from"].get("language_code"), blind
        )


def _is_from_bot(message: Json) -> bool:
    # Beside `sender_chat`, `from` is a placeholder that is marked as a bot.
    return "sender_chat" not in message and bool(message.get("from", {}).get("is_bot", False))


def _text(message: Json) -> str:
    text: str = message.get("text") or message.get("caption") or ""
    text = text or (rich_message_text(message["rich_message"]) if "rich_message" in message else "")
    # JSON can carry half of a surrogate pair, which nothing else can.
    return text.encode(errors="replace").decode()


def _author(message: Json) -> tuple[str, str]:
    if chat := message.get("sender_chat"):
        return str(chat["id"]), message.get("author_signature") or chat.get("title", "")
    user = message.get("from", {})
    return str(user.get("id", "")), _full_name(user)


def _full_name(user: Json) -> str:
    return f"{user.get('first_name', '')} {user.get('last_name', '')}".strip() or "Deleted Account"


def _names(user: Json) -> tuple[str, ...]:
    handle = user.get("username") and f"@{user['username']}"
    return tuple(dict.fromkeys(name for name in (_full_name(user), user.get("first_name"), handle) if name))


def _room(message: Json) -> str | None:
    # A plain chain of replies has a thread id too.
    return str(message["message_thread_id"]) if message.get("is_topic_message") else None


def _replied_to(message: Json) -> Json | None:
    """In a forum, a message that replies to nobody is given as a reply to the creation of its topic."""
    replied: Json | None = message.get("reply_to_message")
    if replied is None or "forum_topic_created" in replied or str(replied["message_id"]) == _room(message):
        return None
    return replied


def _speech(message: Json, text: str) -> Message:
    user, name = _author(message)
    replied = _replied_to(message)
    return Message(
        str(message["message_id"]),
        datetime.fromtimestamp(message["date"], UTC),
        name,
        text,
        reply_to=str(replied["message_id"]) if replied else None,
        thread=_room(message),
        speaker_id=user,
    )
