"""Fetches what no event brought: on joining, after an absence, and every hour in case one was lost."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.chats.backfill import Ledger
from bot.events import Joined
from bot.patience import patiently
from bot.platforms.base import Accept
from bot.platforms.slack.api import BOT_IS_OUT, UNINSTALLED, Api, Refused, pages
from bot.platforms.slack.channels import Channels
from bot.platforms.slack.directory import Directory
from bot.platforms.slack.entries import chat_key
from bot.platforms.slack.history import Reading
from bot.platforms.slack.installation import CHANNEL_TYPES, Uninstalled
from storage.chat import native_id

log = logging.getLogger(__name__)

SWEEP_EVERY = 3600
HOLD_EVERYONE_FOR = 20
"""After this, only the channels that are still behind have their timed posts held back."""
CHANNELS_AT_ONCE = 8


@dataclass(slots=True)
class _Wish:
    thorough: bool = False
    joined: Joined | None = None


class Backfill:
    def __init__(
        self, api: Api, ledger: Ledger, directory: Directory, channels: Channels, clock: Callable[[], float]
    ) -> None:
        self._api = api
        self._ledger = ledger
        self._directory = directory
        self._channels = channels
        self._clock = clock
        self._wishes: dict[str, _Wish] = {}
        self._wished = asyncio.Event()
        self._survey_due = asyncio.Event()
        self._surveyed = False
        self._reading: set[str] = set()
        self._behind: dict[str, asyncio.Event] = {}
        self._behind_at: float | None = None
        self._turn = asyncio.Semaphore(CHANNELS_AT_ONCE)

    @property
    def caught_up(self) -> bool:
        if self._behind_at is None:
            return False
        return (self._surveyed and not self._behind) or time.monotonic() - self._behind_at > HOLD_EVERYONE_FOR

    def connected(self, missed: bool) -> None:
        """Called once events flow, so that nothing falls between them and the history."""
        if missed:
            self._behind_at, self._surveyed = time.monotonic(), False
        for channel in self._channels.present:
            self.read(channel, thorough=missed)
        self._survey_due.set()

    def join(self, joined: Joined) -> None:
        self.read(native_id(joined.chat), thorough=True)
        self._wishes[native_id(joined.chat)].joined = joined

    def read(self, channel: str, thorough: bool) -> None:
        if thorough:
            if self.caught_up and not self._behind:
                self._behind_at = time.monotonic()
            self._behind.setdefault(channel, asyncio.Event())
        self._wishes.setdefault(channel, _Wish()).thorough |= thorough
        self._wished.set()

    async def wait_for(self, channel: str, patience: float) -> None:
        if read := self._behind.get(channel):
            with suppress(TimeoutError):
                await asyncio.wait_for(read.wait(), patience)

    async def run(self, accept: Accept, bot: str) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_surveying(accept))
            while await self._wished.wait():
                self._wished.clear()
                for channel in self._wishes.keys() - self._reading:
                    self._reading.add(channel)
                    tasks.create_task(self._grant_wishes(accept, bot, channel))

    async def _keep_surveying(self, accept: Accept) -> None:
        while await self._survey_due.wait():
            self._survey_due.clear()
            try:
                await self._survey()
            except Refused as refused:
                await self._report(accept, refused, "list the bot's channels")
            self._surveyed = not self._survey_due.is_set()
            try:
                await asyncio.wait_for(self._survey_due.wait(), SWEEP_EVERY)
            except TimeoutError:
                self.connected(missed=False)

    async def _survey(self) -> None:
        """Finds the channels to which the bot was invited unawares."""
        asked_at = self._clock()
        listing = pages(self._api.insist, "users.conversations", types=CHANNEL_TYPES, exclude_archived=True)
        async for page in listing:
            for described in page.get("channels") or []:
                channel, creator = described["id"], described.get("creator")
                self._directory.note_channel(channel, described)
                if channel in self._channels.present:
                    continue
                await self._directory.learn([creator] if creator else [], patience=1)
                if self._channels.enter(channel, asked_at):
                    language = self._directory.person(creator).language
                    self.join(Joined(chat_key(channel), asked_at, language=language))

    async def _grant_wishes(self, accept: Accept, bot: str, channel: str) -> None:
        while wish := self._wishes.pop(channel, None):
            if wish.joined:
                await accept([wish.joined])  # The notice comes before anything is stored.
            if wish.thorough:
                await patiently(self._ledger.fall_behind, chat_key(channel))
            async with self._turn:
                read_at = await self._read(accept, bot, channel, wish.thorough)
            await patiently(self._ledger.finish, chat_key(channel), read_at)
        self._reading.discard(channel)
        if read := self._behind.pop(channel, None):
            read.set()

    async def _read(self, accept: Accept, bot: str, channel: str, thorough: bool) -> float | None:
        """Returns the moment up to which the channel is now complete, or None if that failed."""
        if channel not in self._channels.present:
            return None
        held = await patiently(self._ledger.holdings, chat_key(channel), thorough)
        try:
            await Reading(self._api, self._directory, accept, bot, channel, held, thorough).run()
        except Refused as refused:
            if refused.code in BOT_IS_OUT and not self._channels.heard_lately(channel):
                await accept([self._channels.leave(channel)])
            else:
                await self._report(accept, refused, f"read the history of {channel}")
        except Exception:
            log.exception("Could not read the history of %s.", channel)
        else:
            return held.read_at
        return None

    async def _report(self, accept: Accept, refused: Refused, aim: str) -> None:
        if refused.code not in UNINSTALLED:
            log.warning("Could not %s: %s", aim, refused)
        elif removals := self._channels.leave_all():
            log.error("%s", Uninstalled(refused.code))
            await accept(removals)
