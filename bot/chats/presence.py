"""Joining and leaving a chat, and what its members are told before anything is stored."""

from bot.chats.desk import Desk
from bot.events import Joined
from bot.platforms.base import Destination
from bot.render.document import Button, Document, text_document
from storage.chat import DAY, native_id

ERASE_AFTER_REMOVAL = 3 * DAY
"""Removing and re-adding the bot is the usual cure for privacy mode, and must not cost the history."""

REFUSAL_DELAY = 3
"""The secret link's code arrives just after the news that the bot was added."""


def join(desk: Desk, event: Joined) -> None:
    chat = desk.chat
    if event.time < (chat.removed_at or 0):
        return
    was_blind = chat.blind
    come_back(desk, event.time)
    chat.blind = event.blind
    if desk.rules.inviter_is_admin:
        chat.inviter = event.inviter or chat.inviter
    if chat.blind and not was_blind and chat.announced == desk.rules.consent_in(chat) is not None:
        desk.post(text_document(desk.say("privacy_mode")), Destination())


def come_back(desk: Desk, time: float) -> None:
    chat = desk.chat
    chat.joined_at = time
    if chat.removed_at is not None:
        # Members saw the bot leave, so they are told again that it listens.
        chat.removed_at = chat.announced = None


def leave(desk: Desk, time: float) -> None:
    chat = desk.chat
    if time < (chat.joined_at or 0) or chat.removed_at is not None:
        return
    chat.removed_at = time
    chat.purge_at = min(chat.purge_at or desk.now, desk.now)
    chat.unsummarized.clear()
    desk.store.jobs.cancel(chat.key)


def announce(desk: Desk, time: float, room: str | None = None) -> None:
    """Says, once, whatever is now true of storing messages here.

    In a forum that is said in the room where someone has just written, since the general one may be closed.
    """
    chat, rules = desk.chat, desk.rules
    state = (rules.consent_in(chat) or "undecided") if rules.serves(chat) else "refused"
    if state == chat.announced or chat.removed_at is not None:
        return
    chat.announced = state
    desk.store.jobs.cancel(chat.key, key="announcement")
    if state == "refused":
        refusal = text_document(desk.say("not_activated", chat=native_id(chat.key)))
        desk.post(refusal, Destination(thread=room), key="announcement", delay=REFUSAL_DELAY)
        return
    if state != "notice":
        # A summary that waits to be posted may hold the words of members who have not agreed.
        desk.store.jobs.rewrite(chat.key)
    if state != "undecided" and chat.active_since is None:
        chat.active_since = time
    if rules.personal:
        chat.preferences.threshold = chat.preferences.digest_time = chat.preferences.retention_days = None
    else:
        desk.post(notice(desk), Destination(thread=room), key="announcement")


def notice(desk: Desk) -> Document:
    say, consent = desk.say, desk.rules.consent_in(desk.chat)
    if consent is None:
        opt_in = Button(say("button_opt_in"), "consent opt-in")
        return text_document(
            say("choose_consent"), (opt_in,), (Button(say("button_notice"), "consent notice"),)
        )
    lines = [say("notice" if consent == "notice" else "notice_opt_in", retention=desk.say_retention())]
    if desk.rules.reads_history:
        lines.append(say("notice_history"))
    if not desk.rules.reports_deletions:
        lines.append(say("deletions_unseen"))
    if desk.chat.blind:
        lines.append(say("privacy_mode"))
    buttons: tuple[Button, ...] = (Button(say("button_decline"), "optout"),)
    if consent == "opt-in":
        buttons = (Button(say("button_agree"), "optin"), *buttons)
    return text_document("\n".join(lines), buttons)
