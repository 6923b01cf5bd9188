"""A Slack workspace on loopback: the Web API, Socket Mode, signed HTTP events and response URLs."""

import asyncio
import hashlib
import hmac
import json
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from urllib.parse import urlencode

import aiohttp
from aiohttp import web

from tests.support.running import Loop
from tests.support.slack_rules import show, spec_violations

BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-fake-for-tests", "xapp-fake-for-tests", "fake-signing-secret"
BOT, TEAM, WORKSPACE_URL = "U0BOT", "T0HIKE", "https://hiking.slack.example/"
SCOPES = "commands,chat:write,users:read,channels:history,groups:history,channels:read,groups:read"


class Refused(Exception):
    def __init__(self, error, status=200, retry_after=None, **more):
        self.error, self.status, self.retry_after, self.more = error, status, retry_after, more


@dataclass(eq=False)
class Post:
    id: str
    channel: str
    thread: str | None
    only_for: str | None
    """Who alone sees it, if it is ephemeral."""
    request: dict = field(default_factory=dict)
    at: float = field(default_factory=time.monotonic)

    def write(self, request):
        shown = show(request)
        self.request, self.text, self.buttons = request, shown.text, shown.buttons
        self.links = [address for address, label in shown.links if label]


@dataclass
class Channel:
    name: str
    private: bool = False
    members: set = field(default_factory=set)
    messages: dict = field(default_factory=dict)


def signed(body, at=None, secret=SIGNING_SECRET):
    at = str(int(at or time.time()))
    signature = hmac.new(secret.encode(), f"v0:{at}:{body}".encode(), hashlib.sha256).hexdigest()
    kind = "application/json" if body.startswith("{") else "application/x-www-form-urlencoded"
    return {"X-Slack-Request-Timestamp": at, "X-Slack-Signature": f"v0={signature}", "Content-Type": kind}


def http_body(payload):
    if "command" in payload:
        return urlencode(payload)
    return json.dumps(payload) if "event" in payload else urlencode({"payload": json.dumps(payload)})


class FakeSlack:
    """What it pushes is offered again, in order, until it is acknowledged."""

    def __init__(self, clock=time.time):
        self.clock = clock
        self.channels = {}
        self.users = {BOT: {"id": BOT, "name": "yoyak", "is_bot": True}}
        self.scopes = SCOPES
        self.page_size = 100
        self.posts = []
        self.calls = defaultdict(list)
        self.violations = []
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
        self.connections = 0
        self._numbers = count(1)
        self._stamps = set()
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

    def stamp(self, ago=0):
        while (ts := f"{self.clock() - ago:.6f}") in self._stamps:
            pass
        self._stamps.add(ts)
        return ts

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

    def _joined(self, channel):
        found = self.channels.get(channel)
        if not found or BOT not in found.members:
            raise Refused("not_in_channel" if found and not found.private else "channel_not_found")
        return found

    def _page(self, name, items, limit, cursor=0):
        end = int(cursor) + min(int(limit), self.page_size)
        more = {"response_metadata": {"next_cursor": str(end) if end < len(items) else ""}}
        return {name: items[int(cursor) : end], **more}

    def _post(self, channel, request, only_for=None):
        post = Post(self.stamp(), channel, request.get("thread_ts"), only_for)
        try:
            post.write(request)
        except ValueError as error:
            self.violations.append(str(error))
            raise Refused("invalid_blocks") from None
        self.posts.append(post)
        return post

    def _auth_test(self):
        return {"url": WORKSPACE_URL, "team_id": TEAM, "user_id": BOT, "bot_id": "B0BOT"}

    def _apps_connections_open(self):
        return {"url": self.url.replace("http", "ws") + "/socket"}

    def _users_info(self, user, include_locale=None):
        if user not in self.users:
            raise Refused("user_not_found")
        return {"user": {k: v for k, v in self.users[user].items() if k != "locale" or include_locale}}

    def _users_conversations(self, types, exclude_archived=None, **paging):
        listed = [(id, channel) for id, channel in self.channels.items() if BOT in channel.members]
        described = [{"id": id, "name": c.name, "is_private": c.private} for id, c in listed]
        return self._page("channels", described, **paging)

    def _conversations_info(self, channel):
        found = self.channels.get(channel)
        found = found if found and not found.private else self._joined(channel)
        return {
            "channel": {"name": found.name, "is_private": found.private, "is_member": BOT in found.members}
        }

    def _conversations_members(self, channel, **paging):
        return self._page("members", sorted(self._joined(channel).members), **paging)

    def _conversations_history(self, channel, oldest=0, **paging):
        messages = self._joined(channel).messages.copy()
        replies = defaultdict(list)
        for ts, message in messages.items():
            replies[message.get("thread_ts")].append(ts)
        shown = [
            message
            | (
                {"thread_ts": ts, "reply_count": len(r), "latest_reply": max(r)}
                if (r := replies.get(ts))
                else {}
            )
            for ts, message in sorted(messages.items(), reverse=True)
            if float(ts) > float(oldest)
            and ("thread_ts" not in message or message.get("subtype") == "thread_broadcast")
        ]
        return self._page("messages", shown, **paging)

    def _conversations_replies(self, channel, ts, **paging):
        messages = self._joined(channel).messages.copy()
        if ts not in messages:
            raise Refused("thread_not_found")
        thread = [
            m | {"thread_ts": ts} for id, m in sorted(messages.items()) if ts in (id, m.get("thread_ts"))
        ]
        return self._page("messages", thread, **paging)

    def _chat_getPermalink(self, channel, message_ts):
        if not (message := self._joined(channel).messages.get(message_ts)):
            raise Refused("message_not_found")
        within = f"?thread_ts={message['thread_ts']}&cid={channel}" if "thread_ts" in message else ""
        return {"permalink": f"{WORKSPACE_URL}archives/{channel}/p{message_ts.replace('.', '')}{within}"}

    def _chat_postMessage(self, **request):
        channel = self._joined(request["channel"])
        if request.get("unfurl_links") is not False or request.get("unfurl_media") is not False:
            self.violations.append("a post that unfurls")
        post = self._post(request["channel"], request)
        thread = {"thread_ts": post.thread} if post.thread else {}
        channel.messages[post.id] = {
            "ts": post.id,
            "user": BOT,
            "bot_id": "B0BOT",
            "text": request["text"],
            **thread,
        }
        self.push_event({"type": "message", "channel": post.channel, **channel.messages[post.id]})
        return {"ts": post.id}

    def _chat_postEphemeral(self, **request):
        if request["user"] not in self._joined(request["channel"]).members:
            raise Refused("user_not_in_channel")
        return {"message_ts": self._post(request["channel"], request, request["user"]).id}

    def _chat_update(self, **request):
        for post in self.posts:
            if (post.channel, post.id, post.only_for) == (request["channel"], request["ts"], None):
                post.write(request)
                return {"ts": post.id}
        raise Refused("message_not_found")
