"""The Events API's payloads as the bot's events."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.events import Command, Deleted, Edited, Entered, Event, Joined, Moved, Said
from bot.platforms.payloads import Json
from bot.platforms.slack.entries import JOINS, LEAVES, Speech, chat_key, is_direct, is_tombstone, speech_in
from bot.platforms.slack.wording import mention_in
from bot.platforms.slack.workspace import Workspace

_GONE = ("channel_left", "group_left", "channel_deleted", "group_deleted")
_FROM_WITHIN = ("message", "app_mention", "member_joined_channel", "member_left_channel", "reaction_added")
"""Others, such as a renaming, also come from public channels that the bot is not in."""


@dataclass(frozen=True, slots=True)
class Translator:
    workspace: Workspace
    rename_later: Callable[[str, Speech, float], None]
    """For a message that had to be stored with ids in place of names."""

    async def translate(self, payload: Json) -> list[Event]:
        workspace, event = self.workspace, payload["event"]
        kind, identity = event.get("type"), workspace.identity
        if kind == "app_uninstalled" or (kind == "tokens_revoked" and identity.user in _revoked_bots(event)):
            ours = identity.team is None or payload.get("team_id") in (None, identity.team)
            return list(workspace.channels.leave_all()) if ours else []
        if kind == "channel_id_changed":
            old, new = event["old_channel_id"], event["new_channel_id"]
            return [Moved(chat_key(old), chat_key(new))] if workspace.channels.move(old, new) else []
        channel = event.get("channel") or (event.get("item") or {}).get("channel")
        if kind not in (*_GONE, *_FROM_WITHIN) or not isinstance(channel, str):
            return []
        if is_direct(channel) or event.get("channel_type") in ("im", "mpim", "app_home"):
            return []
        time = self._time(payload)
        about_the_bot = event.get("user") == identity.user and (event.get("subtype") or kind)
        if kind in _GONE or about_the_bot in LEAVES:
            return [workspace.leave(channel, time)]
        events: list[Event] = []
        if workspace.channels.hear(channel, time) or about_the_bot in JOINS:
            inviter = (event.get("inviter") or None) if about_the_bot in JOINS else None
            joined = Joined(chat_key(channel), time, inviter)
            events.append(await workspace.join(joined, inviter or event.get("user")))
        if (event.get("subtype") or kind) in JOINS and not about_the_bot:
            events.append(Entered(chat_key(channel), (event["user"],)))
        elif kind in ("message", "app_mention"):
            events += await self._message(channel, event, time)
        return events

    def _time(self, payload: Json) -> float:
        now = self.workspace.clock()
        if exact := payload["event"].get("event_ts") or payload["event"].get("ts"):
            return float(exact)
        # In whole seconds, so it may seem to come before something that it followed.
        return min(float(payload.get("event_time") or now) + 1, now)

    async def _message(self, channel: str, event: Json, time: float) -> list[Event]:
        if event.get("subtype") == "message_deleted":
            return [_deleted(channel, event.get("deleted_ts") or event["previous_message"]["ts"])]
        if event.get("subtype") == "message_changed":
            return await self._change(channel, event["message"], event.get("previous_message") or {}, time)
        speech = speech_in(event)
        if speech is None or speech.user == self.workspace.identity.user:
            return []
        mention, events = mention_in(speech, self.workspace.identity.user), []
        # By its ts, a mention is one command even when it comes both as `message` and as `app_mention`.
        if mention.command and not event.get("edited"):
            command = Command(chat_key(channel), speech.ts, float(speech.ts), speech.user, mention.command)
            asked = replace(command, message_id=speech.ts, thread=speech.thread)
            events.append(await self.workspace.complete(asked))
        if mention.is_talk:
            return [*events, await self._said(channel, speech, float(speech.ts))]
        return [*events]

    async def _change(self, channel: str, entry: Json, before: Json, time: float) -> list[Event]:
        entry = {
            "ts": before.get("ts"),
            "thread_ts": before.get("thread_ts"),
            "user": before.get("user"),
        } | entry
        if is_tombstone(entry) or (
            before.get("text") and entry.get("text") == "" and not entry.get("bot_id")
        ):
            return [_deleted(channel, entry["ts"])]
        speech = speech_in(entry)
        # A link's preview, or a new reply, also counts as a change.
        if speech is None or entry.get("text") == before.get("text"):
            return []
        if not mention_in(speech, self.workspace.identity.user).is_talk:
            return [_deleted(channel, speech.ts)]
        return [Edited(chat_key(channel), (await self._said(channel, speech, time)).message, time)]

    async def _said(self, channel: str, speech: Speech, written_at: float) -> Said:
        directory = self.workspace.directory
        ids = speech.ids
        if not (await self.workspace.learn({channel, *ids}) or await directory.learn(ids, patience=0)):
            self.rename_later(channel, speech, written_at)
        message = speech.message(channel, directory.names)
        return Said(chat_key(channel), message, directory.titles.get(channel, ""))


def _deleted(channel: str, ts: str) -> Deleted:
    return Deleted(chat_key(channel), ts, float(ts))


def _revoked_bots(event: Json) -> list[str]:
    return list((event.get("tokens") or {}).get("bot") or [])
