"""Stores what arrives side by side in the order of its arrival, many events to a commit."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Sequence

from bot.events import Event
from bot.platforms.base import Accept

LARGEST_BATCH = 500
MOST_WAITING = 20_000

_Place = tuple[asyncio.Future[Sequence[Event]], asyncio.Event]


class Intake:
    def __init__(self) -> None:
        self._line: deque[_Place] = deque()
        self._waiting = asyncio.Event()

    @property
    def full(self) -> bool:
        return len(self._line) >= MOST_WAITING

    async def store(self, events: Awaitable[Sequence[Event]]) -> None:
        """Takes its place in the line at once, while names are still being looked up."""
        stored = asyncio.Event()
        self._line.append((asyncio.ensure_future(events), stored))
        self._waiting.set()
        await stored.wait()

    async def run(self, accept: Accept) -> None:
        while await self._waiting.wait():
            await asyncio.wait([self._line[0][0]])
            batch: list[_Place] = []
            while self._line and self._line[0][0].done() and len(batch) < LARGEST_BATCH:
                batch.append(self._line.popleft())
            if not self._line:
                self._waiting.clear()
            if events := [event for translated, _ in batch for event in translated.result()]:
                await accept(events)
            for _, stored in batch:
                stored.set()
