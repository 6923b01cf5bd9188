"""/healthz and /metrics."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from bot import metrics
from storage.errors import StoreUnavailable
from storage.jobs import Lane, Stage
from storage.redis_server import RedisServer
from storage.store import Store

STUCK_SECONDS = 30
"""An event that has waited this long shows a store that can be read but not written."""
ANSWER_WITHIN = 3
FRESH_FOR = 1
"""/healthz needs no token, so asking often must cost nothing."""

Backlogs = Callable[[], Mapping[str, tuple[int, float]]]
"""By platform: the entries that wait, and the age of the oldest event."""


class Health:
    def __init__(self, store: Store, redis: RedisServer | None, backlogs: Backlogs | None = None) -> None:
        """A worker has no `backlogs`."""
        self._store = store
        self._redis = redis
        self._backlogs = backlogs
        self._checks: dict[str, asyncio.Task[bool]] = {}
        self._checked_at = -math.inf

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._healthz), web.get("/metrics", self._metrics)]

    async def _healthz(self, _request: web.Request) -> web.Response:
        parts = await self._parts()
        answer = {part: "ok" if works else "failing" for part, works in parts.items()}
        return web.json_response(answer, status=200 if all(parts.values()) else 503)

    async def _metrics(self, _request: web.Request) -> web.Response:
        parts = await self._parts()
        if parts["database"] and self._backlogs:
            with suppress(StoreUnavailable):
                await asyncio.to_thread(self._measure_queues)
        for part, works in parts.items():
            metrics.HEALTHY.labels(part).set(works)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async def _parts(self) -> dict[str, bool]:
        probes = {"database": self._database_answers}
        if self._redis:
            probes["redis"] = self._redis_answers
        if self._backlogs:
            probes["ingest"] = self._ingest_flows
        if time.monotonic() - self._checked_at > FRESH_FOR:
            self._checked_at = time.monotonic()
            for part, probe in probes.items():
                # One that hangs is not joined by a second.
                if part not in self._checks or self._checks[part].done():
                    self._checks[part] = asyncio.create_task(asyncio.to_thread(_passes, probe))
        await asyncio.wait(self._checks.values(), timeout=ANSWER_WITHIN)
        return {part: check.done() and check.result() for part, check in self._checks.items()}

    def _database_answers(self) -> bool:
        with self._store.reading() as store:
            store.chats.find("")
        return True

    def _redis_answers(self) -> bool:
        assert self._redis
        self._redis.ping()
        return True

    def _ingest_flows(self) -> bool:
        assert self._backlogs
        backlogs = self._backlogs()
        for platform, (entries, lag) in backlogs.items():
            metrics.BUFFERED.labels(platform).set(entries)
            metrics.INGEST_LAG.labels(platform).set(lag)
        return all(lag < STUCK_SECONDS for _, lag in backlogs.values())

    def _measure_queues(self) -> None:
        with self._store.reading() as store:
            depths = store.jobs.depths()
        for stage in (Stage.WRITE, Stage.POST):
            for lane in Lane:
                metrics.QUEUE_DEPTH.labels(stage.value, lane.name.lower()).set(depths.get((stage, lane), 0))


def _passes(probe: Callable[[], bool]) -> bool:
    try:
        return probe()
    except StoreUnavailable:
        return False
