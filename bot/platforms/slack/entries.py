"""One of Slack's message objects, as it comes in an event or in a channel's history."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.platforms.payloads import Json, storable
from bot.slack_markup import referenced_ids, to_text
from summarizer.message import Message

TS = re.compile(r"[0-9]{1,10}\.[0-9]{1,9}")
JOINS = ("member_joined_channel", "channel_join", "group_join")
LEAVES = ("member_left_channel", "channel_leave", "group_leave")

_SLACKBOT = "USLACKBOT"
_SPEECH = (None, "thread_broadcast", "me_message", "file_share", "file_comment")


def chat_key(channel: str) -> str:
    return f"slack:{channel}"


def is_direct(channel: str) -> bool:
    return channel.startswith("D")


@dataclass(frozen=True, slots=True)
class Speech:
    """What a person wrote, before its ids have become names."""

    ts: str
    user: str
    markup: str
    thread: str | None

    @property
    def ids(self) -> set[str]:
        return {self.user, *referenced_ids(self.markup)}

    def message(self, channel: str, names: Mapping[str, str]) -> Message:
        text = storable(to_text(self.markup, names).strip())
        time = datetime.fromtimestamp(float(self.ts), UTC)
        speaker = names.get(self.user, self.user)
        return Message(self.ts, time, speaker, text, thread=self.thread, chat=channel, speaker_id=self.user)


def speech_in(entry: Json) -> Speech | None:
    """None for a bot, a notice, and a file without a comment."""
    comment = entry.get("comment") or {}
    user, markup = comment.get("user") or entry.get("user"), comment.get("comment") or entry.get("text") or ""
    ts, thread = entry["ts"], entry.get("thread_ts")
    if entry.get("subtype") not in _SPEECH or entry.get("bot_id") or user in (None, _SLACKBOT):
        return None
    if not (isinstance(user, str) and TS.fullmatch(ts) and TS.fullmatch(thread or ts)):
        raise ValueError
    # A first message gains its thread_ts only with the first reply, so it is left out for all alike.
    return Speech(ts, user, markup, None if thread == ts else thread) if markup.strip() else None


def is_tombstone(entry: Json) -> bool:
    """What stays of a deleted message that has replies."""
    placeholder = entry.get("text") == "This message was deleted." and entry.get("user") in (None, _SLACKBOT)
    return entry.get("subtype") == "tombstone" or placeholder
