"""What the store notes of each try to deliver a post, and when the next one is due."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot import metrics
from bot.chats import notices
from bot.chats.desk import Desk
from bot.chats.rules import Rules
from bot.jobs import schedule
from bot.platforms.base import Audience, Destination, TryLater, Undeliverable
from bot.render.document import Button, text_document
from storage.chat import DAY, Chat
from storage.jobs import Job, Lane
from storage.store import Store, Transaction

log = logging.getLogger(__name__)

LEASE = 8
"""Seconds after which a dead process's claim on a post is over."""
LONGEST_WAIT = 300
LONGEST_WAIT_IF_REFUSED = 3600
"""For a notice, which alone is never given up."""
GIVE_UP_AFTER = DAY
FEWEST_TRIES = 10
"""A post may have spent its day waiting for the bot to come back."""
PERSISTENT = 3
"""From this many failed tries on, admins see the failure in the settings."""


@dataclass(frozen=True, slots=True)
class Claim:
    job: Job
    chat: Chat
    at: float


@dataclass(frozen=True, slots=True)
class Deliveries:
    store: Store
    rules: Rules
    clock: Callable[[], float]

    def claim(self, job_id: int) -> Claim | None:
        with self.store.writing() as store:
            # The chat is locked before its job, as everywhere, so that PostgreSQL meets no deadlock.
            found = store.jobs.find(job_id)
            desk = self._desk(store, found) if found else None
            if desk is None:
                store.jobs.drop(job_id)
                return None
            if desk.chat.notice_job == job_id:
                # It is replaced if the operator's settings have made it untrue while it waited.
                notices.announce(desk, desk.now)
            job = store.jobs.claim(job_id, desk.now, LEASE)
            if job and job.request and not self.rules.serves(desk.chat):
                store.jobs.drop(job_id)
                return None
            return Claim(job, desk.chat, desk.now) if job else None

    def postpone(self, claim: Claim, wait: float) -> None:
        with self.store.writing() as store:
            store.jobs.postpone(claim.job.id, self.clock() + wait)

    def delivered(self, claim: Claim) -> None:
        job, chat = claim.job, claim.chat
        # An answered command does not show that digests arrive again.
        recovered = chat.failure and (job.lane is Lane.AUTOMATIC or job.attempts > PERSISTENT)
        with self.store.writing() as store:
            if (recovered or chat.notice_job == job.id) and (desk := self._desk(store, job)):
                desk.chat.failure = None
                if desk.chat.notice_job == job.id:
                    notices.mark_delivered(desk)
                    schedule.plan(desk)
            if job.request:
                store.jobs.finish(job.id)
            else:
                store.jobs.drop(job.id)
        if job.request:
            metrics.LATENCY.labels(job.lane.name.lower()).observe(self.clock() - job.created_at)

    def failed(self, claim: Claim, error: TryLater | Undeliverable) -> None:
        job, now = claim.job, self.clock()
        if isinstance(error, TryLater):
            wait = error.wait or _backoff(job, LONGEST_WAIT)
            final = now - job.created_at > GIVE_UP_AFTER and job.attempts >= FEWEST_TRIES
        else:
            wait, final = _backoff(job, LONGEST_WAIT_IF_REFUSED), True
        with self.store.writing() as store:
            desk = self._desk(store, job)
            if desk and (final or job.attempts >= PERSISTENT):
                desk.chat.failure = (now, str(error))
            if desk and desk.chat.notice_job == job.id:
                final = False
                if isinstance(error, Undeliverable) and not notices.turn_requests_away(desk, claim.at):
                    wait = 0
            if final:
                store.jobs.drop(job.id)
            else:
                store.jobs.postpone(job.id, now + wait)
        metrics.FAILED_DELIVERIES.labels(claim.chat.platform, "dropped" if final else "retried").inc()
        if final:
            log.error("Gave up on a post to %s: %s", job.chat, error)
        elif job.attempts in (1, PERSISTENT):
            log.warning(
                "A post to %s failed (try %d), and will be tried again: %s", job.chat, job.attempts, error
            )

    def invite_to_private_chat(self, claim: Claim, destination: Destination, url: str) -> None:
        with self.store.writing() as store:
            desk = self._desk(store, claim.job)
            store.jobs.drop(claim.job.id)
            # Without a message to reply to, it was asked for in private, and is none of the group's business.
            if desk and destination.reply_to:
                button = Button(desk.say("button_private_chat"), url=url)
                desk.post(
                    text_document(desk.say("open_private_chat"), (button,)),
                    replace(destination, audience=Audience.ASKER),
                )

    def _desk(self, store: Transaction, job: Job) -> Desk | None:
        """The job's chat, which may have moved or been erased since the job was read."""
        chat = store.chats.find(job.chat)
        if chat and chat.moved_to:
            chat = store.chats.find(chat.moved_to)
        return Desk(store, chat, self.rules, self.clock()) if chat else None


def _backoff(job: Job, longest: float) -> float:
    return min(2.0 ** min(job.attempts - 1, 20), longest)
