"""The names of people and channels, looked up once and kept for a while."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.platforms.payloads import Json
from bot.platforms.slack.api import Api, Refused

FRESH_FOR = 3600


@dataclass(frozen=True, slots=True)
class Person:
    names: tuple[str, ...] = ()
    """The one that others see comes first."""
    language: str | None = None


class Directory:
    def __init__(self, api: Api) -> None:
        self._api = api
        self.names: dict[str, str] = {}
        """As they may stand in a message's text."""
        self.titles: dict[str, str] = {}
        self._people: dict[str, Person] = {}
        self._learnt_at: dict[str, float] = {}
        self._asking: dict[str, tuple[asyncio.Task[None], float]] = {}

    def person(self, user: str | None) -> Person:
        return self._people.get(user or "", Person())

    def note_user(self, user: str, described: Json) -> None:
        profile = described.get("profile") or {}
        names = (
            profile.get("display_name"),
            profile.get("real_name"),
            *map(described.get, ("real_name", "name")),
        )
        person = Person(tuple(dict.fromkeys(filter(None, names))), described.get("locale"))
        self._people[user] = person
        self._learnt_at[user] = time.monotonic()
        if person.names:
            self.names[user] = person.names[0]

    def note_channel(self, channel: str, described: Json) -> None:
        self._learnt_at[channel] = time.monotonic()
        self.titles[channel] = described.get("name") or ""
        # Slack hides a private channel's name from those outside it, so a summary must not give it away.
        self.names[channel] = "private-channel" if described.get("is_private") else self.titles[channel]

    async def learn(self, ids: Iterable[str], patience: float | None = None) -> bool:
        """False when Slack has been asked about one for longer than `patience`. The asking goes on."""
        now, unknown = time.monotonic(), []
        for id in ids:
            learnt_at = self._learnt_at.get(id)
            # User groups come with their label, and looking one up would take another scope.
            if id.startswith("S") or (learnt_at is not None and now - learnt_at < FRESH_FOR):
                continue
            if id not in self._asking:
                self._asking[id] = asyncio.create_task(self._ask(id)), now
            if learnt_at is None:
                unknown.append(self._asking[id])
        if not unknown:
            return True
        tasks, asked_at = zip(*unknown, strict=True)
        timeout = None if patience is None else max(max(asked_at) + patience - now, 0)
        return not (await asyncio.wait(tasks, timeout=timeout))[1]

    def close(self) -> None:
        for task, _ in self._asking.values():
            task.cancel()

    async def _ask(self, id: str) -> None:
        try:
            # A private channel, or someone from outside, may be hidden from the bot.
            with suppress(Refused):
                if id.startswith(("C", "G", "D")):
                    channel = (await self._api.insist("conversations.info", channel=id)).get("channel") or {}
                    self.note_channel(id, channel)
                else:
                    answer = await self._api.insist("users.info", user=id, include_locale=True)
                    self.note_user(id, answer.get("user") or {})
        finally:
            self._learnt_at[id] = time.monotonic()
            del self._asking[id]
