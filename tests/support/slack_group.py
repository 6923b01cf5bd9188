"""Acts as the members of a Slack channel. All people and chats in tests are invented."""

import zlib

from tests.support.running import wait_for
from tests.support.slack_rules import escaped
from tests.support.slack_workspace import BOT, TEAM, Channel, Refused
from tests.support.telegram_group import ADMIN

POSTING = ("chat.postMessage", "chat.postEphemeral", "response_url")


class SlackGroup:
    """With a running bot, each action but `say` returns once the bot has done all that follows from it."""

    def __init__(self, slack, bot=None, id="C0HIKE", name="hiking-club", private=False):
        self.slack, self.bot, self.id = slack, bot, id
        self.key = f"slack:{id}"
        self.channel = slack.channels[id] = Channel(name, private)
        self._people = set()
        self.set_admin(ADMIN, True)

    @property
    def posts(self):
        """Whoever sees them, but without the sign that a slow summary is on its way."""
        mine = (post for post in self.slack.posts if post.channel == self.id)
        return [post for post in mine if not post.text.endswith("…")]

    def private_posts(self, who):
        return [post for post in self.posts if post.only_for == self.user(who)]

    def user(self, who):
        id = f"U{zlib.crc32(who.encode()):X}"
        described = {"id": id, "team_id": TEAM, "name": who.lower(), "locale": "en-US"}
        self.slack.users.setdefault(id, described | {"profile": {"display_name": "", "real_name": who}})
        if id not in self._people:
            self._people.add(id)
            self.channel.members.add(id)
        return id

    def write(self, who, markup, ago=0, thread=None, **more):
        """Into the history alone, as if its event were lost."""
        ts = self.slack.stamp(ago)
        message = {"type": "message", "user": self.user(who), "text": markup, "ts": ts, **more}
        self.channel.messages[ts] = message | ({"thread_ts": thread} if thread else {})
        return ts

    def say(self, who, text, **options):
        return self.say_markup(who, escaped(text), **options)

    def say_markup(self, who, markup, **options):
        ts = self.write(who, markup, **options)
        self.tell(**self.channel.messages[ts])
        return ts

    def tell(self, type="message", **event):
        return self.slack.push_event(
            {"type": type, "channel": self.id, "event_ts": self.slack.stamp(), **event}
        )

    def rewrite(self, ts, text):
        """In the history alone."""
        self.channel.messages[ts] = self.channel.messages[ts] | {
            "text": text,
            "edited": {"ts": self.slack.stamp()},
        }

    def edit(self, ts, text):
        before = self.channel.messages[ts]
        self.rewrite(ts, escaped(text))
        self.tell(subtype="message_changed", message=self.channel.messages[ts], previous_message=before)
        self.settle()

    def delete(self, ts):
        self.tell(subtype="message_deleted", deleted_ts=ts, previous_message=self.channel.messages.pop(ts))
        self.settle()

    def redeliver(self, ts):
        self.tell(**self.channel.messages[ts])
        self.settle()

    def slash(self, who, text):
        user = self.user(who)
        asked = {"command": "/summary", "text": text, "channel_id": self.id, "user_id": user}
        return asked | {
            "trigger_id": self.slack.stamp(),
            "response_url": self.slack.response_url(self.id, user),
        }

    def send(self, who, command):
        """Types a command, without waiting."""
        if self.bot and not self.bot.service:
            # Slack retries no slash command, but it does retry a mention.
            self.slack.retries_first = True
            return self.say_markup(who, f"<@{BOT}> {command}")
        return self.slack.push(self.slash(who, command.removeprefix("summary").strip()))

    def command(self, who, command):
        """Returns the last post that it brought to the channel, if any."""
        return self._answer_to(lambda: self.send(who, command))

    def mention(self, who, text="", **options):
        return self._answer_to(lambda: self.say_markup(who, f"<@{BOT}> {text}".strip(), **options))

    def use_shortcut(self, who, ts):
        chosen = {"message": self.channel.messages[ts], "message_ts": ts, "callback_id": "summarize_thread"}
        return self._answer_to(lambda: self.slack.push(self._interaction("message_action", who) | chosen))

    def press(self, who, post, label):
        """Returns what the presser alone was told. Slack would show an ephemeral post to one member only."""
        container = {"message_ts": post.id, "channel_id": self.id, "is_ephemeral": bool(post.only_for)}
        pressed = {"actions": [post.buttons[label]], "container": container | {"thread_ts": post.thread}}
        told = self._answer_to(
            lambda: self.slack.push(self._interaction("block_actions", who, post) | pressed)
        )
        if told is None:
            return ""
        assert told.only_for == self.user(who)
        self.slack.posts.remove(told)  # It stands for what is a passing toast elsewhere.
        return told.text

    def allow_private_posts(self, who):
        """Ephemeral posts need no leave."""

    def set_admin(self, who, admin):
        self.slack.users[self.user(who)]["is_admin"] = admin

    def enter(self, who):
        self.tell("member_joined_channel", user=self.user(who))
        self.say(who, "has joined the channel", subtype="channel_join")

    def leave(self, who):
        self.channel.members.remove(self.user(who))

    def add_bot(self, by=ADMIN):
        self.channel.members.add(BOT)
        self.tell("member_joined_channel", user=BOT, inviter=self.user(by))
        self.settle()

    def remove_bot(self):
        self.channel.members.remove(BOT)
        self.tell("group_left" if self.channel.private else "channel_left")
        self.settle()

    def break_posting(self, broken=True):
        self.slack.down = dict.fromkeys(POSTING, Refused("service_unavailable", 503)) if broken else {}

    def forbid_posting(self, forbidden=True):
        """For all to see; ephemeral answers still work."""
        self.slack.down = {"chat.postMessage": Refused("restricted_action")} if forbidden else {}

    def link_to(self, ts):
        return self.slack._chat_getPermalink(self.id, ts)["permalink"]

    def settle(self):
        if self.bot and self.bot.service:
            wait_for(lambda: not self.slack.unacknowledged)
            self.bot.settle()

    def wait(self, seconds):
        """Lets time pass on the bot's clock."""
        self.settle()
        self.bot.clock.advance(seconds)
        self.settle()

    def _interaction(self, kind, who, post=None):
        user = self.user(who)
        asked = {
            "type": kind,
            "user": {"id": user},
            "channel": {"id": self.id},
            "trigger_id": self.slack.stamp(),
        }
        return asked | {"response_url": self.slack.response_url(self.id, user, post)}

    def _answer_to(self, act):
        before = len(self.posts)
        act()
        self.settle()
        return self.posts[-1] if len(self.posts) > before else None
