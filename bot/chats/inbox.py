"""Where adapters hand in their events."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress

from bot.chats.ingest import Ingest, Outcome
from bot.commands.call import Effect
from bot.commands.router import needs_admin_check
from bot.events import Command, Event
from bot.patience import patiently
from bot.platforms.base import ChatChanged, Platform, TryLater, Undeliverable
from storage.chat import platform_of

log = logging.getLogger(__name__)

PLATFORM_ERRORS = (TryLater, Undeliverable, ChatChanged)


class Inbox:
    def __init__(
        self,
        ingest: Ingest,
        platforms: Mapping[str, Platform],
        summarize_file: Callable[[Platform, Effect], Coroutine[None, None, None]],
        on_jobs: Callable[[], None],
    ) -> None:
        self._ingest = ingest
        self._platforms = platforms
        self._summarize_file = summarize_file
        self._on_jobs = on_jobs
        self._effects: set[asyncio.Task[None]] = set()

    async def accept(self, events: Sequence[Event]) -> None:
        """Returns once the events are durable."""
        await asyncio.gather(*(self._check_admin(event) for event in events if isinstance(event, Command)))
        await self.apply(events)

    async def apply(self, events: Sequence[Event]) -> None:
        """Commits the events to the store. One that cannot be applied is skipped, and holds up no other."""
        try:
            outcome = await patiently(self._ingest.apply, events)
        except Exception:
            if len(events) == 1:
                log.exception("Skipped a %s event in %s.", type(events[0]).__name__, events[0].chat)
                return
            await self.apply(events[: len(events) // 2])
            await self.apply(events[len(events) // 2 :])
        else:
            self._follow_up(outcome)

    async def settle(self) -> None:
        """Waits for the effects in progress."""
        await asyncio.gather(*self._effects)

    async def _check_admin(self, command: Command) -> None:
        """Asked anew each time, and before the command joins the line, so that applying it needs no network."""
        if command.admin is None and needs_admin_check(command):
            with suppress(*PLATFORM_ERRORS):
                command.admin = await self._platforms[platform_of(command.chat)].is_admin(
                    command.chat, command.user
                )

    def _follow_up(self, outcome: Outcome) -> None:
        if outcome.has_jobs:
            self._on_jobs()
        for effect in outcome.effects:
            if platform := self._platforms.get(platform_of(effect.chat)):
                task = asyncio.create_task(self._perform(platform, effect))
                self._effects.add(task)
                task.add_done_callback(self._effects.discard)

    async def _perform(self, platform: Platform, effect: Effect) -> None:
        with suppress(*PLATFORM_ERRORS):
            match effect.kind:
                case "working":
                    await platform.show_working(effect.chat, effect.destination, effect.text)
                case "pressed":
                    await platform.answer_press(effect.chat, effect.destination, effect.text)
                case "file":
                    await self._summarize_file(platform, effect)
