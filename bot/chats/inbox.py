"""Where adapters hand in their events."""

import asyncio
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress

from bot import metrics
from bot.chats.ingest import Ingest, Outcome
from bot.chats.line import Line
from bot.chats.wire import to_line
from bot.commands.call import Effect
from bot.commands.router import needs_admin_check
from bot.events import Command, Edited, Event, Said
from bot.patience import patiently
from bot.platforms.base import ChatChanged, Platform, TryLater, Undeliverable
from storage.buffer import Buffer
from storage.chat import platform_of
from storage.errors import Superseded
from storage.store import Transaction, Turn

log = logging.getLogger(__name__)

PLATFORM_ERRORS = (TryLater, Undeliverable, ChatChanged)
EVENTS_PER_ENTRY = 100
POLL_SECONDS = 0.02
STALL_SECONDS = 1.5
"""An event that waits longer than this may belong in a timed post that is already due."""


class Inbox:
    def __init__(
        self,
        ingest: Ingest,
        platforms: Mapping[str, Platform],
        summarize_file: Callable[[Platform, Effect], Coroutine[None, None, None]],
        on_jobs: Callable[[], None],
        buffers: Mapping[str, Buffer],
    ) -> None:
        """Without `buffers`, which are by platform, events go straight to the store."""
        self._ingest = ingest
        self._platforms = platforms
        self._summarize_file = summarize_file
        self._on_jobs = on_jobs
        self._buffers = buffers
        self._line = Line(self._make_durable)
        self._stalled_until = -math.inf
        self._effects: set[asyncio.Task[None]] = set()

    @property
    def lag(self) -> float:
        """For how many seconds the oldest event has waited to become durable."""
        return self._line.lag

    @property
    def flowing(self) -> bool:
        """False during a stall, and just after it, until the platforms have noticed their backlog."""
        return self.lag < STALL_SECONDS and time.monotonic() > self._stalled_until

    async def accept(self, events: Sequence[Event]) -> None:
        """Returns once the events are durable."""
        await asyncio.gather(*(self._check_admin(event) for event in events if isinstance(event, Command)))
        await self._line.join(events)
        # Whoever fetches a chat's past goes on to mark it as complete, and that lets timed posts go.
        if self._buffers and (past := next((e for e in events if isinstance(e, Said) and e.past), None)):
            await _until_passed(self._buffers[platform_of(past.chat)])

    async def apply(self, events: Sequence[Event], turn: Turn | None = None) -> None:
        """Commits the events to the store. One that cannot be applied is set aside, and holds up no other."""
        try:
            outcome = await patiently(self._ingest.apply, events, turn)
        except Superseded:
            raise
        except Exception:
            if len(events) == 1:
                await self.set_aside(events[0])
                return
            await self.apply(events[: len(events) // 2], turn)
            await self.apply(events[len(events) // 2 :], turn)
        else:
            metrics.EVENTS.inc(len(events))
            self._follow_up(outcome)

    async def set_aside(self, broken: Event | bytes) -> None:
        if isinstance(broken, bytes):
            log.error("Set aside an unreadable entry of the buffer.")
        else:
            log.exception("Set aside a %s event in %s.", type(broken).__name__, broken.chat)
        await patiently(self._keep, broken)
        metrics.SET_ASIDE.inc()

    async def settle(self) -> None:
        """Waits for the effects in progress."""
        await asyncio.gather(*self._effects)

    async def close(self) -> None:
        # The platforms close next, and the answer to a file may still wait for its turn.
        for task in self._effects:
            task.cancel()
        await self._line.close()

    async def _make_durable(self, events: Sequence[Event]) -> None:
        began = time.monotonic()
        await (self._push(events) if self._buffers else self.apply(events))
        if time.monotonic() - began > STALL_SECONDS:
            self._stalled_until = time.monotonic() + STALL_SECONDS

    async def _push(self, events: Sequence[Event]) -> None:
        by_platform: defaultdict[str, list[bytes]] = defaultdict(list)
        for event in events:
            try:
                by_platform[platform_of(event.chat)].append(to_line(event))
            except ValueError:
                await self.set_aside(event)
        for name, lines in by_platform.items():
            starts = range(0, len(lines), EVENTS_PER_ENTRY)
            entries = [b"\n".join(lines[start : start + EVENTS_PER_ENTRY]) for start in starts]
            await patiently(self._buffers[name].push, entries)

    def _keep(self, broken: Event | bytes) -> None:
        with self._ingest.store.writing() as store:
            if isinstance(broken, bytes):
                store.set_aside.add(None, broken, self._ingest.clock())
            else:
                content = ascii(broken if self._may_keep(store, broken) else type(broken))
                store.set_aside.add(broken.chat, content.encode(), self._ingest.clock())

    def _may_keep(self, store: Transaction, event: Event) -> bool:
        """What somebody said needs their consent here too."""
        if not isinstance(event, Said | Edited):
            return True
        # The chat's own row may be what is broken.
        with suppress(Exception):
            member = (event.chat, event.message.speaker_id or "")
            if chat := store.chats.find(event.chat):
                rules, choice = self._ingest.rules[chat.platform], store.consents.of([member]).get(member)
                return rules.serves(chat) and rules.may_store(chat, choice, -math.inf)
        return False

    async def _check_admin(self, command: Command) -> None:
        """Asked anew each time, and before the command joins the line, so applying it needs no network."""
        if command.admin is None and needs_admin_check(command):
            platform = self._platforms[platform_of(command.chat)]
            try:
                command.admin = await platform.is_admin(command.chat, command.user)
            except PLATFORM_ERRORS:
                pass
            except Exception:
                # It would otherwise stop the bot, again at every start, since the update stays unconfirmed.
                log.exception("Could not check an admin in %s.", command.chat)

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


async def _until_passed(buffer: Buffer) -> None:
    """Returns when all that the buffer holds now has left it."""
    began = time.monotonic()
    while True:
        waited = time.monotonic() - began
        entries, oldest_age = await patiently(buffer.backlog)
        if not entries or oldest_age + POLL_SECONDS < waited:
            return
        await asyncio.sleep(POLL_SECONDS)
