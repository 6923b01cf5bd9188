"""Drafts for topics, from a checkpoint on any engine."""

import math
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from summarizer.generation.batcher import Batcher, Job
from summarizer.generation.engine import Engine
from summarizer.generation.formatter import Formatter
from summarizer.generation.pieces import Piece, split
from summarizer.message import Message
from summarizer.writer import Draft, Progress, Stop

_POLL_SECONDS = 0.02


class ModelWriter:
    def __init__(self, name: str, fingerprint: str, formatter: Formatter, engine: Engine) -> None:
        self.name = name
        self.fingerprint = fingerprint
        self.engine = engine
        self._formatter = formatter
        self._batcher = Batcher(engine, name)

    def write(
        self, topics: Sequence[Sequence[Message]], stop: Stop | None = None, progress: Progress | None = None
    ) -> list[list[Draft] | None]:
        done: SimpleQueue[Job] = SimpleQueue()
        plans: list[list[tuple[Piece, Job]]] = []
        for index, topic in enumerate(topics):
            if stop and stop():
                return [None] * len(topics)
            # Work that cannot be stopped has no order to keep, and gives way to work that has a deadline.
            rank = index if stop else math.inf
            plans.append([(piece, Job(piece.ids, rank, done)) for piece in split(topic, self._formatter)])
        jobs = [job for plan in plans for _, job in plan if job.ids]
        self._batcher.submit(jobs)
        try:
            finished = 0
            while finished < len(jobs) and not (stop and stop()):
                with suppress(Empty):
                    done.get(timeout=_POLL_SECONDS)
                    finished += 1
                    if progress:
                        progress(finished, len(jobs))
        finally:
            self._batcher.cancel(jobs)
        return [self._drafts(plan) for plan in plans]

    def _drafts(self, plan: list[tuple[Piece, Job]]) -> list[Draft] | None:
        if any(job.ids and job.outputs is None for _, job in plan):
            return None
        return [
            Draft(
                piece.messages,
                list(dict.fromkeys(filter(None, map(self._formatter.decode, job.outputs or ())))),
            )
            for piece, job in plan
        ]
