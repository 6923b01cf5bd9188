"""What the fake Slack holds, and what each of its Web API methods answers."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from tests.support.slack_rules import show

BOT, TEAM, WORKSPACE_URL = "U0BOT", "T0HIKE", "https://hiking.slack.example/"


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


class Workspace:
    def __init__(self, clock, push_event):
        self.clock = clock
        self.channels = {}
        self.users = {BOT: {"id": BOT, "name": "yoyak", "is_bot": True}}
        self.page_size = 100
        self.posts = []
        self.violations = []
        self._stamps = set()
        self._push_event = push_event

    def stamp(self, ago=0):
        while (ts := f"{self.clock() - ago:.6f}") in self._stamps:
            pass
        self._stamps.add(ts)
        return ts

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
        self._push_event({"type": "message", "channel": post.channel, **channel.messages[post.id]})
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
