"""The bot's joining and leaving a chat, and a chat's move to another id."""

from bot.chats import notices
from bot.chats.desk import Desk
from bot.chats.language import note_title
from bot.events import Joined
from bot.platforms.base import Destination
from bot.render.document import text_document
from storage.chat import DAY

ERASE_AFTER_REMOVAL = 3 * DAY
"""Removing and re-adding the bot is the usual cure for privacy mode, and must not cost the history."""


def join(desk: Desk, event: Joined) -> None:
    chat = desk.chat
    if event.time < (chat.removed_at or 0):
        return
    was_blind = chat.blind
    _come_back(desk, event.time)
    note_title(chat, event.title)
    chat.blind = event.blind
    if desk.rules.inviter_is_admin:
        chat.inviter = event.inviter or chat.inviter
    if chat.blind and not was_blind and chat.announced == desk.rules.consent_in(chat) is not None:
        desk.post(text_document(desk.say("privacy_mode")), Destination())
    notices.announce(desk, event.time)
    notices.try_again(desk)  # It may just have been allowed to post.


def see_activity(desk: Desk, time: float, room: str | None) -> None:
    """Anything that happens in a chat after the bot's removal proves that it is back."""
    if desk.chat.removed_at is not None and time > desk.chat.removed_at:
        _come_back(desk, time)
    notices.announce(desk, time, room)
    notices.try_again(desk, room, unless_within=60)


def leave(desk: Desk, time: float) -> None:
    chat = desk.chat
    if time < (chat.joined_at or 0) or chat.removed_at is not None:
        return
    chat.removed_at = time
    chat.purge_at = min(chat.purge_at or desk.now, desk.now)
    chat.unsummarized.clear()
    desk.store.jobs.cancel(chat.key)


def move(old: Desk, new: Desk) -> None:
    jobs = new.store.jobs
    # Of two announcements, that of the state which lives on is kept.
    jobs.cancel((new if old.chat.was_served else old).chat.key, notices.ANNOUNCEMENT)
    new.store.move_chat(old.chat, new.chat, old.rules.moved_id_prefix)
    if new.chat.notice_job:
        jobs.hold(new.chat.key)
    else:
        jobs.release(new.chat.key, new.now)
    if new.chat.announced:
        notices.announce(new, new.now)


def _come_back(desk: Desk, time: float) -> None:
    chat = desk.chat
    chat.joined_at = time
    if chat.removed_at is not None:
        # Members saw the bot leave, so they are told again that it listens.
        chat.removed_at = chat.announced = None
