"""A Slack workspace on loopback: the Web API, Socket Mode, signed HTTP events and response URLs."""

import asyncio
import hashlib
import hmac
import json
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count, islice
from urllib.parse import urlencode

import aiohttp
from aiohttp import web

from tests.support.running import Loop
from tests.support.slack_rules import spec_violations
from tests.support.slack_workspace import TEAM, Refused, Workspace

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-fake-for-tests", "xapp-fake-for-tests", "fake-signing-secret"
SCOPES = "commands,chat:write,users:read,channels:history,groups:history,channels:read,groups:read"


def signed(body, at=None, secret=SIGNING_SECRET):
    at = str(int(at or time.time()))
    signature = hmac.new(secret.encode(), f"v0:{at}:{body}".encode(), hashlib.sha256).hexdigest()
    kind = "application/json" if body.startswith("{") else "application/x-www-form-urlencoded"
    return {"X-Slack-Request-Timestamp": at, "X-Slack-Signature": f"v0={signature}", "Content-Type": kind}


def http_body(payload):
    if "command" in payload:
        return urlencode(payload)
    return json.dumps(payload) if "event" in payload else urlencode({"payload": json.dumps(payload)})


class FakeSlack(Workspace):
    """What it pushes is offered again, in order, until it is acknowledged."""

    def __init__(self, clock=time.time):
        super().__init__(clock, self.push_event)
        self.scopes = SCOPES
        self.calls = defaultdict(list)
        self.failures = defaultdict(list)
        """By method: what its next calls are refused with."""
        self.down = {}
        """By method: what it is refused with for as long as it is in here."""
        self.held = set()
        """Methods that do not answer for as long as they are in here."""
        self.retries_first = False
        """Whether history is answered only once every event that waits has been taken."""
        self.request_url = None
        """Where events go over HTTP, when no socket is open."""
        self.in_flight = 1
        self.unacknowledged = {}
        self.acknowledged = {}
        self.on_acknowledged = lambda: None
        self.connections = 0
        self._numbers = count(1)
        self._responses = {}
        self._socket = None
        self._sent = set()
        self._loop = Loop()
        self._pushed = asyncio.Event()
        app = web.Application()
        app.router.add_route("*", "/api/{method}", self._call)
        app.add_routes([web.get("/socket", self._connect), web.post("/respond/{id}", self._respond)])
        app.cleanup_ctx.append(self._delivering)
        self.url, self._runner = self._loop.serve(app)
        self.api_url = f"{self.url}/api/"

    def close(self):
        self._loop.run(self._runner.cleanup())
        self._loop.close()

    def push(self, payload):
        """Returns the key under which it will be in `acknowledged`."""
        key = str(next(self._numbers))
        self.unacknowledged[key] = payload
        self._loop.loop.call_soon_threadsafe(self._pushed.set)
        return key

    def push_event(self, event):
        wrapper = {"type": "event_callback", "team_id": TEAM, "event_time": int(self.clock())}
        return self.push(wrapper | {"event": event})

    def response_url(self, channel, user, post=None):
        key = str(next(self._numbers))
        self._responses[key] = (channel, user, post, self.clock() + 1800, iter(range(5)))
        return f"{self.url}/respond/{key}"

    def drop_socket(self, reason=None):
        socket, self._socket = self._socket, None
        self._loop.run(
            socket.send_json({"type": "disconnect", "reason": reason}) if reason else socket.close()
        )

    async def _delivering(self, app):
        async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as tasks:
            delivery = tasks.create_task(self._deliver(session, tasks))
            yield
            self.request_url = None
            delivery.cancel()

    async def _deliver(self, session, tasks):
        while True:
            self._pushed.clear()
            for key, payload in list(
                islice(self.unacknowledged.items(), 500 if self._socket else self.in_flight)
            ):
                if key in self._sent or not (self._socket or self.request_url):
                    continue
                self._sent.add(key)
                if self._socket:
                    kind = (
                        "events_api"
                        if "event" in payload
                        else "slash_commands"
                        if "command" in payload
                        else "interactive"
                    )
                    with suppress(ConnectionError):
                        await self._socket.send_json({"envelope_id": key, "type": kind, "payload": payload})
                else:
                    tasks.create_task(self._send_request(session, key, http_body(payload)))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._pushed.wait(), 0.1)

    async def _send_request(self, session, key, body):
        with suppress(aiohttp.ClientError, TypeError):
            async with session.post(self.request_url, data=body.encode(), headers=signed(body)) as response:
                if response.status == 200:
                    self._acknowledge(key, json.loads(await response.text() or "null"))
        self._sent.discard(key)

    def _acknowledge(self, key, answer):
        if payload := self.unacknowledged.get(key):
            if answer:
                self._post(payload["channel_id"], answer, payload["user_id"])
            self.acknowledged[key] = payload
            del self.unacknowledged[key]
            self._sent.discard(key)
            self._pushed.set()
            self.on_acknowledged()

    def _apps_connections_open(self):
        return {"url": self.url.replace("http", "ws") + "/socket"}

    async def _connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": 1})
        self._socket, self._sent = socket, set()
        self.connections += 1
        self._pushed.set()
        try:
            async for frame in socket:
                self._acknowledge(frame.json()["envelope_id"], frame.json().get("payload"))
        finally:
            self._socket = None if self._socket is socket else self._socket
        return socket

    async def _respond(self, request):
        channel, user, post, expires_at, uses = self._responses[request.match_info["id"]]
        message = await request.json()
        if "response_url" in self.down or self.clock() > expires_at or next(uses, None) is None:
            return web.Response(status=404, text="expired_url")
        if post and message.get("replace_original", True):
            post.write(message)
        else:
            self._post(channel, message, user if message.get("response_type") != "in_channel" else None)
        return web.Response(text="ok")

    async def _call(self, request):
        method = request.match_info["method"]
        given = await request.json() if request.content_type == "application/json" else dict(request.query)
        self.violations += spec_violations(method, given)
        self.calls[method].append(given | {"at": time.monotonic()})
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        headers = {"x-oauth-scopes": self.scopes} if self.scopes else {}
        is_later = self.retries_first and method == "conversations.history"
        while method in self.held or (is_later and self.unacknowledged):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        try:
            if request.headers.get("Authorization") != f"Bearer {token}":
                raise Refused("invalid_auth")
            if refusal := self.down.get(method) or self.down.get("*"):
                raise refusal
            if self.failures[method]:
                raise self.failures[method].pop(0)
            answer = getattr(self, "_" + method.replace(".", "_"))(**given)
            return web.json_response({"ok": True, **answer}, headers=headers)
        except Refused as refused:
            headers |= {"retry-after": str(refused.retry_after)} if refused.retry_after else {}
            answer = {"ok": False, "error": refused.error, **refused.more}
            return web.json_response(answer, status=refused.status, headers=headers)
