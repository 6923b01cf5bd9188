"""Turns a job's request into the document to post."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.chats.rules import Rules, language_of
from bot.jobs.cache import ChatCache
from bot.jobs.gaps import gaps_within
from bot.jobs.payloads import DOCUMENT, REQUEST, Request
from bot.jobs.window import MOST_MESSAGES, Window, read_window, still_stored
from bot.locales import say_period
from bot.render.document import Button, Document, text_document, text_section
from bot.render.layout import lay_out
from storage.chat import Chat
from storage.database import StoreUnavailable
from storage.jobs import Job, Lane, Stage
from storage.messages import Selection, sent_at
from storage.store import Store, Transaction
from summarizer.digest import Digest, Point
from summarizer.highlights import waiting_for
from summarizer.message import Message
from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from summarizer.writer import Stop

log = logging.getLogger(__name__)

AUTOMATIC_PATIENCE = 600
"""How long an automatic post gives way to people's requests, and waits for its model, before it quotes."""

MOST_WAITING = 7


@dataclass(frozen=True, slots=True)
class _Work:
    job: Job
    chat: Chat
    request: Request
    window: Window
    gaps: Sequence[tuple[float, float]]
    own_ids: frozenset[str]
    """The member's earlier messages, for a catch-up."""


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
                failure = text_document(self._say(work, "summary_failed"))
                finished, document = True, None if work.job.lane is Lane.AHEAD else failure
            if not finished:
                return
            with self.store.writing() as store:
                if document is None:
                    store.jobs.drop(job_id)
                elif still_stored(store, work.chat, work.window.messages):
                    store.jobs.written(job_id, DOCUMENT.dump_json(document))

    def _read(self, job_id: int) -> _Work | None:
        with self.store.reading() as store:
            job = store.jobs.find(job_id)
            chat = job and store.chats.find(job.chat)
            if not (job and chat and job.request and job.stage is Stage.WRITE):
                return None
            request = REQUEST.validate_json(job.request)
            window = read_window(store, chat, request, self.clock())
            own = (
                store.messages.read(chat.key, Selection(user=request.member, last=500))
                if request.member
                else []
            )
            own_ids = frozenset(message.id for message in own)
            return _Work(job, chat, request, window, _gaps(store, chat, request, window), own_ids)

    def _write(self, work: _Work, give_way: Stop) -> tuple[bool, Document | None]:
        """Whether the job is finished, and what to post, if anything."""
        job, request = work.job, work.request
        if not work.window.messages:
            return True, self._nothing(work) if job.lane is Lane.REQUEST else None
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
            document = self._document(work, digest)
        return job.lane is Lane.REQUEST or not stopped or self.clock() >= deadline, document

    def _document(self, work: _Work, digest: Digest) -> Document:
        chat, request, window = work.chat, work.request, work.window
        title = "" if request.occasion == "asked" else self._say(work, f"title_{request.occasion}")
        waiting: Sequence[Point] = ()
        if request.occasion == "catchup":
            title = " · ".join(filter(None, [title, chat.title]))
            waiting = waiting_for(window.messages, request.member_names, work.own_ids)[:MOST_WAITING]
        document = lay_out(
            digest,
            window.messages,
            language_of(chat, request.app_language),
            self.rules[chat.platform].timezone(chat),
            now=datetime.fromtimestamp(self.clock(), UTC),
            title=title,
            waiting=waiting,
        )
        notes = tuple(text_section(note, "note") for note in self._notes(work))
        swappable = any(topic.generated for topic in digest.topics)
        buttons = ((Button(self._say(work, "button_quote"), f"quote {work.job.id}"),),) if swappable else ()
        return replace(document, sections=document.sections + notes, buttons=buttons)

    def _nothing(self, work: _Work) -> Document:
        request = work.request
        if request.occasion == "catchup" and request.from_id:
            key = "caught_up"
        elif not (request.at_least or request.selection.last):
            key = "empty_period"
        elif work.chat.announced == "opt-in":
            return text_document(self._say(work, "empty_opt_in"))
        else:
            key = "empty"
        return text_document("\n".join([self._say(work, key), *self._notes(work)]))

    def _notes(self, work: _Work) -> Iterator[str]:
        """Why the post may not tell the whole story."""
        chat = work.chat
        language, timezone = (
            language_of(chat, work.request.app_language),
            self.rules[chat.platform].timezone(chat),
        )
        for gap in work.gaps:
            start, end = (datetime.fromtimestamp(moment, timezone) for moment in gap)
            yield self._say(work, "note_gap", period=say_period(language, start, end))
        if work.window.capped:
            yield self._say(work, "note_capped", count=MOST_MESSAGES)
        if chat.announced == "opt-in":
            yield self._say(work, "note_opt_in")
        if chat.blind:
            yield self._say(work, "privacy_mode")

    def _say(self, work: _Work, key: str, **values: object) -> str:
        return self.rules[work.chat.platform].say(
            language_of(work.chat, work.request.app_language), key, **values
        )


def _for_analysis(work: _Work, messages: list[Message]) -> list[Message]:
    """The summariser takes a thread for one topic, but a forum's room holds many."""
    return [replace(message, thread=None) for message in messages] if work.chat.forum else messages


def _gaps(store: Transaction, chat: Chat, request: Request, window: Window) -> list[tuple[float, float]]:
    starts = [sent_at(message) for message in window.messages[:1]] + [
        request.selection.since or request.asked_at
    ]
    since = max(min(starts), chat.active_since or 0)
    return gaps_within(store, chat.platform, since, request.selection.until or request.asked_at)
