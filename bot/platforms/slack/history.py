"""One reading of a channel's history, compared with what is stored."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.chats.backfill import Holdings
from bot.events import Deleted, Edited, Entered, Event, Joined, Said
from bot.platforms.base import Accept
from bot.platforms.payloads import MISSHAPEN, Json
from bot.platforms.slack.api import Api, Refused, pages
from bot.platforms.slack.directory import Directory
from bot.platforms.slack.entries import JOINS, LEAVES, TS, Speech, chat_key, is_tombstone, speech_in
from bot.platforms.slack.wording import mention_in
from storage.chat import DAY
from storage.messages import sent_at
from summarizer.message import Message

LOOK_BACK_MESSAGES = 2000
LOOK_BACK_THREADS = 20
LOOK_BACK_SECONDS = 120
"""What was read before is read again within these bounds, for new replies, edits and deletions."""
LIVELY_FOR = 7 * DAY


@dataclass(slots=True)
class Reading:
    api: Api
    directory: Directory
    accept: Accept
    bot: str
    channel: str
    held: Holdings
    thorough: bool
    """If not, only what is new is read."""
    _stored: dict[str, Message] = field(default_factory=dict)
    _seen: set[str] = field(default_factory=set)
    _reply_counts: dict[str, int] = field(default_factory=dict)
    _read_threads: set[str] = field(default_factory=set)
    _looking_back_since: float | None = None
    _knows_inviter: bool = False

    async def run(self) -> None:
        self._stored = {message.id: message for message in self.held.messages if TS.fullmatch(message.id)}
        reached = await self._read_channel()
        if self.thorough:
            await self._revisit_threads()
            await self._erase_deleted(reached)

    async def _read_channel(self) -> float:
        """Newest first, so that the next summary is soon complete. Returns how far back it came."""
        oldest = self.held.kept_since if self.thorough else self.held.new_since
        reached, looked_back = self.held.read_at, 0
        asked = {"channel": self.channel, "oldest": f"{oldest:.6f}" if oldest else None}
        async for page in pages(self.api.insist, "conversations.history", **asked):
            entries = _dated(page.get("messages"))
            entries, ends = self._since_erasure(entries)
            await self._take(entries)
            for entry in entries:
                ts = entry["ts"]
                reached = min(reached, float(ts))
                looked_back += float(ts) < self.held.new_since
                if entry.get("reply_count") or entry.get("thread_ts") == ts:
                    self._reply_counts[ts] = entry.get("reply_count") or 0
                    if float(entry.get("latest_reply") or "inf") >= self.held.new_since:
                        await self._read_thread(ts)
                elif entry.get("thread_ts") and float(ts) >= self.held.new_since:
                    await self._read_thread(entry["thread_ts"])  # A broadcast, perhaps from an old thread.
            # A free workspace hides its oldest messages.
            if (
                ends
                or page.get("is_limited")
                or looked_back >= LOOK_BACK_MESSAGES
                or (looked_back and self._is_late())
            ):
                return reached
        return oldest

    def _since_erasure(self, entries: list[Json]) -> tuple[list[Json], bool]:
        """What members erased in an earlier stay is no longer known, so that stay is not read again."""
        for at, entry in enumerate(entries):
            left = entry.get("subtype") in LEAVES and entry.get("user") == self.bot
            if left and float(entry["ts"]) < self.held.active_since:
                return entries[:at], True
        return entries, False

    async def _read_thread(self, root: str) -> None:
        if root in self._read_threads:
            return
        self._read_threads.add(root)
        try:
            async for page in pages(self.api.insist, "conversations.replies", channel=self.channel, ts=root):
                await self._take([{"thread_ts": root} | entry for entry in _dated(page.get("messages"))])
        except Refused as refused:
            if refused.code != "thread_not_found":
                raise

    async def _revisit_threads(self) -> None:
        """The channel's history shows neither an edit in a thread, nor a thread that began before it."""
        replies: defaultdict[str, list[float]] = defaultdict(list)
        for message in self._stored.values():
            if message.thread and TS.fullmatch(message.thread):
                replies[message.thread].append(sent_at(message))

        def doubt(root: str) -> tuple[bool, float]:
            differs = root in self._seen and self._reply_counts.get(root, 0) != len(replies[root])
            return differs, max(replies[root], default=float(root))

        doubts = {root: doubt(root) for root in {*replies, *self._reply_counts} - self._read_threads}
        lively = (False, self.held.new_since - LIVELY_FOR)
        for root in sorted(doubts, key=doubts.__getitem__, reverse=True)[:LOOK_BACK_THREADS]:
            if doubts[root] > lively and not self._is_late():
                await self._read_thread(root)

    async def _erase_deleted(self, reached: float) -> None:
        """Erasing cannot be undone, so absence alone is not enough: Slack must say that it is gone."""
        if self._seen.isdisjoint(self._stored):
            return
        for ts, message in self._stored.items():
            is_reply = message.thread not in (None, ts)
            covered = message.thread in self._read_threads if is_reply else float(ts) > reached
            if covered and ts not in self._seen:
                try:
                    await self.api.insist("chat.getPermalink", channel=self.channel, message_ts=ts)
                except Refused as refused:
                    if refused.code == "message_not_found":
                        await self.accept([Deleted(chat_key(self.channel), message.id, float(ts))])

    async def _take(self, entries: Sequence[Json]) -> None:
        chat, events, wanted = chat_key(self.channel), list[Event](), list[Speech]()
        for entry in entries:
            with suppress(*MISSHAPEN):
                events += self._news_in(entry)
                if (speech := speech_in(entry)) and self._wants(speech, edited="edited" in entry):
                    wanted.append(speech)
            self._seen.add(entry["ts"])
        await self.directory.learn({self.channel}.union(*(speech.ids for speech in wanted)))
        title = self.directory.titles.get(self.channel, "")
        for speech in sorted(wanted, key=lambda speech: float(speech.ts)):
            message, stored = speech.message(self.channel, self.directory.names), self._stored.get(speech.ts)
            if stored is None:
                events.append(Said(chat, message, title, past=True, missed=self.held.read_before))
            elif (stored.text, stored.speaker) != (message.text, message.speaker):
                events.append(Edited(chat, replace(message, id=stored.id), self.held.read_at))
        if events:
            await self.accept(events)

    def _news_in(self, entry: Json) -> Iterable[Event]:
        chat, ts = chat_key(self.channel), entry["ts"]
        if is_tombstone(entry) and ts in self._stored:
            yield Deleted(chat, self._stored[ts].id, float(ts))
        elif entry.get("user") == self.bot and entry.get("inviter") and not self._knows_inviter:
            self._knows_inviter = True
            if float(ts) >= self.held.new_since:
                yield Joined(chat, self.held.read_at, entry["inviter"])
        elif entry.get("subtype") in JOINS and float(ts) > max(self.held.new_since, self.held.active_since):
            yield Entered(chat, (entry["user"],))

    def _wants(self, speech: Speech, edited: bool) -> bool:
        if speech.ts in self._seen or speech.user == self.bot or float(speech.ts) < self.held.kept_since:
            return False
        stored = self._stored.get(speech.ts)
        changed = stored is None or edited or stored.speaker == stored.speaker_id
        return changed and mention_in(speech, self.bot).is_talk

    def _is_late(self) -> bool:
        self._looking_back_since = self._looking_back_since or time.monotonic()
        return time.monotonic() - self._looking_back_since > LOOK_BACK_SECONDS


def _dated(entries: Sequence[Json] | None) -> list[Json]:
    return [entry for entry in entries or [] if TS.fullmatch(str(entry.get("ts")))]
