"""Delivers finished posts to one platform.

A post is claimed, sent, and then marked as done. It can appear twice only when the platform took it
and that fact was lost: the answer never came, or the process died before the mark was committed.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot import metrics
from bot.chats.desk import Desk
from bot.chats.language import language_of
from bot.chats.rules import Rules
from bot.jobs.pacing import Pacer
from bot.jobs.payloads import DESTINATION, DOCUMENT
from bot.patience import patiently
from bot.platforms.base import (
    Accept,
    Audience,
    ChatChanged,
    Destination,
    Platform,
    PrivateChatClosed,
    TryLater,
    Undeliverable,
)
from bot.render.document import Button, text_document
from storage.chat import DAY, Chat
from storage.jobs import Job, Lane
from storage.store import Store

log = logging.getLogger(__name__)

LEASE = 8
"""Seconds after which a dead process's claim on a post is over."""
AT_ONCE = 8
LONGEST_WAIT = 300
GIVE_UP_AFTER = DAY
FEWEST_TRIES = 10
"""A post may have spent its day waiting for the bot to come back."""
PERSISTENT = 3
"""From this many failed tries on, admins see the failure in the settings."""


class Courier:
    def __init__(
        self, store: Store, platform: Platform, rules: Rules, accept: Accept, clock: Callable[[], float]
    ) -> None:
        self._store = store
        self._platform = platform
        self._rules = rules
        self._accept = accept
        self._clock = clock
        self._pacer = Pacer(platform.pace)
        self.sending: dict[str, asyncio.Task[None]] = {}

    def take(self, due: Sequence[tuple[int, str, Lane]], on_done: Callable[[], None]) -> None:
        """Starts on as many as the limits allow, one for each chat at a time."""
        resting = self._pacer.resting()
        for job_id, chat, _ in due:
            if len(self.sending) < AT_ONCE and chat not in self.sending and chat not in resting:
                self.sending[chat] = asyncio.create_task(self._deliver(job_id, chat, on_done))

    async def _deliver(self, job_id: int, key: str, on_done: Callable[[], None]) -> None:
        try:
            if claimed := await patiently(self._claim, job_id):
                await self._try(*claimed)
        finally:
            del self.sending[key]
            on_done()

    async def _try(self, job: Job, chat: Chat) -> None:
        destination = DESTINATION.validate_json(job.destination)
        try:
            sending = asyncio.create_task(self._send(job, chat, destination))
            while not (await asyncio.wait([sending], timeout=LEASE / 3))[0]:
                await patiently(self._postpone, job, LEASE)
            sending.result()
        except ChatChanged as change:
            await patiently(self._postpone, job, 1)
            await self._accept([change.event])
        except PrivateChatClosed as closed:
            await patiently(self._invite_to_private_chat, job, destination, closed.url)
        except TryLater as error:
            if error.wait:
                self._pacer.hold(chat.key, error.wait)
            await patiently(
                self._failed, job, str(error), error.wait or min(2 ** (job.attempts - 1), LONGEST_WAIT)
            )
        except Undeliverable as error:
            await patiently(self._failed, job, str(error), None)
        except Exception as error:
            log.exception("Could not deliver a post to %s.", chat.key)
            await patiently(self._failed, job, type(error).__name__, None)
        else:
            await patiently(self._delivered, job, chat)
            if job.request:
                metrics.LATENCY.labels(job.lane.name.lower()).observe(self._clock() - job.created_at)

    async def _send(self, job: Job, chat: Chat, destination: Destination) -> None:
        assert job.document is not None
        document = DOCUMENT.validate_json(job.document)
        asker = destination.asker if destination.audience is Audience.PRIVATE else None
        if asker and not await self._platform.is_member(chat.key, asker):
            document = text_document(self._rules.say(language_of(chat), "not_a_member"))
        async with self._pacer.overall:
            try:
                await self._platform.post(chat.key, destination, document)
            finally:
                self._pacer.posted(chat.key)

    def _claim(self, job_id: int) -> tuple[Job, Chat] | None:
        with self._store.writing() as store:
            # The chat is locked before its job, as everywhere, so that PostgreSQL meets no deadlock.
            found = store.jobs.find(job_id)
            chat = found and store.chats.find(found.chat)
            job = chat and store.jobs.claim(job_id, self._clock(), LEASE)
            if job and chat and (job.request is None or self._rules.serves(chat)):
                return job, chat
            if job or not chat:
                store.jobs.drop(job_id)
            return None

    def _delivered(self, job: Job, chat: Chat) -> None:
        with self._store.writing() as store:
            # An answered command does not show that digests arrive again.
            recovered = chat.failure and (job.lane is Lane.AUTOMATIC or job.attempts > PERSISTENT)
            if recovered and (current := store.chats.find(job.chat)):
                current.failure = None
            if job.request:
                store.jobs.finish(job.id)
            else:
                store.jobs.drop(job.id)

    def _failed(self, job: Job, reason: str, wait: float | None) -> None:
        now = self._clock()
        final = wait is None or (now - job.created_at > GIVE_UP_AFTER and job.attempts >= FEWEST_TRIES)
        with self._store.writing() as store:
            if (final or job.attempts >= PERSISTENT) and (chat := store.chats.find(job.chat)):
                chat.failure = (now, reason)
            if final:
                store.jobs.drop(job.id)
            else:
                store.jobs.postpone(job.id, now + (wait or 0))
        metrics.FAILED_DELIVERIES.labels(self._platform.name, "dropped" if final else "retried").inc()
        if final:
            log.error("Gave up on a post to %s: %s", job.chat, reason)
        elif job.attempts in (1, PERSISTENT):
            log.warning(
                "A post to %s failed (try %d), and will be tried again: %s", job.chat, job.attempts, reason
            )

    def _postpone(self, job: Job, wait: float) -> None:
        with self._store.writing() as store:
            store.jobs.postpone(job.id, self._clock() + wait)

    def _invite_to_private_chat(self, job: Job, destination: Destination, url: str) -> None:
        with self._store.writing() as store:
            chat = store.chats.find(job.chat)
            store.jobs.drop(job.id)
            # Without a message to reply to, it was asked for in private, and is none of the group's business.
            if chat and destination.reply_to:
                desk = Desk(store, chat, self._rules, self._clock())
                button = Button(desk.say("button_private_chat"), url=url)
                desk.post(
                    text_document(desk.say("open_private_chat"), (button,)),
                    replace(destination, audience=Audience.ASKER),
                )
