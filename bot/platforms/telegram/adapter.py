"""The Telegram platform."""

import asyncio
import logging
import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import web
from telegram import (
    Bot,
    ChatMember,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    ReplyParameters,
)
from telegram.error import BadRequest, Forbidden, TelegramError
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from bot.events import Command, Event
from bot.platforms.base import (
    Accept,
    Audience,
    ChatChanged,
    Destination,
    Pace,
    Platform,
    PrivateChatClosed,
    TryLater,
    Undeliverable,
)
from bot.platforms.telegram.errors import REJECTED_TOKEN, WRONG_TOKEN, translated_errors
from bot.platforms.telegram.markup import to_html
from bot.platforms.telegram.menus import register_menus
from bot.platforms.telegram.receiving import Poller, Webhook, until_reached
from bot.platforms.telegram.updates import Json, Translator, is_in_chat
from bot.render.document import Document
from storage.chat import DAY, native_id
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)

LONGEST_TOAST = 200
_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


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
        self._translator = Translator("", False, clock)
        self._connected = asyncio.Event()

    @property
    def caught_up(self) -> bool:
        return self._receiver.caught_up

    async def listen(self, accept: Accept) -> None:
        try:
            await until_reached(self._bot.initialize)
            self._introduce()
            menus = asyncio.create_task(register_menus(self._bot))
            try:
                if isinstance(self._receiver, Poller):
                    await self._receiver.run(partial(self._handle, accept))
                else:
                    await self._receiver.run()
            finally:
                menus.cancel()
        except REJECTED_TOKEN:
            raise YoyakError(WRONG_TOKEN) from None
        except BadRequest:
            raise YoyakError(
                "YOYAK_TELEGRAM_API_URL does not answer like a Bot API server: correct it."
            ) from None

    async def close(self) -> None:
        await self._bot.shutdown()

    def routes(self, accept: Accept) -> Sequence[web.RouteDef]:
        if isinstance(self._receiver, Poller):
            return ()
        return [web.post(Webhook.PATH, partial(self._receiver.receive, handle=partial(self._handle, accept)))]

    async def post(self, chat: str, destination: Destination, document: Document) -> None:
        await self._connected.wait()
        with translated_errors(chat, self._clock):
            if destination.audience is not Audience.PRIVATE:
                await self._send(native_id(chat), chat, destination, document)
                return
            assert destination.asker is not None
            room = f"_{destination.thread}" if destination.thread else ""
            closed = PrivateChatClosed(
                f"https://t.me/{self._bot.username}?start=catchup_{native_id(chat)}{room}"
            )
            if destination.asker.startswith("-"):
                raise closed  # Someone writing as the group, or as a channel.
            try:
                await self._send(
                    destination.asker, chat, Destination(replaces=destination.replaces), document
                )
            except (Forbidden, BadRequest) as error:
                if isinstance(error, Forbidden) or "chat not found" in error.message.lower():
                    raise closed from None
                raise

    async def show_working(self, chat: str, destination: Destination, text: str) -> None:
        with translated_errors(chat, self._clock):
            await self._bot.send_chat_action(
                native_id(chat), "typing", message_thread_id=_number(destination.thread)
            )

    async def answer_press(self, chat: str, destination: Destination, text: str) -> None:
        assert destination.via is not None
        with translated_errors(chat, self._clock):
            await self._bot.answer_callback_query(destination.via, text[:LONGEST_TOAST] or None)

    async def is_admin(self, chat: str, user: str) -> bool:
        with translated_errors(chat, self._clock):
            try:
                return (await self._member(chat, user))["status"] in _ADMINS
            except BadRequest:
                # Looking up one member is only promised to bots that are admins themselves.
                admins = await self._look_up("getChatAdministrators", chat)
                return any(str(admin["user"]["id"]) == user for admin in admins)

    async def is_member(self, chat: str, user: str) -> bool:
        if user.startswith("-"):
            return True  # It wrote there, and `post` will send it nothing but the link to a private chat.
        try:
            with translated_errors(chat, self._clock):
                return is_in_chat(await self._member(chat, user))
        except Undeliverable:
            return False

    async def download(self, attachment: str) -> bytes:
        with translated_errors("", self._clock):
            return bytes(await (await self._bot.get_file(attachment)).download_as_bytearray())

    def _introduce(self) -> None:
        self._translator.username = self._bot.username
        self._translator.privacy_mode = self._bot.can_read_all_group_messages is False
        if self._translator.privacy_mode:
            log.warning(
                "Privacy mode is on, so the bot sees messages only in groups where it is an admin. "
                "Turn it off in BotFather (/setprivacy), then add the bot to its groups again."
            )
        self._connected.set()
        self._on_connected(self._bot.username)

    async def _handle(self, accept: Accept, updates: list[Json]) -> None:
        await self._connected.wait()
        events: list[Event] = []
        for update in updates:
            try:
                if self._translator.privacy_mode and "my_chat_member" in update:
                    await self._recheck_privacy_mode()
                event = self._translator.translate(update)
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
                log.exception("Skipped an update of an unknown shape.")
                continue
            if isinstance(event, Command) and not (event.private or event.pressed):
                event.blind = await self._is_blind(event.chat)
            if event:
                events.append(event)
        if events:
            await accept(events)

    async def _recheck_privacy_mode(self) -> None:
        """The cure that the bot names, turning it off and adding the bot again, includes no restart."""
        with suppress(TelegramError):
            me = await self._bot.get_me(read_timeout=5)
            self._translator.privacy_mode = me.can_read_all_group_messages is False

    async def _is_blind(self, chat: str) -> bool | None:
        if not self._translator.privacy_mode or chat in self._translator.overheard:
            return False
        with suppress(TryLater, Undeliverable, ChatChanged):
            return not await self.is_admin(chat, str(self._bot.id))
        return None

    async def _member(self, chat: str, user: str) -> Json:
        member: Json = await self._look_up("getChatMember", chat, user_id=int(user))
        return member

    async def _look_up(self, method: str, chat: str, **more: int) -> Any:
        """As plain JSON: the SDK's objects insist on every right that its own version of the API lists."""
        return await self._bot.do_api_request(method, {"chat_id": native_id(chat), **more}, read_timeout=5)

    async def _send(self, to: str, about: str, destination: Destination, document: Document) -> None:
        text = to_html(document, native_id(about))
        rows = [
            [InlineKeyboardButton(b.label, url=b.url or None, callback_data=b.command or None) for b in row]
            for row in document.buttons
        ]
        keyboard = InlineKeyboardMarkup(rows) if rows else None
        if destination.replaces:
            try:
                await self._bot.edit_message_text(
                    text,
                    int(to),
                    int(destination.replaces),
                    parse_mode="HTML",
                    reply_markup=keyboard,
                    link_preview_options=_NO_PREVIEW,
                )
                return
            except BadRequest as error:
                if "not modified" in error.message:
                    return
                # The post is gone or too old to edit, so a new one takes its place.
        reply_to = _number(destination.reply_to)
        await self._bot.send_message(
            int(to),
            text,
            parse_mode="HTML",
            reply_markup=keyboard,
            link_preview_options=_NO_PREVIEW,
            message_thread_id=_number(destination.thread),
            reply_parameters=ReplyParameters(reply_to, allow_sending_without_reply=True)
            if reply_to
            else None,
            # What nobody asked for should not make everybody's phone ring.
            disable_notification=destination.asker is None and to == native_id(about),
        )


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdigit() else None
