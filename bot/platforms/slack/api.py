"""Slack's Web API: its errors, its rate limits and its pages."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from yarl import URL

from bot.patience import Outage
from bot.platforms.base import TryLater, Undeliverable
from bot.platforms.payloads import Json

BOT_IS_OUT = ("not_in_channel", "channel_not_found")
UNINSTALLED = ("account_inactive", "token_revoked")
WRONG_TOKEN = (*UNINSTALLED, "invalid_auth", "not_authed", "token_expired", "not_allowed_token_type")

_LIMITED = ("ratelimited", "rate_limited")
_PASSING = (
    "internal_error", "fatal_error", "service_unavailable", "request_timeout", "fetch_members_failed",
    "team_added_to_org",
)  # fmt: skip
_WRITES = ("chat.postMessage", "chat.postEphemeral", "chat.update")
_POSTED = ("auth.test", "apps.connections.open")
_AT_ONCE = {"users.info": 8, "conversations.info": 4}
"""Any other method is waited for one call at a time, which is already faster than Slack allows for long."""


class Refused(Undeliverable):
    def __init__(self, method: str, answer: Mapping[str, Any]) -> None:
        self.code = str(answer.get("error"))
        self.needed = str(answer.get("needed") or "")
        """The scope that is missing, if that is the cause."""
        super().__init__(f"Slack refused {method} ({' '.join(filter(None, [self.code, self.needed]))}).")


class Api:
    """Its calls fail only with `Refused` and `TryLater`."""

    def __init__(self, token: str, url: str) -> None:
        self.client = AsyncWebClient(token, url, retry_handlers=[])
        self._url = URL(url)
        if proxy_bypass(self._url.host or ""):
            self.client.proxy = None  # The SDK reads HTTPS_PROXY, but not NO_PROXY.
        self._held_until: dict[str, float] = {}
        self._turns: dict[str, asyncio.Semaphore] = {}

    @property
    def session(self) -> aiohttp.ClientSession:
        # Without one, the SDK opens a new connection for each call.
        if self.client.session is None:
            self.client.session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30))
        return self.client.session

    async def aclose(self) -> None:
        await self.session.close()

    async def call(self, method: str, **arguments: object) -> AsyncSlackResponse:
        # Posting is limited for each channel, which the courier sees to; the rest, for the workspace.
        if (wait := self._wait_for(method)) > 0 and method != "chat.postMessage":
            raise TryLater("Slack's rate limit was reached.", wait)
        given = {name: value for name, value in arguments.items() if value is not None}
        self.client.session = self.session
        try:
            if method in _WRITES:
                return await self.client.api_call(method, json=given)
            verb = "POST" if method in _POSTED else "GET"
            return await self.client.api_call(method, http_verb=verb, params=given)
        except SlackApiError as error:
            raise self._meaning(method, error.response) from None
        except (aiohttp.ClientError, TimeoutError, AttributeError) as error:
            # The SDK raises AttributeError for an answer in plain text, such as a proxy's.
            raise TryLater(f"Slack cannot be reached ({type(error).__name__}).") from None

    async def insist(self, method: str, **arguments: object) -> AsyncSlackResponse:
        """Waits out rate limits and outages."""
        outage = Outage(longest_wait=30)
        turn = self._turns.setdefault(method, asyncio.Semaphore(_AT_ONCE.get(method, 1)))
        while True:
            try:
                async with turn:
                    await asyncio.sleep(self._wait_for(method))
                    answer = await self.call(method, **arguments)
            except TryLater as error:
                if error.wait is None:
                    await outage.wait(error)
            else:
                outage.end()
                return answer

    async def respond(self, response_url: str | None, message: Json) -> bool:
        """False when it has expired, is used up, or is not Slack's: a payload must not aim the bot."""
        if not (response_url and self._is_slacks(response_url)):
            return False
        try:
            request = self.session.post(
                response_url, json=message, allow_redirects=False, proxy=self.client.proxy
            )
            async with request as response:
                return response.status == 200 and '"ok":false' not in (await response.text()).replace(" ", "")
        except (aiohttp.ClientError, TimeoutError):
            return False

    def _is_slacks(self, address: str) -> bool:
        try:
            url, api = URL(address), self._url
            hosts = (api.host, f"hooks.{api.host}")
            return (url.scheme, url.port) == (api.scheme, api.port) and url.host in hosts
        except ValueError:
            return False

    def _wait_for(self, method: str) -> float:
        return max(self._held_until.get(method, 0) - time.monotonic(), 0)

    def _meaning(self, method: str, response: AsyncSlackResponse | aiohttp.ClientResponse) -> Exception:
        if not isinstance(response, AsyncSlackResponse):
            return TryLater("Slack's answer cannot be read.")
        answer = response.data if isinstance(response.data, dict) else {}
        code = answer.get("error")
        if response.status_code == 429 or code in _LIMITED:
            asked = str(response.headers.get("Retry-After", ""))
            wait = max(int(asked), 1) if asked.isdecimal() else 5
            self._held_until[method] = time.monotonic() + wait
            return TryLater("Slack's rate limit was reached.", wait)
        if response.status_code >= 500 or code in _PASSING:
            return TryLater(f"Slack is in trouble ({code or response.status_code}).")
        return Refused(method, {"error": f"HTTP {response.status_code}"} | answer)


async def pages(
    call: Callable[..., Awaitable[AsyncSlackResponse]], method: str, **arguments: object
) -> AsyncIterator[AsyncSlackResponse]:
    """A short page, or an empty one, need not be the last."""
    cursor = None
    while True:
        page = await call(method, limit=999, cursor=cursor, **arguments)
        yield page
        if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
            return
