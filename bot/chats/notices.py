"""What a chat's members are told about their messages. Nothing is summarised until they have been."""

import math
from dataclasses import replace

from bot.chats.desk import Desk
from bot.jobs.payloads import DESTINATION
from bot.platforms.base import Audience, Destination
from bot.render.document import Button, Document, text_document
from storage.chat import native_id
from storage.jobs import Lane

ANNOUNCEMENT = "announcement"
"""The key of its job."""
REFUSAL_DELAY = 3
"""The secret link's code arrives just after the news that the bot was added."""


def announce(desk: Desk, time: float, room: str | None = None) -> None:
    """Says, once, whatever is now true of storing messages here.

    In a forum that is said in the room where someone has just written, since the general one may be closed.
    """
    chat, rules, jobs = desk.chat, desk.rules, desk.store.jobs
    state = (rules.consent_in(chat) or "undecided") if rules.serves(chat) else "refused"
    if state == chat.announced or chat.removed_at is not None:
        return
    was_announced, chat.announced, chat.notice_job, chat.newcomers = chat.announced, state, None, []
    if state == "refused":
        jobs.cancel(chat.key)
        refusal = text_document(desk.say("not_activated", chat=native_id(chat.key)))
        desk.post(refusal, Destination(thread=room), ANNOUNCEMENT, delay=REFUSAL_DELAY)
        return
    if state != "undecided" and chat.active_since is None:
        chat.active_since = time
    if rules.personal:
        chat.preferences.threshold = chat.preferences.digest_time = chat.preferences.retention_days = None
        return
    if was_announced:
        jobs.cancel(chat.key, ANNOUNCEMENT)
        # A summary that waits to be posted may hold the words of members who have not agreed.
        jobs.rewrite(chat.key)
        jobs.hold(chat.key)
    chat.notice_job = desk.post(notice(desk), Destination(thread=room), ANNOUNCEMENT)


def try_again(desk: Desk, room: str | None = None, unless_within: float = -math.inf) -> None:
    """Cuts short the wait of a notice that could not be posted, unless it failed within so many seconds."""
    if desk.chat.notice_job and desk.chat.failure and desk.now - desk.chat.failure[0] > unless_within:
        destination = DESTINATION.dump_json(Destination(thread=room))
        desk.store.jobs.redirect(desk.chat.notice_job, destination, desk.now)


def mark_delivered(desk: Desk) -> None:
    desk.chat.notice_job = None
    desk.store.jobs.release(desk.chat.key, desk.now)


def turn_requests_away(desk: Desk, tried_at: float) -> bool:
    """The platform refused the notice. Whoever waits for a summary can often still be told so in private.

    False if someone has asked since that try, who is owed another.
    """
    requests = [job for job in desk.store.jobs.held(desk.chat.key) if job.lane is Lane.REQUEST]
    if any(job.created_at > tried_at for job in requests):
        return False
    for job in requests:
        desk.store.jobs.drop(job.id)
        asked = DESTINATION.validate_json(job.destination)
        audience = Audience.ASKER if asked.audience is Audience.EVERYONE else asked.audience
        desk.post(text_document(desk.say("notice_refused")), replace(asked, audience=audience, replaces=None))
    return True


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
    return text_document("\n".join(lines), choices(desk))


def choices(desk: Desk) -> tuple[Button, ...]:
    """The buttons under a notice."""
    decline = Button(desk.say("button_decline"), "optout")
    if desk.rules.needs_agreement(desk.chat):
        return Button(desk.say("button_agree"), "optin"), decline
    return (decline,)
