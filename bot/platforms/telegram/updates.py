"""Telegram's updates as events."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from bot.commands.names import TYPED_COMMAND, command_named
from bot.events import Command, Deleted, Edited, Entered, Event, Joined, Moved, Removed, Said
from bot.platforms.payloads import Json
from bot.platforms.telegram.entries import (
    author_of,
    chat_key,
    is_from_bot,
    is_in_chat,
    names_of,
    replied_to,
    room_of,
    speech_in,
    text_of,
)

WANTED_UPDATES = ("message", "edited_message", "callback_query", "my_chat_member", "chat_member")
_GROUPS = ("group", "supergroup")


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
        # A large group shows no join messages, and this comes instead, to a bot that is an admin.
        if (change := update.get("chat_member")) and not is_in_chat(change["old_chat_member"]):
            member = change["new_chat_member"]
            return _entered(change["chat"], [member["user"]] if is_in_chat(member) else [])
        return None

    def _message(self, message: Json) -> Event | None:
        chat = message["chat"]
        key = chat_key(chat["id"])
        if "migrate_to_chat_id" in message:
            return Moved(key, chat_key(message["migrate_to_chat_id"]))
        if "migrate_from_chat_id" in message:
            return Moved(chat_key(message["migrate_from_chat_id"]), key)
        if "new_chat_members" in message:
            return _entered(chat, message["new_chat_members"])
        if not self._is_by_member(message):
            return None
        text = text_of(message)
        command = self._command_in(message, text)
        if chat["type"] == "private":
            return self._typed(message, f"file {text}" if "document" in message else command or "help")
        if chat["type"] not in _GROUPS or not text.strip() or command == "":
            return None
        if command:
            return self._typed(message, command)
        if self.privacy_mode and not (text.startswith("/") or "@" in text or "reply_to_message" in message):
            self.overheard.add(key)
        return Said(key, speech_in(message, text), chat.get("title", ""), bool(chat.get("is_forum")))

    def _edit(self, message: Json) -> Event | None:
        """An edit never runs a command, since Telegram also sends one when only a reaction changed."""
        text = text_of(message)
        if message["chat"]["type"] not in _GROUPS or not self._is_by_member(message):
            return None
        key = chat_key(message["chat"]["id"])
        if not text.strip() or self._command_in(message, text) is not None:
            # No talk is left in it, so whatever it said before is withdrawn.
            return Deleted(key, str(message["message_id"]), message["date"])
        return Edited(key, speech_in(message, text), message.get("edit_date") or message["date"])

    def _is_by_member(self, message: Json) -> bool:
        """A summary that is forwarded back would bring in words that their authors may since have erased."""
        first_sender = message.get("forward_origin", {}).get("sender_user", {})
        return not is_from_bot(message) and first_sender.get("username") != self.username

    def _command_in(self, message: Json, text: str) -> str | None:
        """None for talk, such as "/etc/hosts is empty"; empty for another bot's command."""
        found = "forward_origin" not in message and TYPED_COMMAND.fullmatch(text)
        if not found:
            return None
        word, addressee, rest = found.groups()
        if addressee and addressee.lower() != self.username.lower():
            return ""
        return f"{word} {(rest or '').rstrip()}" if addressee or command_named(word) else None

    def _typed(self, message: Json, text: str) -> Command:
        chat, sender = message["chat"], message.get("from", {})
        user, name = author_of(message)
        mentions = (entity["user"]["id"] for entity in message.get("entities", ()) if "user" in entity)
        return Command(
            chat_key(chat["id"]),
            str(message["message_id"]),
            message["date"],
            user,
            text,
            names=(name,) if "sender_chat" in message else names_of(sender),
            language=sender.get("language_code"),
            message_id=str(message["message_id"]),
            thread=room_of(message),
            forum=bool(chat.get("is_forum")),
            replied=replied_to(message),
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
            names=names_of(query["from"]),
            language=query["from"].get("language_code"),
            thread=room_of(post),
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
        adder, title = change["from"], change["chat"].get("title", "")
        return Joined(key, change["date"], str(adder["id"]), adder.get("language_code"), blind, title)


def _entered(chat: Json, users: Iterable[Json]) -> Entered | None:
    people = tuple(str(user["id"]) for user in users if not user.get("is_bot"))
    return Entered(chat_key(chat["id"]), people) if people and chat["type"] in _GROUPS else None
