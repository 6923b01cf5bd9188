"""With Redis, one process at a time is on duty for a platform: it polls, empties the buffer, and posts.

One reader keeps each chat's events in order, and one poster keeps within the flood limits. The others
stand by, and meanwhile take what the platform pushes to them, and write summaries.
"""

import asyncio
import logging
import math
import secrets
import time
from contextlib import suppress

from bot.chats.inbox import STALL_SECONDS, Inbox
from bot.chats.wire import from_line
from bot.events import Event
from bot.patience import patiently
from bot.platforms.base import Platform
from bot.tasks import until_one_ends
from storage.buffer import Buffer, Entry
from storage.errors import StoreUnavailable, Superseded
from storage.store import Store, Turn

log = logging.getLogger(__name__)

LEASE_SECONDS = 5
RENEW_EVERY = 1
ASK_EVERY = 0.5
ENTRIES_AT_ONCE = 20
IDLE_WAIT = 0.5
LAST_ENTRIES_SECONDS = 5


class Duty:
    def __init__(self, platform: Platform, buffer: Buffer, store: Store, inbox: Inbox) -> None:
        self._platform = platform
        self._buffer = buffer
        self._store = store
        self._inbox = inbox
        self._holder = secrets.token_hex()
        self._held_until = -math.inf
        self._drained_to = -math.inf
        self._caught_up_at = math.inf

    @property
    def held(self) -> bool:
        return time.monotonic() < self._held_until

    def is_drained(self) -> bool:
        """The platform's backlog, and all that was buffered until a moment ago, is in the store."""
        now = time.monotonic()
        self._caught_up_at = min(self._caught_up_at, now) if self._platform.caught_up else math.inf
        return self._drained_to > max(self._caught_up_at, now - STALL_SECONDS)

    async def run(self) -> None:
        name = self._platform.name
        while True:
            if not await self._hold():
                log.info("Another process is on duty for %s, so this one stands by.", name)
                while not await self._hold():  # noqa: ASYNC110
                    await asyncio.sleep(ASK_EVERY)
            log.info("On duty for %s.", name)
            listening = [self._platform.listen(self._inbox.accept)] if self._platform.listens_alone else []
            await until_one_ends(self._keep_holding(), self._consume(), *listening)
            self._held_until, self._caught_up_at = -math.inf, math.inf
            log.warning("No longer on duty for %s.", name)

    async def hand_over(self) -> None:
        """Leaves the buffer empty if it can, and spares the next process the wait for the lease."""
        if not self.held:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_ENTRIES_SECONDS):
                await until_one_ends(self._keep_holding(), self._consume(until_empty=True))
        with suppress(StoreUnavailable):
            await asyncio.to_thread(self._buffer.release, self._holder)

    async def _hold(self) -> bool:
        def ask() -> float:
            # Counted from before the question, so that it ends here no later than it does in Redis.
            until = time.monotonic() + LEASE_SECONDS
            return until if self._buffer.hold(self._holder, LEASE_SECONDS) else -math.inf

        self._held_until = await patiently(ask)
        return self.held

    async def _keep_holding(self) -> None:
        with suppress(TimeoutError):
            while self.held:
                async with asyncio.timeout(self._held_until - time.monotonic()):
                    await asyncio.sleep(RENEW_EVERY)
                    await self._hold()

    async def _consume(self, until_empty: bool = False) -> None:
        turn = Turn(self._platform.name)
        await patiently(self._begin, turn)
        with suppress(Superseded):
            while True:
                asked_at = time.monotonic()
                if entries := await patiently(self._buffer.take, ENTRIES_AT_ONCE):
                    await self._apply(entries, turn)
                    await patiently(self._buffer.acknowledge, entries)
                elif until_empty:
                    return
                if len(entries) < ENTRIES_AT_ONCE:
                    self._drained_to = asked_at
                if not entries:
                    await patiently(self._buffer.wait, IDLE_WAIT)

    def _begin(self, turn: Turn) -> None:
        with self._store.writing() as store:
            store.begin_turn(turn)

    async def _apply(self, entries: list[Entry], turn: Turn) -> None:
        events: list[Event] = []
        for entry in entries:
            for line in entry.content.split(b"\n") if entry.opened else [entry.content]:
                if entry.opened and (event := from_line(line)):
                    events.append(event)
                else:
                    await self._inbox.set_aside(line)
        await self._inbox.apply(events, turn)
