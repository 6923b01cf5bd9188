"""Drafts for topics, from a checkpoint on any engine."""

from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from summarizer.generation.batcher import UNHURRIED, Batcher, Job
from summarizer.generation.engine import Engine, Ids
from summarizer.generation.formatter import Formatter
from summarizer.generation.pieces import split
from summarizer.generation.stand_ins import StandIns
from summarizer.message import Message
from summarizer.writer import Draft, Progress, Stop

_POLL_SECONDS = 0.02
# Past this share of unknown tokens the text is in another script, and the model could only invent.
_MOST_UNKNOWN = 0.25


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
        plans = []
        for index, topic in enumerate(topics):
            if stop and stop():
                return [None] * len(topics)
            plans.append(_Plan(topic, self._formatter, index if stop else UNHURRIED, done))
        jobs = [job for plan in plans for job in plan.jobs if job.outputs is None]
        try:
            self._batcher.submit(jobs)
            finished = 0
            while finished < len(jobs) and not (stop and stop()):
                with suppress(Empty):
                    done.get(timeout=_POLL_SECONDS)
                    finished += 1
                    if progress:
                        progress(finished, len(jobs))
        finally:
            self._batcher.cancel(jobs)
        return [plan.drafts() for plan in plans]


class _Plan:
    """One topic's pieces, each with its job."""

    def __init__(
        self, topic: Sequence[Message], formatter: Formatter, rank: float, done: SimpleQueue[Job]
    ) -> None:
        self._formatter = formatter
        self._stand_ins = StandIns(topic, formatter)
        shown = [self._stand_ins.put_into(message) for message in topic]
        originals = dict(zip(map(id, shown), topic, strict=True))
        pieces = split(shown, formatter)
        self._sources = [[originals[id(message)] for message in piece.messages] for piece in pieces]
        self.jobs = [
            Job(piece.ids, rank, done, None if self._is_legible(piece.ids) else []) for piece in pieces
        ]

    def drafts(self) -> list[Draft] | None:
        drafts = []
        for messages, job in zip(self._sources, self.jobs, strict=True):
            if job.outputs is None:
                return None
            texts = dict.fromkeys(filter(None, map(self._formatter.decode, job.outputs)))
            drafts.append(Draft(messages, list(map(self._stand_ins.take_out_of, texts))))
        return drafts

    def _is_legible(self, ids: Ids) -> bool:
        return sum(id_ in self._formatter.unknown_ids for id_ in ids) < _MOST_UNKNOWN * len(ids)
