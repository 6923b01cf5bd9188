"""The running bot: wires the inbox, the schedule, the job engine and the couriers together."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.chats.duty import Duty
from bot.chats.inbox import Inbox
from bot.chats.ingest import Ingest
from bot.chats.rules import rules_from
from bot.commands.files import FileDesk
from bot.jobs.author import Author
from bot.jobs.courier import Courier
from bot.jobs.engine import Dispatcher, Workshop, open_lanes
from bot.jobs.gaps import note_presence
from bot.jobs.scheduler import Scheduler
from bot.patience import patiently
from bot.platforms.base import Platform
from bot.settings import Settings
from bot.stores import open_redis
from bot.tasks import until_one_ends
from storage.buffer import Buffer
from storage.jobs import Lane, Stage
from storage.store import Store
from summarizer.pipeline import Summarizer

TICK = 0.25
EAGER_TICK = 0.04
"""While a person waits for a summary that another process may be writing."""
NOTE_PRESENCE_EVERY = 60
TIDY_EVERY = 60
LAST_POSTS_SECONDS = 10
JOBS_IN_VIEW = 200

Due = list[tuple[int, str, Lane]]


class Service:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        summarizer: Summarizer,
        platforms: Sequence[Platform],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.redis = open_redis(settings, store)
        rules = rules_from(settings)
        self._store = store
        self._clock = clock
        self._platforms = {platform.name: platform for platform in platforms}
        self._work_waits = asyncio.Event()
        self._author = Author(store, summarizer, rules, clock, settings.deadline)
        self._scheduler = Scheduler(store, rules, clock, prepares=settings.engine.uses_models)
        files = FileDesk(summarizer, rules, settings.deadline)
        self._writes = settings.embedded_worker or not self.redis
        self._buffers = {
            name: Buffer(self.redis, store.cipher, name) for name in self._platforms if self.redis
        }
        self.inbox = Inbox(
            Ingest(store, rules, clock), self._platforms, files.summarize, self._work_waits.set, self._buffers
        )
        self._duties = {
            name: Duty(self._platforms[name], buffer, store, self.inbox)
            for name, buffer in self._buffers.items()
        }
        self._couriers = {
            name: Courier(store, platform, rules[name], self.inbox.accept, clock)
            for name, platform in self._platforms.items()
        }

    async def run(self) -> None:
        """Until it is cancelled, or a platform has no more to say."""
        await patiently(self._note_presence)
        async with open_lanes(self.redis) as lanes:
            parts = [self._keep_time(), self._keep_tidy(), *(duty.run() for duty in self._duties.values())]
            for platform in self._platforms.values():
                if not (self.redis and platform.listens_alone):
                    parts.append(platform.listen(self.inbox.accept))
            if self._writes:
                parts.append(Workshop(lanes, self._author, self._work_waits.set).run())
            try:
                await until_one_ends(*parts, self._hand_out_jobs(Dispatcher(lanes)))
            finally:
                await self._wind_down()

    def backlogs(self) -> dict[str, tuple[int, float]]:
        """By platform: the entries that wait in Redis, and the age of the oldest uncommitted event."""
        buffered = {name: buffer.backlog() for name, buffer in self._buffers.items()}
        backlogs = dict.fromkeys(self._platforms, (0, 0.0)) | buffered
        return {name: (entries, max(age, self.inbox.lag)) for name, (entries, age) in backlogs.items()}

    async def settle(self) -> None:
        """Returns when every post that is due has gone out."""
        while any(entries for entries, _ in (await patiently(self.backlogs)).values()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await self.inbox.settle()
        # Looked at in the order in which a post passes through, so that none slips by.
        while await patiently(self._owes_posts) or any(c.sending for c in self._couriers.values()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    def _owes_posts(self) -> bool:
        with self._store.reading() as store:
            if store.chats.keys_to_wake(list(self._platforms), self._clock(), limit=1):
                return True
        to_write, to_post = self._due_jobs(list(self._platforms))
        return any(lane is not Lane.AHEAD for _, _, lane in to_write) or any(to_post.values())

    async def _hand_out_jobs(self, dispatcher: Dispatcher) -> None:
        while True:
            self._work_waits.clear()
            to_write, to_post = await patiently(lambda: self._due_jobs(self._on_duty()))
            for name, due in to_post.items():
                self._couriers[name].take(due, self._work_waits.set)
            await dispatcher.offer(to_write)
            # Time passing, and other processes, also make jobs due.
            eager = self.redis and any(lane is Lane.REQUEST for _, _, lane in to_write)
            with suppress(TimeoutError):
                async with asyncio.timeout(EAGER_TICK if eager else TICK):
                    await self._work_waits.wait()

    def _due_jobs(self, platforms: list[str]) -> tuple[Due, dict[str, Due]]:
        now = self._clock()
        with self._store.reading() as store:
            to_write = store.jobs.due(Stage.WRITE, platforms, now, JOBS_IN_VIEW) if platforms else []
            return to_write, {
                name: store.jobs.due(Stage.POST, [name], now, JOBS_IN_VIEW) for name in platforms
            }

    def _on_duty(self) -> list[str]:
        return [name for name in self._platforms if not self.redis or self._duties[name].held]

    def _up_to_date(self) -> list[str]:
        """Those with no backlog, at the platform or on its way, so that a timed post misses nothing."""
        return [
            name
            for name in self._on_duty()
            if (self._duties[name].is_drained() if self.redis else self._platforms[name].caught_up)
            and self.inbox.flowing
        ]

    async def _keep_time(self) -> None:
        noted_at, noted = self._clock(), list[str]()
        while True:
            present = [name for name, platform in self._platforms.items() if platform.caught_up]
            if present != noted or self._clock() - noted_at > NOTE_PRESENCE_EVERY:
                noted_at, noted = self._clock(), present
                await patiently(self._note_presence)
            # Asked anew on each try: a store that comes back has a backlog to take first.
            if woke := await patiently(lambda: self._scheduler.wake_chats(self._up_to_date())):
                self._work_waits.set()
            if not (await patiently(self._scheduler.purge_chats) or woke):
                await asyncio.sleep(TICK)

    def _note_presence(self) -> None:
        with self._store.writing() as store:
            for name, platform in self._platforms.items():
                if platform.holds_backlog_for:
                    note_presence(store, name, self._clock(), platform.holds_backlog_for, platform.caught_up)

    async def _keep_tidy(self) -> None:
        def tidy() -> None:
            with self._store.writing() as store:
                store.set_aside.expire(self._clock())
            self._store.database.empty_journal()

        tidied_at = self._clock()
        while True:
            await asyncio.sleep(1)
            if self._clock() - tidied_at > TIDY_EVERY:
                tidied_at = self._clock()
                await patiently(tidy)

    async def _wind_down(self) -> None:
        # A post that is cut off between sending and its mark would be sent again.
        if sending := [task for courier in self._couriers.values() for task in courier.sending.values()]:
            await asyncio.wait(sending, timeout=LAST_POSTS_SECONDS)
        await self.inbox.close()
        await asyncio.gather(*(duty.hand_over() for duty in self._duties.values()))
        for platform in self._platforms.values():
            await platform.close()
        if self.redis:
            self.redis.close()
