"""Hands updates to the inbox, with what is known of whether privacy mode hides their group's messages."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from telegram import Bot
from telegram.error import TelegramError

from bot.events import Command, Event
from bot.platforms.base import Accept
from bot.platforms.payloads import MISSHAPEN, Json
from bot.platforms.telegram.errors import PRIVACY_MODE
from bot.platforms.telegram.members import is_admin
from bot.platforms.telegram.updates import Translator

log = logging.getLogger(__name__)


class Reception:
    def __init__(self, bot: Bot, clock: Callable[[], float]) -> None:
        self._bot = bot
        self._translator = Translator("", False, clock)
        self.opened = asyncio.Event()

    def open(self) -> None:
        """Once the SDK knows who the bot is."""
        self._translator.username = self._bot.username
        self._translator.privacy_mode = self._bot.can_read_all_group_messages is False
        if self._translator.privacy_mode:
            log.warning(PRIVACY_MODE)
        self.opened.set()

    async def handle(self, accept: Accept, updates: list[Json]) -> None:
        await self.opened.wait()
        if events := [event for update in updates if (event := await self._read(update))]:
            await accept(events)

    async def _read(self, update: Json) -> Event | None:
        try:
            if self._translator.privacy_mode and "my_chat_member" in update:
                await self._recheck_privacy_mode()
            event = self._translator.translate(update)
            if isinstance(event, Command) and not (event.private or event.pressed):
                event.blind = await self._is_blind(event.chat)
        except MISSHAPEN:
            log.exception("Skipped an update of an unknown shape.")
            return None
        return event

    async def _recheck_privacy_mode(self) -> None:
        """The cure that the bot names, turning it off and adding the bot again, includes no restart."""
        with suppress(TelegramError):
            me = await self._bot.get_me(read_timeout=5)
            self._translator.privacy_mode = me.can_read_all_group_messages is False

    async def _is_blind(self, chat: str) -> bool | None:
        if not self._translator.privacy_mode or chat in self._translator.overheard:
            return False
        with suppress(TelegramError, *MISSHAPEN):
            return not await is_admin(self._bot, chat, str(self._bot.id))
        return None
