"""The Slack platform."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web

from bot.chats.backfill import Ledger
from bot.chats.rules import rules_from
from bot.patience import patiently
from bot.platforms.base import Accept, Audience, ChatChanged, Destination, Platform, TryLater
from bot.platforms.pacing import Pace
from bot.platforms.payloads import Json
from bot.platforms.slack.api import BOT_IS_OUT, UNINSTALLED, WRONG_TOKEN, Api, Refused, pages
from bot.platforms.slack.blocks import to_message
from bot.platforms.slack.entries import is_direct
from bot.platforms.slack.installation import Uninstalled, identify, tokens_in
from bot.platforms.slack.receiving import Socket, Webhook
from bot.platforms.slack.reception import Reception
from bot.platforms.slack.workspace import Workspace
from bot.render.document import Document, text_document
from bot.settings import Settings
from bot.tasks import until_one_ends
from storage.chat import native_id

log = logging.getLogger(__name__)

ADMIN_CHECK_WITHIN = 1.2
FEELS_INSTANT = 1
_NO_PREVIEWS = {"unfurl_links": False, "unfurl_media": False}


class Slack(Platform):
    name = "slack"
    pace = Pace(per_second=5, chat_gap=1, chat_per_minute=60)

    def __init__(self, settings: Settings, ledger: Ledger) -> None:
        tokens = tokens_in(settings)
        self._api = api = Api(tokens.bot, settings.slack_api_url)
        self._ledger = ledger
        self._signing_secret = tokens.signing_secret
        self._workspace = Workspace(api, ledger, ledger.clock)
        self._backfill = self._workspace.backfill
        self._reception = Reception(api, self._workspace, rules_from(settings)[self.name])
        self._socket = (
            Socket(api, tokens.app, self._reception.handle, self._backfill.connected) if tokens.app else None
        )
        self._awaited: dict[asyncio.Event, set[str | None]] = {}
        """Each is set by a post to its chat, or by the answer to its command, which may be about another."""

    @property
    def caught_up(self) -> bool:
        return self._backfill.caught_up and (self._socket is None or self._socket.connected)

    async def listen(self, accept: Accept) -> None:
        workspace = self._workspace
        workspace.channels.remember(await patiently(self._ledger.channels, self.name))
        try:
            workspace.identity = await identify(self._api, self._api.insist)
        except Uninstalled:
            await accept(workspace.channels.leave_all())
            raise
        workspace.identified.set()
        log.info("Serving the Slack workspace at %s.", workspace.identity.url)
        parts = [self._reception.run(accept), self._backfill.run(accept, workspace.identity.user)]
        if self._socket:
            parts.append(self._socket.run())
        else:
            self._backfill.connected(missed=True)
        try:
            await until_one_ends(*parts)
        finally:
            workspace.directory.close()

    async def close(self) -> None:
        await self._api.aclose()

    def routes(self, accept: Accept) -> Sequence[web.RouteDef]:
        if not self._signing_secret:
            return ()
        webhook = Webhook(self._api, self._signing_secret, self._reception.handle)
        return [web.post(Webhook.PATH, webhook.receive)]

    async def post(self, chat: str, destination: Destination, document: Document) -> None:
        await self._workspace.identified.wait()
        for answered, signs in self._awaited.items():
            if signs & {chat, destination.via}:
                answered.set()
        channel = native_id(chat)
        try:
            await self._send(channel, destination, document)
        except Refused as refused:
            if refused.code == "user_not_in_channel":
                return  # It was for someone who has left, and for nobody else.
            if refused.code in (*BOT_IS_OUT, *UNINSTALLED) and not is_direct(channel):
                await self._api.respond(
                    destination.via, self._reception.refusal(destination.asker, "invite_first")
                )
                if refused.code in UNINSTALLED:
                    self._backfill.connected(missed=False)  # Finds that every other channel is lost too.
                raise ChatChanged(self._workspace.channels.leave(channel)) from None
            if refused.code in WRONG_TOKEN:
                raise TryLater("Slack rejected the bot's token.") from None
            raise

    async def show_working(self, chat: str, destination: Destination, text: str) -> None:
        """The words would stay on the asker's screen, so they are left unsaid when the answer is quick."""
        answered = asyncio.Event()
        self._awaited[answered] = {chat, destination.via or chat}
        try:
            await asyncio.wait_for(answered.wait(), FEELS_INSTANT)
        except TimeoutError:
            await self._send(native_id(chat), destination, text_document(text))
        finally:
            del self._awaited[answered]

    async def answer_press(self, chat: str, destination: Destination, text: str) -> None:
        if text:
            await self._send(native_id(chat), destination, text_document(text))

    async def is_admin(self, chat: str, user: str) -> bool:
        try:
            async with asyncio.timeout(ADMIN_CHECK_WITHIN):
                described = (await self._api.call("users.info", user=user)).get("user") or {}
        except TimeoutError:
            raise TryLater("Slack did not answer in time.") from None
        # In a shared channel, someone may be an admin of another workspace.
        teams = [described.get("team_id"), *((described.get("enterprise_user") or {}).get("teams") or [])]
        ours = self._workspace.identity.team
        belongs = (None in (ours, teams[0]) or ours in teams) and not described.get("is_stranger")
        return belongs and any(described.get(role) for role in ("is_admin", "is_owner", "is_primary_owner"))

    async def is_member(self, chat: str, user: str) -> bool:
        with suppress(Refused):
            async for page in pages(self._api.call, "conversations.members", channel=native_id(chat)):
                if user in (page.get("members") or []):
                    return True
        return False

    async def _send(self, channel: str, destination: Destination, document: Document) -> None:
        message = to_message(document, self._workspace.identity.url, channel)
        if destination.audience is not Audience.EVERYONE:
            await self._whisper(channel, destination, message)
            return
        if destination.replaces:
            # If the post is gone, or may no longer be edited, a new one takes its place.
            with suppress(Refused):
                await self._api.call(
                    "chat.update", channel=channel, ts=destination.replaces, parse="none", **message
                )
                return
        place = {"channel": channel, "thread_ts": destination.thread}
        await self._api.call("chat.postMessage", **place, **message, **_NO_PREVIEWS)

    async def _whisper(self, channel: str, destination: Destination, message: Json) -> None:
        """Only the response URL can overwrite an ephemeral post, and only the API can put one in a thread."""
        overwrites = destination.replaces is not None
        response = {"response_type": "ephemeral", "replace_original": overwrites, **message, **_NO_PREVIEWS}
        if (overwrites or not destination.thread) and await self._api.respond(destination.via, response):
            return
        place = {"channel": channel, "user": destination.asker, "thread_ts": destination.thread}
        await self._api.call("chat.postEphemeral", **place, **message)
