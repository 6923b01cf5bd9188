"""The two ways in which payloads arrive. In both, one is acknowledged only after it is durable."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
from aiohttp import web
from slack_bolt import BoltResponse
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp

from bot.patience import Outage
from bot.platforms.base import TryLater
from bot.platforms.payloads import MISSHAPEN, Json
from bot.platforms.slack.api import Api
from bot.platforms.slack.installation import socket_address
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)

Handle = Callable[[Json], Awaitable[Json | None]]
"""Returns what to answer with, if anything. Raises `TryLater` for what must not be acknowledged."""

PING_EVERY = 10
LAST_ACKS_SECONDS = 3
ASK_AGAIN_AFTER = 60


class Webhook:
    PATH = "/slack/events"

    def __init__(self, api: Api, signing_secret: str, handle: Handle) -> None:
        self._handle = handle
        self._warned = False
        # Bolt checks the signature and its age first. Its listeners would acknowledge before the commit,
        # or leave unknown events unanswered, so all that passes is taken ahead of them.
        self._app = AsyncApp(
            name="yoyak", client=api.client, signing_secret=signing_secret, before_authorize=self._take
        )

    async def receive(self, request: web.Request) -> web.Response:
        try:
            bolt_request = await to_bolt_request(request)
        except (*MISSHAPEN, LookupError, RecursionError):
            raise web.HTTPBadRequest from None
        response = await self._app.async_dispatch(bolt_request)
        if response.status == 401 and not self._warned:
            self._warned = True
            log.warning(
                "Refused a request with a wrong or old signature. If it came from Slack, "
                "check YOYAK_SLACK_SIGNING_SECRET and this machine's clock."
            )
        return await to_aiohttp_response(response)

    async def _take(self, body: Json) -> BoltResponse:
        if body.get("type") == "url_verification":
            return BoltResponse(status=200, body={"challenge": body.get("challenge")})
        try:
            return BoltResponse(status=200, body=await self._handle(body) or "")
        except TryLater:
            return BoltResponse(status=503)


class Socket:
    """The SDK's own client retries a spent address and a wrong token for ever, and tells of no gap."""

    def __init__(
        self, api: Api, app_token: str, handle: Handle, on_connected: Callable[[bool], None]
    ) -> None:
        """`on_connected` is told whether events may have been missed."""
        self._api = api
        self._app_token = app_token
        self._handle = handle
        self._on_connected = on_connected
        self._outage = Outage(longest_wait=10)
        self.connected = False

    async def run(self) -> None:
        planned = False
        address = await socket_address(self._api.insist, self._app_token)
        while True:
            try:
                planned = await self._listen(address, missed=not planned)
            except (aiohttp.ClientError, TimeoutError):
                planned = False
            if not planned:
                await self._outage.wait("The connection to Slack was lost.")
            address = await self._next_address()

    async def _next_address(self) -> str:
        """A token that is withdrawn now must not stop the process, which still has data to erase."""
        while True:
            try:
                return await socket_address(self._api.insist, self._app_token)
            except YoyakError as error:
                log.error("%s", error)
                await asyncio.sleep(ASK_AGAIN_AFTER)

    async def _listen(self, address: str, missed: bool) -> bool:
        """True if Slack ended it as a matter of routine."""
        answering: set[asyncio.Task[None]] = set()
        connecting = self._api.session.ws_connect(address, heartbeat=PING_EVERY, proxy=self._api.client.proxy)
        async with connecting as socket:
            self.connected = True
            self._on_connected(missed)
            # One that drops again at once must not reset the growing wait.
            steady = asyncio.get_running_loop().call_later(PING_EVERY, self._outage.end)
            try:
                async for frame in socket:
                    envelope = _envelope(frame)
                    if envelope.get("type") == "disconnect":
                        if answering:
                            await asyncio.wait(answering, timeout=LAST_ACKS_SECONDS)
                        return envelope.get("reason") in ("warning", "refresh_requested")
                    if "envelope_id" in envelope:
                        task = asyncio.create_task(self._answer(socket, envelope))
                        answering.add(task)
                        task.add_done_callback(answering.discard)
            finally:
                self.connected = False
                steady.cancel()
                for task in answering:
                    task.cancel()
        return False

    async def _answer(self, socket: aiohttp.ClientWebSocketResponse, envelope: Json) -> None:
        with suppress(TryLater, aiohttp.ClientError, ConnectionError):
            answer = await self._handle(envelope.get("payload") or {})
            payload = {"payload": answer} if answer else {}
            await socket.send_json({"envelope_id": envelope["envelope_id"], **payload})


def _envelope(frame: aiohttp.WSMessage) -> Json:
    with suppress(ValueError, TypeError):
        if isinstance(envelope := json.loads(frame.data), dict):
            return envelope
    return {}
