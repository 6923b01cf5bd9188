"""Delivers finished posts to one platform.

A post is claimed, sent, and then marked as done. It can appear twice only when the platform took it
and that fact was lost: the answer never came, or the process died before the mark was committed.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence

from bot.chats.language import language_of
from bot.chats.rules import Rules
from bot.jobs.deliveries import LEASE, Claim, Deliveries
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
from bot.render.document import text_document
from storage.jobs import Lane
from storage.store import Store

log = logging.getLogger(__name__)

AT_ONCE = 8


class Courier:
    def __init__(
        self, store: Store, platform: Platform, rules: Rules, accept: Accept, clock: Callable[[], float]
    ) -> None:
        self._deliveries = Deliveries(store, rules, clock)
        self._platform = platform
        self._rules = rules
        self._accept = accept
        self.sending: dict[str, asyncio.Task[None]] = {}

    def take(self, due: Sequence[tuple[int, str, Lane]], on_done: Callable[[], None]) -> None:
        """Starts on as many as the limits allow, one for each chat at a time."""
        resting = self._platform.pacer.resting()
        for job_id, chat, _ in due:
            if len(self.sending) < AT_ONCE and chat not in self.sending and chat not in resting:
                self.sending[chat] = asyncio.create_task(self._deliver(job_id, chat, on_done))

    async def _deliver(self, job_id: int, key: str, on_done: Callable[[], None]) -> None:
        try:
            if claim := await patiently(self._deliveries.claim, job_id):
                await self._try(claim)
        finally:
            del self.sending[key]
            on_done()

    async def _try(self, claim: Claim) -> None:
        deliveries, destination = self._deliveries, DESTINATION.validate_json(claim.job.destination)
        try:
            sending = asyncio.create_task(self._send(claim, destination))
            while not (await asyncio.wait([sending], timeout=LEASE / 3))[0]:
                await patiently(deliveries.postpone, claim, LEASE)
            sending.result()
        except ChatChanged as change:
            await patiently(deliveries.postpone, claim, 1)
            await self._accept([change.event])
        except PrivateChatClosed as closed:
            await patiently(deliveries.invite_to_private_chat, claim, destination, closed.url)
        except (TryLater, Undeliverable) as error:
            await patiently(deliveries.failed, claim, error)
        except Exception as error:
            log.exception("Could not deliver a post to %s.", claim.chat.key)
            await patiently(deliveries.failed, claim, Undeliverable(type(error).__name__))
        else:
            await patiently(deliveries.delivered, claim)

    async def _send(self, claim: Claim, destination: Destination) -> None:
        chat = claim.chat
        assert claim.job.document is not None
        document = DOCUMENT.validate_json(claim.job.document)
        asker = destination.asker if destination.audience is Audience.PRIVATE else None
        if asker and not await self._platform.is_member(chat.key, asker):
            document = text_document(self._rules.say(language_of(chat), "not_a_member"))
        await self._platform.post_in_turn(chat.key, destination, document)
