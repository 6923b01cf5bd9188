"""A Bot API server on loopback. Like Telegram, it forgets an update once a higher offset is asked for."""

import asyncio
import json
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice

from aiohttp import web

from tests.support.running import Loop
from tests.support.telegram_rules import parse_html, spec_violations

TOKEN = "4242:fake-token-for-tests"
BOT = {"id": 4242, "is_bot": True, "first_name": "yoyak", "username": "yoyak_test_bot"}
STRINGS = {
    "text",
    "callback_query_id",
    "file_id",
    "secret_token",
    "url",
    "action",
    "parse_mode",
    "language_code",
}
RIGHTS = dict.fromkeys(
    [
        "can_be_edited",
        "is_anonymous",
        "can_manage_chat",
        "can_delete_messages",
        "can_manage_video_chats",
        "can_restrict_members",
        "can_promote_members",
        "can_change_info",
        "can_invite_users",
        "can_post_stories",
        "can_edit_stories",
        "can_delete_stories",
    ],
    False,
)


class Refused(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.description, self.parameters = status, description, parameters


@dataclass
class Post:
    id: int
    chat: int
    text: str
    links: list
    buttons: dict
    """The callback data or the address, by label."""
    thread: int | None
    request: dict
    at: float = field(default_factory=time.monotonic)


class FakeTelegram:
    def __init__(self, clock=time.time):
        self.clock = clock
        self.updates = deque()
        self.posts = []
        self.calls = defaultdict(list)
        self.violations = []
        self.failures = defaultdict(list)
        """By method: what its next calls are refused with."""
        self.down = set()
        """Methods that fail for as long as they are in here."""
        self.statuses = {}
        """By chat and user; anyone else is a member."""
        self.muted_in = set()
        self.private_chats = set()
        self.files = {}
        self.privacy_mode = False
        self.webhook = None
        self.refused_at = None
        self.stall_at = None
        """Updates with a higher id are held back."""
        self.update_ids = count(1000)
        self.message_ids = defaultdict(lambda: count(1))
        self._loop = Loop()
        self._poll = None
        app = web.Application()
        app.add_routes(
            [web.post("/bot{token}/{method}", self._call), web.get("/file/bot{token}/{id}", self._file)]
        )
        self.url, self._runner = self._loop.serve(app)

    def close(self):
        self._loop.run(self._runner.cleanup())
        self._loop.close()

    def push(self, *payloads):
        """Each is a pair of a kind of update and its content."""
        self.updates.extend(
            [{"update_id": next(self.update_ids), kind: content} for kind, content in payloads]
        )
        self._loop.loop.call_soon_threadsafe(lambda: self._poll and self._poll.set())

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _call(self, request):
        method = request.match_info["method"]
        form = await request.post()
        parameters = {name: value if name in STRINGS else json.loads(value) for name, value in form.items()}
        self.violations += spec_violations(method, parameters)
        self.calls[method].append(parameters)
        try:
            if request.match_info["token"] != TOKEN:
                raise Refused(401, "Unauthorized")
            if method in self.down:
                raise Refused(502, "Bad Gateway")
            if self.failures[method]:
                raise self.failures[method].pop(0)
            result = getattr(self, f"_{method}", lambda **_: True)(**parameters)
            return web.json_response(
                {"ok": True, "result": await result if asyncio.iscoroutine(result) else result}
            )
        except Refused as refused:
            self.refused_at = time.monotonic()
            answer = {"ok": False, "error_code": refused.status, "description": refused.description}
            return web.json_response(answer | {"parameters": refused.parameters}, status=refused.status)

    def _getMe(self):
        return BOT | {"can_read_all_group_messages": not self.privacy_mode}

    async def _getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):  # noqa: ASYNC109
        if self.webhook:
            raise Refused(409, "Conflict: can't use getUpdates method while webhook is active")
        while self.updates and self.updates[0]["update_id"] < offset <= self.updates[-1]["update_id"] + 1:
            self.updates.popleft()
        if self._poll:
            self._poll.set()
        self._poll = mine = asyncio.Event()
        if not self.updates:
            with suppress(TimeoutError):
                await asyncio.wait_for(mine.wait(), timeout)
        if self._poll is not mine:
            raise Refused(409, "Conflict: terminated by other getUpdates request")
        return [u for u in islice(self.updates, limit) if u["update_id"] <= (self.stall_at or u["update_id"])]

    def _setWebhook(self, **parameters):
        self.webhook = parameters
        return True

    def _deleteWebhook(self, drop_pending_updates=False):
        self.webhook = None
        if drop_pending_updates:
            self.updates.clear()
        return True

    def _getWebhookInfo(self):
        url = self.webhook["url"] if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": 0}

    def _getChatMember(self, chat_id, user_id):
        user = {"id": user_id, "is_bot": False, "first_name": "someone"}
        return {
            "status": self.statuses.get((chat_id, user_id), "member"),
            "user": user,
            "until_date": 0,
            **RIGHTS,
        }

    def _getFile(self, file_id):
        if file_id not in self.files:
            raise Refused(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}

    def _sendMessage(self, **request):
        chat = request["chat_id"]
        if chat > 0 and chat not in self.private_chats:
            raise Refused(403, "Forbidden: bot can't initiate conversation with a user")
        if self.statuses.get((chat, BOT["id"])) == "kicked":
            raise Refused(403, "Forbidden: bot was kicked from the supergroup chat")
        if chat in self.muted_in:
            raise Refused(400, "Bad Request: not enough rights to send text messages to the chat")
        post = Post(
            next(self.message_ids[chat]),
            chat,
            *self._content(request),
            request.get("message_thread_id"),
            request,
        )
        self.posts.append(post)
        return {"message_id": post.id, "date": int(self.clock()), "chat": {"id": chat, "type": "supergroup"}}

    def _editMessageText(self, **request):
        for post in self.posts:
            if (post.chat, post.id) == (request["chat_id"], request["message_id"]):
                if (post.text, post.links, post.buttons) == self._content(request):
                    raise Refused(400, "Bad Request: message is not modified")
                post.text, post.links, post.buttons = self._content(request)
                return True
        raise Refused(400, "Bad Request: message to edit not found")

    def _content(self, request):
        keyboard = [
            button for row in request.get("reply_markup", {}).get("inline_keyboard", []) for button in row
        ]
        try:
            parsed = parse_html(request["text"])
            if any(len(button.get("callback_data", "").encode()) > 64 for button in keyboard):
                raise ValueError("BUTTON_DATA_INVALID")
        except ValueError as error:
            self.violations.append(str(error))
            raise Refused(400, f"Bad Request: {error}") from None
        return parsed.text, parsed.links, {b["text"]: b.get("callback_data") or b["url"] for b in keyboard}
