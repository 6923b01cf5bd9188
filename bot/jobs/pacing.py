"""Keeps posts within a platform's flood limits."""

import time
from collections import deque

from aiolimiter import AsyncLimiter

from bot.platforms.base import Pace


class Pacer:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        # One at a time, evenly: a bucket that allowed bursts could put twice the rate into one second.
        self.overall = AsyncLimiter(1, 1 / pace.per_second)
        self._posted: dict[str, deque[float]] = {}
        self._held_until: dict[str, float] = {}

    def resting(self) -> set[str]:
        """The chats that may not be posted to now."""
        now = time.monotonic()
        self._posted = {chat: times for chat, times in self._posted.items() if now - times[-1] < 60}
        self._held_until = {chat: until for chat, until in self._held_until.items() if until > now}
        return set(self._held_until)

    def posted(self, chat: str) -> None:
        now = time.monotonic()
        times = self._posted.setdefault(chat, deque(maxlen=self._pace.chat_per_minute))
        times.append(now)
        self.hold(chat, max(self._pace.chat_gap, times[0] + 60 - now if len(times) == times.maxlen else 0))

    def hold(self, chat: str, seconds: float) -> None:
        self._held_until[chat] = max(self._held_until.get(chat, 0), time.monotonic() + seconds)
