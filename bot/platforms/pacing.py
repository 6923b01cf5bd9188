"""Keeps posts within a platform's flood limits."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

LOOK_AGAIN_AFTER = 0.05


@dataclass(frozen=True, slots=True)
class Pace:
    """How fast the platform lets the bot post."""

    per_second: int = 1000
    chat_gap: float = 0
    chat_per_minute: int = 1000


class Pacer:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        # A place is free again a second after its post was answered. Pacing by the time of sending would let
        # posts that the network held up reach the platform within one second with the next ones.
        self._places = asyncio.Semaphore(pace.per_second)
        self._posted: dict[str, deque[float]] = {}
        self._held_until: dict[str, float] = {}
        self._posting: set[str] = set()

    def resting(self) -> set[str]:
        """The chats that may not be posted to now."""
        now = time.monotonic()
        self._posted = {chat: times for chat, times in self._posted.items() if now - times[-1] < 60}
        self._held_until = {chat: until for chat, until in self._held_until.items() if until > now}
        return {*self._held_until, *self._posting}

    @asynccontextmanager
    async def turn(self, chat: str) -> AsyncIterator[None]:
        """Waits until one post may go to the chat."""
        while (rest := self._held_until.get(chat, 0) - time.monotonic()) > 0 or chat in self._posting:  # noqa: ASYNC110
            await asyncio.sleep(max(rest, LOOK_AGAIN_AFTER))
        self._posting.add(chat)
        try:
            await self._places.acquire()
            try:
                yield
            finally:
                asyncio.get_running_loop().call_later(1, self._places.release)
        finally:
            self._posting.remove(chat)
            self._note_post(chat)

    def hold(self, chat: str, seconds: float) -> None:
        self._held_until[chat] = max(self._held_until.get(chat, 0), time.monotonic() + seconds)

    def _note_post(self, chat: str) -> None:
        now = time.monotonic()
        times = self._posted.setdefault(chat, deque(maxlen=self._pace.chat_per_minute))
        times.append(now)
        self.hold(chat, max(self._pace.chat_gap, times[0] + 60 - now if len(times) == times.maxlen else 0))
