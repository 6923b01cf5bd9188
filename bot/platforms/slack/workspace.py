"""What the bot knows of its workspace, and finds out in the three seconds that Slack allows for an answer."""

import asyncio
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.chats.backfill import Ledger
from bot.events import Command, Joined, Removed
from bot.platforms.base import TryLater
from bot.platforms.slack.api import BOT_IS_OUT, Api, Refused, pages
from bot.platforms.slack.backfill import Backfill
from bot.platforms.slack.channels import Channels
from bot.platforms.slack.directory import Directory
from bot.platforms.slack.installation import CHANNEL_TYPES, Identity
from bot.slack_markup import referenced_ids, to_text
from storage.chat import native_id

LOOK_UP_WITHIN = 0.8
HISTORY_WITHIN = 0.8
"""How long a command waits for the channel's missing messages. After that, its summary says so."""

_USER = re.compile(r"<@([A-Z0-9]+)")


class Workspace:
    def __init__(self, api: Api, ledger: Ledger, clock: Callable[[], float]) -> None:
        self._api = api
        self.clock = clock
        self.identity = Identity()
        self.identified = asyncio.Event()
        self.directory = Directory(api)
        self.channels = Channels(clock)
        self.backfill = Backfill(api, ledger, self.directory, self.channels, clock)

    async def learn(self, ids: Iterable[str]) -> bool:
        return await self.directory.learn(ids, LOOK_UP_WITHIN)

    async def join(self, joined: Joined, member: str | None) -> Joined:
        """`member` is someone in whose language the notice can be."""
        await self.learn([member] if member else [])
        joined.language = self.directory.person(member).language
        self.backfill.join(joined)
        return joined

    def leave(self, channel: str, time: float) -> Removed:
        removed = self.channels.leave(channel, time)
        if channel in self.channels.present:
            self.backfill.read(channel, thorough=False)  # Shows whether the bot is still there.
        return removed

    async def complete(self, command: Command) -> Command:
        """Adds who asks, and lets the messages that it must see go first."""
        await asyncio.gather(
            self.learn({command.user, *referenced_ids(command.text)}),
            self.backfill.wait_for(native_id(command.chat), HISTORY_WITHIN),
        )
        person, mentioned = self.directory.person(command.user), _USER.search(command.text)
        return replace(
            command,
            text=to_text(command.text, self.directory.names),
            names=person.names,
            language=person.language,
            mentioned_user=mentioned[1] if mentioned else None,
        )

    async def has_bot(self, channel: str) -> bool | None:
        """Commands can be typed anywhere. None when Slack does not say in time."""
        if self.channels.heard_lately(channel):
            return True
        try:
            async with asyncio.timeout(LOOK_UP_WITHIN):
                return await self._ask_whether_in(channel)
        except (Refused, TryLater, TimeoutError) as error:
            # The scope that is missing is the one for group messages, which the bot does not serve.
            if isinstance(error, Refused) and error.code in (*BOT_IS_OUT, "missing_scope"):
                return False
            return channel in self.channels.present or None

    async def _ask_whether_in(self, channel: str) -> bool:
        described = (await self._api.call("conversations.info", channel=channel)).get("channel") or {}
        self.directory.note_channel(channel, described)
        if "is_member" in described:
            return bool(described["is_member"])
        async for page in pages(self._api.call, "users.conversations", types=CHANNEL_TYPES):
            if any(listed.get("id") == channel for listed in page.get("channels") or []):
                return True
        return False
