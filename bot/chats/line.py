"""Lets callers who arrive during one commit share the next."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from bot.events import Event

MOST_EVENTS = 2000
"""In one commit, since everything else that writes waits for it."""


class Line:
    """Events are handed on in the order in which they joined."""

    def __init__(self, make_durable: Callable[[Sequence[Event]], Awaitable[None]]) -> None:
        self._make_durable = make_durable
        self._waiting: dict[asyncio.Future[None], tuple[float, Sequence[Event]]] = {}
        self._mover: asyncio.Task[None] | None = None

    @property
    def lag(self) -> float:
        """For how many seconds the first in line has waited."""
        # Copied in one step, since other threads ask.
        return max((time.monotonic() - since for since, _ in self._waiting.copy().values()), default=0)

    async def join(self, events: Sequence[Event]) -> None:
        """A caller who gives up leaves the line, so an outage cannot fill the memory with its retries."""
        done = asyncio.get_running_loop().create_future()
        self._waiting[done] = (time.monotonic(), events)
        if self._mover is None or self._mover.done():
            self._mover = asyncio.create_task(self._move())
        try:
            await done
        finally:
            self._waiting.pop(done, None)

    async def close(self) -> None:
        if self._mover:
            self._mover.cancel()
            await asyncio.wait([self._mover])
        for done in self._waiting:
            done.cancel()

    async def _move(self) -> None:
        while group := [done for done in self._waiting if not done.done()]:
            events = [event for done in group for event in self._waiting[done][1]]
            try:
                for start in range(0, len(events), MOST_EVENTS):
                    await self._make_durable(events[start : start + MOST_EVENTS])
            except Exception as error:
                for done in group:
                    if not done.done():
                        done.set_exception(error)
            for done in group:
                if not done.done():
                    done.set_result(None)
