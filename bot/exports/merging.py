"""Several exports of one chat become one chat, in which no message is doubled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.exports.chat import Chat
from summarizer.message import Message

_WITH_OWN_IDS = ("telegram", "slack")


def merged(chats: Sequence[Chat]) -> list[Chat]:
    groups: dict[object, list[Chat]] = {}
    for index, chat in enumerate(chats):
        # A chat that is named only for its file may be any chat.
        identity = chat.id or chat.messages[0].chat or index
        groups.setdefault((chat.source, identity), []).append(chat)
    return _distinctly_named([one for group in groups.values() for one in _joined(group)])


def in_order(messages: Sequence[Message]) -> list[Message]:
    """By time. A message without one stays behind the message that it followed."""
    moment = datetime.min.replace(tzinfo=UTC)
    moments = [moment := message.time or moment for message in messages]
    return [messages[index] for index in sorted(range(len(messages)), key=moments.__getitem__)]


def _joined(exports: list[Chat]) -> list[Chat]:
    if len(exports) == 1:
        return exports
    source = exports[0].source
    if source == "kakao":
        messages = _by_content(exports)
    else:
        by_id = {message.id: message for chat in exports for message in chat.messages}
        clash = any(by_id[message.id] != message for chat in exports for message in chat.messages)
        if clash and source not in _WITH_OWN_IDS:
            return exports
        messages = in_order(list(by_id.values()))
    notes = tuple(note for chat in exports for note in chat.notes)
    return [
        replace(
            exports[0], messages=messages, not_speech=sum(chat.not_speech for chat in exports), notes=notes
        )
    ]


def _by_content(exports: list[Chat]) -> list[Message]:
    """People do say the same thing twice in a minute, so repeats within one export stay."""
    found: dict[object, Message] = {}
    for chat in exports:
        seen: Counter[object] = Counter()
        for message in chat.messages:
            # Only macOS writes the seconds.
            content = (message.time and message.time.replace(second=0), message.speaker, message.text)
            seen[content] += 1
            found.setdefault((content, seen[content]), message)
    return [replace(message, id=str(number)) for number, message in enumerate(in_order([*found.values()]), 1)]


def _distinctly_named(chats: list[Chat]) -> list[Chat]:
    """Among several, each message names its chat, so that message lines can be told apart again."""
    if len(chats) == 1:
        return chats
    named: dict[str, Chat] = {}
    uses: Counter[str] = Counter()
    for chat in chats:
        name = chat.name
        while name in named:
            uses[chat.name] += 1
            name = f"{chat.name} ({uses[chat.name] + 1})"
        messages = [
            message if message.chat == name else replace(message, chat=name) for message in chat.messages
        ]
        named[name] = replace(chat, name=name, messages=messages)
    return list(named.values())
