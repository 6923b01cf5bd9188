"""Runs the writing of summaries on Docket, in this process or on workers.

The SQL row is the job; Docket only carries its id. Whatever it forgets is simply offered again.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta

from docket import Docket, Worker

from bot.jobs.author import Author
from storage.database import StoreUnavailable
from storage.jobs import Lane

log = logging.getLogger(__name__)

CONCURRENCY = {Lane.REQUEST: 4, Lane.AUTOMATIC: 2, Lane.AHEAD: 1}
REDELIVERY = timedelta(seconds=8)
OFFER_AGAIN_AFTER = 2
GIVE_WAY_SECONDS = 5
TASK = "write_summary"


@asynccontextmanager
async def open_lanes(redis_url: str | None) -> AsyncIterator[Mapping[Lane, Docket]]:
    """A queue for each lane, so that a person's request never stands in line behind digests."""
    async with AsyncExitStack() as stack:
        yield {
            lane: await stack.enter_async_context(
                Docket(f"yoyak:{lane.name.lower()}", redis_url or "memory://", execution_ttl=timedelta(0))
            )
            for lane in Lane
        }


class Dispatcher:
    def __init__(self, lanes: Mapping[Lane, Docket]) -> None:
        self._lanes = lanes
        self._offered_at: dict[int, float] = {}

    async def offer(self, due: Sequence[tuple[int, str, Lane]]) -> None:
        """Docket ignores the key of a job that is already queued or running."""
        now = time.monotonic()
        self._offered_at = {job: at for job, at in self._offered_at.items() if now - at < OFFER_AGAIN_AFTER}
        for lane, docket in self._lanes.items():
            if fresh := [job for job, _, its_lane in due if its_lane is lane and job not in self._offered_at]:
                await docket.add_many([docket.call(TASK, key=str(job))(job) for job in fresh])
                self._offered_at |= dict.fromkeys(fresh, now)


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
            async with asyncio.TaskGroup() as tasks:
                for lane in Lane:
                    tasks.create_task(self._work(lane, threads))
                try:
                    await asyncio.Event().wait()
                finally:
                    # Docket waits for running jobs when it is cancelled; this cuts their generation short.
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
                await asyncio.get_running_loop().run_in_executor(threads, self._author.run, job_id, give_way)
            except StoreUnavailable as error:
                log.warning("A summary must wait. %s", error)
            finally:
                self._running[lane] -= 1
            self._on_written()

        self._lanes[lane].register(write_summary, names=[TASK])
        async with Worker(
            self._lanes[lane],
            concurrency=CONCURRENCY[lane],
            redelivery_timeout=REDELIVERY,
            reconnection_delay=timedelta(seconds=1),
            scheduling_resolution=timedelta(seconds=5),
        ) as worker:
            await worker.run_forever()
