"""The Telegram platform."""

import asyncio
import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from bot.platforms.base import Accept, Destination, Platform, Undeliverable
from bot.platforms.pacing import Pace
from bot.platforms.telegram import members
from bot.platforms.telegram.errors import REJECTED_TOKEN, WRONG_SERVER, WRONG_TOKEN, translated_errors
from bot.platforms.telegram.menus import register_menus
from bot.platforms.telegram.receiving import Poller, Webhook, until_reached
from bot.platforms.telegram.reception import Reception
from bot.platforms.telegram.sending import number_of, send
from bot.render.document import Document
from storage.chat import DAY, native_id
from summarizer.errors import YoyakError

LONGEST_TOAST = 200


class Telegram(Platform):
    name = "telegram"
    pace = Pace(per_second=25, chat_gap=1, chat_per_minute=20)
    holds_backlog_for = DAY

    def __init__(
        self,
        token: str,
        api_url: str,
        webhook_url: str | None,
        on_connected: Callable[[str], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`on_connected` is given the bot's username."""
        # Raw updates are wanted, and both forms of `retry_after` are handled.
        warnings.filterwarnings("ignore", category=PTBUserWarning)
        root = api_url.rstrip("/")
        self._bot = Bot(
            token,
            base_url=f"{root}/bot",
            base_file_url=f"{root}/file/bot",
            # A post that times out may have arrived and is then sent twice, so be slow to give up on one.
            request=HTTPXRequest(connection_pool_size=32, read_timeout=30, write_timeout=30, pool_timeout=10),
        )
        self._receiver = Webhook(self._bot, webhook_url) if webhook_url else Poller(self._bot)
        self.listens_alone = not webhook_url
        self._on_connected = on_connected
        self._clock = clock
        self._reception = Reception(self._bot, clock)

    @property
    def caught_up(self) -> bool:
        return self._receiver.caught_up

    async def listen(self, accept: Accept) -> None:
        try:
            await until_reached(self._bot.initialize)
            self._reception.open()
            self._on_connected(self._bot.username)
            menus = asyncio.create_task(register_menus(self._bot))
            try:
                if isinstance(self._receiver, Poller):
                    await self._receiver.run(partial(self._reception.handle, accept))
                else:
                    await self._receiver.run()
            finally:
                menus.cancel()
        except REJECTED_TOKEN:
            raise YoyakError(WRONG_TOKEN) from None
        except BadRequest:
            raise YoyakError(WRONG_SERVER) from None

    async def close(self) -> None:
        await self._bot.shutdown()

    def routes(self, accept: Accept) -> Sequence[web.RouteDef]:
        if isinstance(self._receiver, Poller):
            return ()
        handle = partial(self._reception.handle, accept)
        return [web.post(Webhook.PATH, partial(self._receiver.receive, handle=handle))]

    async def post(self, chat: str, destination: Destination, document: Document) -> None:
        await self._reception.opened.wait()
        with translated_errors(chat, self._clock):
            await send(self._bot, native_id(chat), destination, document)

    async def show_working(self, chat: str, destination: Destination, text: str) -> None:
        with translated_errors(chat, self._clock):
            await self._bot.send_chat_action(
                native_id(chat), "typing", message_thread_id=number_of(destination.thread)
            )

    async def answer_press(self, chat: str, destination: Destination, text: str) -> None:
        assert destination.via is not None
        with translated_errors(chat, self._clock):
            await self._bot.answer_callback_query(destination.via, text[:LONGEST_TOAST] or None)

    async def is_admin(self, chat: str, user: str) -> bool:
        with translated_errors(chat, self._clock):
            return await members.is_admin(self._bot, chat, user)

    async def is_member(self, chat: str, user: str) -> bool:
        try:
            with translated_errors(chat, self._clock):
                return await members.is_member(self._bot, chat, user)
        except Undeliverable:
            return False

    async def download(self, attachment: str) -> bytes:
        with translated_errors("", self._clock):
            return bytes(await (await self._bot.get_file(attachment)).download_as_bytearray())
