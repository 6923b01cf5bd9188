"""Which channels the bot is in, as far as this process knows."""

import math
from collections.abc import Callable, Iterable

from bot.events import Removed
from bot.platforms.slack.entries import chat_key

TRUSTED_FOR = 600
"""Slack does not always tell of a removal, so older proof is checked before it is relied on."""


class Channels:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.present: dict[str, float] = {}
        """The latest moment at which the bot was there."""
        self._left_at: dict[str, float] = {}
        self._heard_at: dict[str, float] = {}

    def remember(self, channels: Iterable[str]) -> None:
        self.present = dict.fromkeys(channels, 0.0) | self.present

    def enter(self, channel: str, time: float) -> bool:
        """Notes that the bot was there at that time. True if that is news."""
        if time <= self._left_at.get(channel, 0):
            return False
        known = self.present.get(channel)
        self.present[channel] = max(time, known or 0)
        return known is None

    def hear(self, channel: str, time: float) -> bool:
        """The same, by an event from the channel."""
        news = self.enter(channel, time)
        if channel in self.present:
            self._heard_at[channel] = self._clock()
        return news

    def heard_lately(self, channel: str) -> bool:
        return self._clock() - self._heard_at.get(channel, -math.inf) < TRUSTED_FOR

    def leave(self, channel: str, time: float | None = None) -> Removed:
        """A removal that is older than the latest proof leaves the channel present, but in doubt."""
        time = time or self._clock()
        self._heard_at.pop(channel, None)
        if time >= self.present.get(channel, 0):
            self.present.pop(channel, None)
            self._left_at[channel] = time
        return Removed(chat_key(channel), time)

    def move(self, old: str, new: str) -> bool:
        """True if the bot is in that channel."""
        if old in self.present:
            self.present[new] = self.present.pop(old)
            return True
        return False

    def leave_all(self) -> list[Removed]:
        return [self.leave(channel) for channel in list(self.present)]
