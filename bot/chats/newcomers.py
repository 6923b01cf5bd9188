"""Tells members who joined after the notice, as they first write, which is when it concerns them."""

from bot.chats.desk import Desk
from bot.chats.notices import choices
from bot.events import Entered
from bot.platforms.base import Audience, Destination
from bot.render.document import text_document
from storage.chat import DAY
from summarizer.message import Message

MOST_REMEMBERED = 300
PUBLIC_REMINDER_EVERY = DAY


def enter(desk: Desk, event: Entered) -> None:
    chat, store = desk.chat, desk.store
    if chat.announced not in ("notice", "opt-in") or chat.notice_job:
        return  # They will see the notice itself.
    # A platform can report one arrival in several ways.
    new = [user for user in event.users if store.is_new(chat.key, store.tag(f"entered {user}"), desk.now)]
    chat.newcomers = list(dict.fromkeys([*chat.newcomers, *new]))[-MOST_REMEMBERED:]


def remind(desk: Desk, message: Message) -> None:
    """Where all would see it, one reminder a day serves everyone. Until then, summaries say it in a line."""
    chat, user = desk.chat, message.speaker_id
    if user not in chat.newcomers:
        return
    if desk.choice_of(user):
        chat.newcomers.remove(user)
        return
    if desk.rules.whispers:
        chat.newcomers.remove(user)
        destination = Destination(Audience.ASKER, message.thread, user)
    elif (chat.reminded_at or 0) < desk.now - PUBLIC_REMINDER_EVERY:
        chat.newcomers, chat.reminded_at = [], desk.now
        destination = Destination(thread=message.thread, reply_to=message.id)
    else:
        return
    key = "newcomer_opt_in" if desk.rules.needs_agreement(chat) else "newcomer"
    desk.post(text_document(desk.say(key, retention=desk.say_retention()), choices(desk)), destination)
