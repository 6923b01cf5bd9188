"""Telegram's messages, users and members.

They are read as plain JSON: building the SDK's objects would cost more than storing the message.
"""

from datetime import UTC, datetime

from bot.events import FORWARDED, Replied
from bot.platforms.payloads import Json, storable
from bot.telegram_rich import rich_message_text
from summarizer.message import Message


def chat_key(chat_id: int | str) -> str:
    return f"telegram:{chat_id}"


def is_in_chat(member: Json) -> bool:
    return member["status"] not in ("left", "kicked") and bool(member.get("is_member", True))


def is_from_bot(message: Json) -> bool:
    # Beside `sender_chat`, `from` is a placeholder that is marked as a bot.
    return "sender_chat" not in message and bool(message.get("from", {}).get("is_bot", False))


def text_of(message: Json) -> str:
    text: str = message.get("text") or message.get("caption") or ""
    return storable(text or rich_message_text(message.get("rich_message")))


def author_of(message: Json) -> tuple[str, str]:
    if chat := message.get("sender_chat"):
        return str(chat["id"]), message.get("author_signature") or chat.get("title", "")
    user = message.get("from", {})
    return str(user.get("id", "")), _full_name(user)


def _full_name(user: Json) -> str:
    return f"{user.get('first_name', '')} {user.get('last_name', '')}".strip() or "Deleted Account"


def names_of(user: Json) -> tuple[str, ...]:
    handle = user.get("username") and f"@{user['username']}"
    return tuple(dict.fromkeys(name for name in (_full_name(user), user.get("first_name"), handle) if name))


def room_of(message: Json) -> str | None:
    # A plain chain of replies has a thread id too.
    return str(message["message_thread_id"]) if message.get("is_topic_message") else None


def replied_to(message: Json) -> Replied | None:
    elsewhere = message.get("external_reply") or {}
    if "message_id" in elsewhere and elsewhere.get("chat", {}).get("id") == message["chat"]["id"]:
        # In another room of the forum. Taken for no reply, it would make /forget erase all of the asker's.
        origin = elsewhere["origin"]
        return Replied(str(elsewhere["message_id"]), origin["date"], _origin_id(origin))
    replied: Json | None = message.get("reply_to_message")
    # In a forum, a message that replies to nobody is given as a reply to the creation of its topic.
    if replied is None or "forum_topic_created" in replied or str(replied["message_id"]) == room_of(message):
        return None
    return Replied(str(replied["message_id"]), replied["date"], author_of(replied)[0])


def speech_in(message: Json, text: str) -> Message:
    user, name = author_of(message)
    origin, replied = message.get("forward_origin"), replied_to(message)
    if origin and _origin_id(origin) != user:
        name = FORWARDED + origin.get("chat", {}).get("title", "")
    return Message(
        str(message["message_id"]),
        datetime.fromtimestamp(message["date"], UTC),
        storable(name),
        text,
        reply_to=replied.id if replied else None,
        thread=room_of(message),
        speaker_id=user,
    )


def _origin_id(origin: Json) -> str | None:
    sender = origin.get("sender_user") or origin.get("sender_chat") or origin.get("chat")
    return str(sender["id"]) if sender else None
