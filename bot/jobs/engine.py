"""Runs the writing of summaries on Docket, in this process or on workers.

The SQL row is the job; Docket only carries its id. Whatever it forgets is simply offered again.
"""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import timedelta

from docket import Docket, Worker
from redis.exceptions import RedisError

from bot.jobs.author import Author
from bot.tasks import until_one_ends
from storage.errors import StoreUnavailable
from storage.jobs import Lane
from storage.redis_server import RedisServer
from summarizer.writer import Stop

log = logging.getLogger(__name__)

CONCURRENCY = {Lane.REQUEST: 4, Lane.AUTOMATIC: 2, Lane.AHEAD: 1}
REDELIVERY = timedelta(seconds=6)
"""Docket looks for abandoned jobs four times in this period, so one is taken up within about 8 seconds."""
OFFER_AGAIN_AFTER = 2
OFFER_PATIENCE = 5
"""Docket's own calls never time out."""
GIVE_WAY_SECONDS = 5
TASK = "write_summary"


@asynccontextmanager
async def open_lanes(redis: RedisServer | None) -> AsyncIterator[Mapping[Lane, Docket]]:
    """A queue for each lane, so that a person's request never stands in line behind digests."""
    prefix, url = (redis.prefix, redis.url) if redis else ("yoyak", "memory://")
    async with AsyncExitStack() as stack:
        yield {
            lane: await stack.enter_async_context(
                Docket(f"{prefix}:{lane.name.lower()}", url, execution_ttl=timedelta(0))
            )
            for lane in Lane
        }


async def count_workers(redis: RedisServer) -> int:
    async with open_lanes(redis) as lanes:
        return len(await lanes[Lane.REQUEST].workers())


async def _written_elsewhere(job_id: int) -> None:
    """Docket offers only the tasks that it knows, even in a process that runs none."""


class Dispatcher:
    def __init__(self, lanes: Mapping[Lane, Docket]) -> None:
        self._lanes = lanes
        self._offered_at: dict[int, float] = {}
        for docket in lanes.values():
            docket.tasks.setdefault(TASK, _written_elsewhere)

    async def offer(self, due: Sequence[tuple[int, str, Lane]]) -> None:
        """Docket ignores the key of a job that is queued or running. The buffer reports Redis's outages."""
        now = time.monotonic()
        self._offered_at = {job: at for job, at in self._offered_at.items() if now - at < OFFER_AGAIN_AFTER}
        for lane, docket in self._lanes.items():
            if fresh := [job for job, _, its_lane in due if its_lane is lane and job not in self._offered_at]:
                self._offered_at |= dict.fromkeys(fresh, now)
                with suppress(RedisError, TimeoutError):
                    async with asyncio.timeout(OFFER_PATIENCE):
                        await docket.add_many([docket.call(TASK, key=str(job))(job) for job in fresh])


class Workshop:
    """Takes jobs from every lane, and writes them on threads, off the event loop."""

    def __init__(self, lanes: Mapping[Lane, Docket], author: Author, on_written: Callable[[], None]) -> None:
        self._lanes = lanes
        self._author = author
        self._on_written = on_written
        self._running: Counter[Lane] = Counter(dict.fromkeys(Lane, 0))
        self._closing = False

    async def run(self) -> None:
        with ThreadPoolExecutor(sum(CONCURRENCY.values()), thread_name_prefix="summary") as threads:
            await until_one_ends(self._note_closing(), *(self._work(lane, threads) for lane in Lane))

    async def _note_closing(self) -> None:
        """Docket waits for running jobs when it is cancelled; this cuts their generation short."""
        try:
            await asyncio.Event().wait()
        finally:
            self._closing = True

    async def _work(self, lane: Lane, threads: ThreadPoolExecutor) -> None:
        def give_way() -> bool:
            return self._closing or any(self._running[other] for other in Lane if other < lane)

        async def write_summary(job_id: int) -> None:
            patience = time.monotonic() + GIVE_WAY_SECONDS
            while give_way() and not self._closing and time.monotonic() < patience:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            self._running[lane] += 1
            try:
                await asyncio.get_running_loop().run_in_executor(threads, self._write, job_id, give_way)
            except StoreUnavailable as error:
                log.warning("A summary must wait. %s", error)
            finally:
                self._running[lane] -= 1
            self._on_written()

        self._lanes[lane].register(write_summary, names=[TASK])
        async with Worker(
            self._lanes[lane],
            # Docket's own name is the host and the process id, which containers can share.
            name=secrets.token_hex(8),
            concurrency=CONCURRENCY[lane],
            redelivery_timeout=REDELIVERY,
            reconnection_delay=timedelta(seconds=1),
            scheduling_resolution=timedelta(seconds=60),
            schedule_automatic_tasks=False,
        ) as worker:
            # Docket loses a cancellation that meets a Redis error, but always stops as its context ends.
            running = asyncio.create_task(worker.run_forever())
            try:
                await asyncio.shield(running)
            finally:
                running.cancel()

    def _write(self, job_id: int, give_way: Stop) -> None:
        try:
            self._author.run(job_id, give_way)
        except StoreUnavailable:
            raise
        except Exception:
            # It would be offered for ever, and its chat's later jobs never.
            log.exception("Dropped job %d, which cannot be read.", job_id)
            with self._author.store.writing() as store:
                store.jobs.drop(job_id)
