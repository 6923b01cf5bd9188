"""Runs the inputs of all callers through one engine, in batches of similar length."""

import logging
import math
import threading
from dataclasses import dataclass, field
from operator import attrgetter
from queue import SimpleQueue

from summarizer.generation.engine import Engine, Ids

logger = logging.getLogger(__name__)

UNHURRIED = math.inf
"""The rank of work that cannot be stopped. It has no order to keep, and gives way to work with a deadline."""

_COST_OF_WRITING = 150
"""Writing a summary takes about as long as reading this many tokens, however short its input."""


@dataclass(eq=False, slots=True)
class Job:
    ids: Ids
    rank: float
    """Lower goes first."""
    done: "SimpleQueue[Job]" = field(repr=False)
    outputs: list[Ids] | None = None
    """Still None in `done` when the engine failed."""
    cancelled: bool = False

    @property
    def cost(self) -> int:
        return len(self.ids) + _COST_OF_WRITING


class Batcher:
    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._name = name
        self._lock = threading.Lock()
        self._waiting: list[Job] = []
        self._workers = 0
        self._busy = 0
        self._shares_left = 0
        self._failures: set[type[Exception]] = set()

    def submit(self, jobs: list[Job]) -> None:
        with self._lock:
            self._waiting = sorted(self._waiting + jobs, key=lambda job: (job.rank, -len(job.ids)))
            self._shares_left = self._engine.lanes - self._busy
            while self._workers < min(self._engine.lanes, self._busy + len(self._waiting)):
                # Not a daemon, since Python aborts when it exits around native code. It ends when idle.
                threading.Thread(target=self._work, name="yoyak-generation", daemon=False).start()
                self._workers += 1

    def cancel(self, jobs: list[Job]) -> None:
        with self._lock:
            for job in jobs:
                job.cancelled = True
            self._waiting = [job for job in self._waiting if not job.cancelled]

    def _work(self) -> None:
        while batch := self._take():
            self._run(batch)
            with self._lock:
                self._busy -= 1
            for job in batch:
                job.done.put(job)

    def _take(self) -> list[Job]:
        with self._lock:
            if not self._waiting:
                self._workers -= 1
                return []
            batch = self._next_batch()
            taken = set(batch)
            self._waiting = [job for job in self._waiting if job not in taken]
            self._busy += 1
            return batch

    def _next_batch(self) -> list[Job]:
        """The most urgent job, with those nearest to it in length among the next most urgent."""
        engine, first = self._engine, self._waiting[0]
        window, tokens = [], 0
        for job in self._waiting:
            window.append(job)
            if (tokens := tokens + len(job.ids)) >= engine.lanes * engine.batch_tokens:
                break
        # The lanes take shares in rounds, so that none is left to work through the last topics alone.
        shares = self._shares_left or engine.lanes
        self._shares_left = shares - 1
        share = sum(job.cost for job in window) / shares
        batch: list[Job] = []
        width = 0
        for job in sorted(window, key=lambda job: abs(len(job.ids) - len(first.ids))):
            width = max(width, len(job.ids))
            if batch and (width * (len(batch) + 1) > engine.batch_tokens or share < job.cost / 2):
                break
            batch.append(job)
            share -= job.cost
        return batch

    def _run(self, batch: list[Job]) -> None:
        def abandoned() -> bool:
            return all(map(attrgetter("cancelled"), batch)) or not threading.main_thread().is_alive()

        if abandoned():
            return
        try:
            outputs = self._engine.generate([job.ids for job in batch], abandoned)
        except Exception as error:
            if type(error) not in self._failures:
                self._failures.add(type(error))
                # Only the class: a runtime's own text may repeat its input.
                logger.warning(
                    "%s failed with %s; those topics are quoted.", self._name, type(error).__name__
                )
            return
        if not abandoned():
            for job, output in zip(batch, outputs, strict=True):
                job.outputs = output
