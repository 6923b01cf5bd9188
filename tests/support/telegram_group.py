"""Acts as the members of a Telegram group. All people and chats in tests are invented."""

import zlib
from datetime import UTC
from itertools import count

from bot.exports import read_chats
from tests.support.fake_telegram import BOT
from tests.support.running import wait_for

ADMIN = "Admin"
GROUP_ID = -1001234567890
_presses = count(1)


def user(name):
    return {"id": zlib.crc32(name.encode()), "is_bot": False, "first_name": name, "language_code": "en"}


class TelegramGroup:
    """With a running bot, each action but `say` returns once the bot has done all that follows from it."""

    def __init__(self, telegram, bot=None, id=GROUP_ID, **chat):
        self.telegram, self.bot, self.id = telegram, bot, id
        self.chat = {"id": id, "type": "supergroup", "title": "Hiking club", **chat}
        self.key = f"telegram:{id}"
        self._messages = {}
        telegram.statuses[id, user(ADMIN)["id"]] = "creator"

    @property
    def posts(self):
        return [post for post in self.telegram.posts if post.chat == self.id]

    def private_posts(self, who):
        return [post for post in self.telegram.posts if post.chat == user(who)["id"]]

    def message(self, who, text, ago=0, reply_to=None, **more):
        message = {
            "message_id": next(self.telegram.message_ids[self.id]),
            "date": int(self.telegram.clock() - ago),
            "chat": self.chat,
            "from": user(who),
            **({"text": text} if text else {}),
            **({"reply_to_message": self._messages[reply_to]} if reply_to else {}),
            **more,
        }
        self._messages[str(message["message_id"])] = message
        return message

    def say(self, who, text, **options):
        message = self.message(who, text, **options)
        self.telegram.push(("message", message))
        return str(message["message_id"])

    def replay(self, path):
        """Sends a file's messages with their own pauses, the last a minute ago. Returns how many."""
        [chat] = read_chats([path], UTC)
        for message in chat.messages:
            self.say(
                message.speaker,
                message.text,
                ago=60 + (chat.messages[-1].time - message.time).total_seconds(),
            )
        return len(chat.messages)

    def edit(self, message_id, text):
        edited = self._messages[message_id] | {"text": text, "edit_date": int(self.telegram.clock())}
        self.telegram.push(("edited_message", edited))
        self.settle()

    def redeliver(self, message_id):
        self.telegram.push(("message", self._messages[message_id]))
        self.settle()

    def send(self, who, command, **options):
        """Types a command, without waiting."""
        return self.say(who, f"/{command}", **options)

    def command(self, who, command, **options):
        """Returns the last post that it brought to the group, if any."""
        before = len(self.posts)
        self.send(who, command, **options)
        self.settle()
        return self.posts[-1] if len(self.posts) > before else None

    def press(self, who, post, label):
        """Returns what the presser alone was told."""
        chat = self.chat if post.chat == self.id else {"id": post.chat, "type": "private"}
        message = {"message_id": post.id, "date": int(self.telegram.clock()), "chat": chat}
        query = {
            "id": str(next(_presses)),
            "from": user(who),
            "chat_instance": "1",
            "data": post.buttons[label],
        }
        self.telegram.push(("callback_query", query | {"message": message}))
        self.settle()
        [answer] = [
            a for a in self.telegram.calls["answerCallbackQuery"] if a["callback_query_id"] == query["id"]
        ]
        return answer.get("text", "")

    def allow_private_posts(self, who):
        self.telegram.private_chats.add(user(who)["id"])

    def write_privately(self, who, text, **more):
        self.allow_private_posts(who)
        chat = {"id": user(who)["id"], "type": "private"}
        self.say(who, text, chat=chat, message_id=next(self.telegram.message_ids[chat["id"]]), **more)
        self.settle()

    def set_admin(self, who, admin):
        self.telegram.statuses[self.id, user(who)["id"]] = "administrator" if admin else "member"

    def enter(self, who):
        self.say(who, None, new_chat_members=[user(who)])

    def leave(self, who):
        self.telegram.statuses[self.id, user(who)["id"]] = "left"

    def add_bot(self, by=ADMIN, status="member"):
        before = self.telegram.statuses.get((self.id, BOT["id"]), "left")
        self.telegram.statuses[self.id, BOT["id"]] = status
        change = {"chat": self.chat, "from": user(by), "date": int(self.telegram.clock())}
        members = {
            "old_chat_member": {"user": BOT, "status": before},
            "new_chat_member": {"user": BOT, "status": status},
        }
        self.telegram.push(("my_chat_member", change | members))
        self.settle()

    def remove_bot(self):
        self.add_bot(status="kicked")

    def break_posting(self, broken=True):
        self.telegram.down = {"sendMessage"} if broken else set()

    def forbid_posting(self, forbidden=True):
        """In the group; private chats stay open."""
        self.telegram.muted_in = {self.id} if forbidden else set()

    def link_to(self, message_id):
        return f"https://t.me/c/{str(self.id).removeprefix('-100')}/{message_id}"

    def settle(self):
        if self.bot and self.bot.service:
            wait_for(lambda: not self.telegram.updates)
            self.bot.settle()

    def wait(self, seconds):
        """Lets time pass on the bot's clock."""
        self.settle()
        self.bot.clock.advance(seconds)
        self.settle()
