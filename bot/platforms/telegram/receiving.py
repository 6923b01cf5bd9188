"""The two ways in which updates arrive. In both, an update is confirmed only after it is durable."""

import asyncio
import hashlib
import hmac
import logging
from collections.abc import Awaitable, Callable
from time import time

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, Conflict, RetryAfter, TelegramError

from bot.patience import Outage
from bot.platforms.payloads import Json
from bot.platforms.telegram.errors import REJECTED_TOKEN, seconds_to_wait
from bot.platforms.telegram.updates import WANTED_UPDATES
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)

Handle = Callable[[list[Json]], Awaitable[None]]

FULL_BATCH = 100
LONG_POLL_SECONDS = 25
POLL_SLACK = 10
CONFLICTS_TO_GIVE_UP = 3
ANSWER_WITHIN = 50
"""Telegram hangs up on a webhook after 60 seconds."""

SECOND_POLLER = (
    "Another program is receiving this bot's updates (409 Conflict): stop the other copy, "
    "or give this one its own token."
)


async def until_reached(call: Callable[[], Awaitable[object]]) -> None:
    outage = Outage(longest_wait=10)
    while True:
        try:
            await call()
            return outage.end()
        except (*REJECTED_TOKEN, BadRequest):
            raise
        except TelegramError as error:
            await _wait_out(error, outage)


async def _wait_out(error: TelegramError, outage: Outage) -> None:
    if isinstance(error, RetryAfter):
        await asyncio.sleep(seconds_to_wait(error))
    else:
        await outage.wait(f"Telegram cannot be reached ({type(error).__name__}); check the network.")


class Poller:
    """The SDK's own poller asks for more, which confirms what it has, before that is handled."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._drained = False
        self._answer_due = 0.0

    @property
    def caught_up(self) -> bool:
        """By the wall clock, since a machine that wakes from sleep still waits on its dead poll."""
        return self._drained and time() < self._answer_due

    async def run(self, handle: Handle) -> None:
        await until_reached(self._bot.delete_webhook)
        try:
            await self._poll(handle)
        finally:
            self._drained = False

    async def _poll(self, handle: Handle) -> None:
        outage, conflict = Outage(longest_wait=10), Outage(longest_wait=10)
        offset, established = None, False
        while True:
            self._drained = self.caught_up
            wait = LONG_POLL_SECONDS if self._drained else 0
            self._answer_due = time() + wait + POLL_SLACK
            asked = {
                "offset": offset,
                "limit": FULL_BATCH,
                "timeout": wait,
                "allowed_updates": WANTED_UPDATES,
            }
            try:
                updates = await self._bot.do_api_request("getUpdates", asked, read_timeout=wait + POLL_SLACK)
            except REJECTED_TOKEN:
                raise
            except Conflict:
                # The newcomer gives up. The bot that was here first must not be stopped by a stray copy.
                if not established and conflict.failures + 1 >= CONFLICTS_TO_GIVE_UP:
                    raise YoyakError(SECOND_POLLER) from None
                await conflict.wait(SECOND_POLLER)
                continue
            except TelegramError as error:
                self._drained = False
                await _wait_out(error, outage)
                continue
            outage.end()
            if wait:
                established = True
                conflict.end()
            self._drained = self._drained and len(updates) < FULL_BATCH
            await handle(updates)
            self._drained = len(updates) < FULL_BATCH
            # Not the highest id ever seen: after an idle week, Telegram starts again from a random one.
            offset = updates[-1]["update_id"] + 1 if updates else None


class Webhook:
    PATH = "/telegram"

    def __init__(self, bot: Bot, url: str) -> None:
        self._bot = bot
        self._url = url.rstrip("/").removesuffix(self.PATH) + self.PATH
        # Derived, so that every process of one bot expects the same one.
        self._secret = hmac.new(bot.token.encode(), b"webhook", hashlib.sha256).hexdigest()
        self.caught_up = False

    async def run(self) -> None:
        try:
            # One connection keeps the updates in order.
            await until_reached(
                lambda: self._bot.set_webhook(
                    self._url, max_connections=1, allowed_updates=WANTED_UPDATES, secret_token=self._secret
                )
            )
        except BadRequest as error:
            raise YoyakError(
                f"Telegram refused YOYAK_TELEGRAM_WEBHOOK_URL ({error.message}): give a public https address."
            ) from None
        while True:
            await until_reached(self._check_backlog)
            await asyncio.sleep(15 if self.caught_up else 1)

    async def receive(self, request: web.Request, handle: Handle) -> web.Response:
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not (secret.isascii() and hmac.compare_digest(secret, self._secret)):
            raise web.HTTPForbidden
        try:
            async with asyncio.timeout(ANSWER_WITHIN):
                await handle([await request.json()])
        except ValueError:
            raise web.HTTPBadRequest from None
        except TimeoutError:
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    async def _check_backlog(self) -> None:
        was_caught_up = self.caught_up
        info = await self._bot.get_webhook_info()
        self.caught_up = info.pending_update_count < (FULL_BATCH if was_caught_up else 1)
        if was_caught_up and not self.caught_up:
            log.warning(
                "Updates are piling up at Telegram: %s", info.last_error_message or "the bot is too slow"
            )
