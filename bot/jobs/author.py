"""Turns a job's request into the document to post."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot import metrics
from bot.chats.rules import Rules
from bot.jobs.assignment import Assignment, read_assignment
from bot.jobs.cache import ChatCache
from bot.jobs.payloads import DOCUMENT
from bot.jobs.posts import empty_post, summary_post
from bot.jobs.window import still_stored
from bot.render.document import Document, text_document
from storage.errors import StoreUnavailable
from storage.jobs import Lane
from storage.store import Store
from summarizer.message import Message
from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from summarizer.writer import Stop

log = logging.getLogger(__name__)

AUTOMATIC_PATIENCE = 600
"""How long an automatic post gives way to people's requests, and waits for its model, before it quotes."""


@dataclass(frozen=True, slots=True)
class Author:
    store: Store
    summarizer: Summarizer
    rules: Mapping[str, Rules]
    clock: Callable[[], float]
    deadline: float

    def run(self, job_id: int, give_way: Stop) -> None:
        """A job that is not finished here, because it gave way or the store is down, is handed out again."""
        while work := self._read(job_id):
            try:
                finished, document = self._write(work, give_way)
            except StoreUnavailable:
                raise
            except Exception:
                log.exception("Could not write a summary for %s.", work.chat.key)
                failure = text_document(work.say("summary_failed"))
                finished, document = True, None if work.job.lane is Lane.AHEAD else failure
            if not finished:
                return
            with self.store.writing() as store:
                if document is None:
                    store.jobs.drop(job_id)
                elif still_stored(store, work.chat, work.window.messages):
                    store.jobs.written(job_id, DOCUMENT.dump_json(document))

    def _read(self, job_id: int) -> Assignment | None:
        with self.store.reading() as store:
            return read_assignment(store, job_id, self.rules, self.clock())

    def _write(self, work: Assignment, give_way: Stop) -> tuple[bool, Document | None]:
        """Whether the job is finished, and what to post, if anything."""
        job, request = work.job, work.request
        if not work.window.messages:
            return True, empty_post(work, self.clock()) if job.lane is Lane.REQUEST else None
        deadline = job.created_at + (self.deadline if job.lane is Lane.REQUEST else AUTOMATIC_PATIENCE)
        stopped = False

        def stop() -> bool:
            nonlocal stopped
            stopped = stopped or give_way() or self.clock() >= deadline
            return stopped

        messages, before = _for_analysis(work, work.window.messages), _for_analysis(work, work.window.before)
        cache = ChatCache(self.store, work.chat, work.window)
        if job.lane is Lane.AHEAD:
            self.summarizer.prepare(messages, cache, stop, before=before)
            document = None
        else:
            summarizer = Summarizer(Engine.TEXTRANK) if request.quotations_only else self.summarizer
            digest = summarizer.digest(messages, length=request.length, before=before, cache=cache, stop=stop)
            document = summary_post(work, digest, self.clock())
            if not request.quotations_only:
                metrics.count_topics(digest)
        return job.lane is Lane.REQUEST or not stopped or self.clock() >= deadline, document


def _for_analysis(work: Assignment, messages: list[Message]) -> list[Message]:
    messages = work.forwards.labelled(messages)
    # The summariser takes a thread for one topic, but a forum's room holds many.
    return [replace(message, thread=None) for message in messages] if work.chat.forum else messages
