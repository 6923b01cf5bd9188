"""When a chat is owed a threshold post, a digest, or preparation. Its next such moment is `Chat.wake_at`."""

import math

from bot.chats import notices
from bot.chats.desk import Desk
from bot.jobs.calendar import after_quiet_hours, last_time, next_time
from bot.jobs.payloads import Request
from bot.platforms.base import Destination
from storage.chat import DAY, Quiet, Unsummarized
from storage.jobs import Lane
from storage.messages import Selection, sent_at
from summarizer.message import Message

DEFAULT_AT_LEAST = 30
"""A summary of "the last 24 hours" reaches further back until it has this many messages."""

BURST_SILENCE, BURST_PATIENCE = 2, 60
PREPARE_SILENCE, PREPARE_PATIENCE = 20, 300
PREPARE_DIGEST_AHEAD = 600
DIGEST_GRACE = 2
"""For messages of the period's last moment that are still on their way."""
BACKFILL_PATIENCE = 3600
"""How long a digest waits for messages that are being fetched."""


def count_message(desk: Desk, message: Message, arrival: int) -> None:
    chat = desk.chat
    chat.unprepared = _extended(chat.unprepared, desk.now)
    if chat.preferences.threshold is None:
        return
    room = (message.thread or "") if chat.forum else ""
    waiting = chat.unsummarized.setdefault(room, Unsummarized(0, sent_at(message), arrival - 1))
    waiting.count += 1
    waiting.since = min(waiting.since, sent_at(message))
    waiting.after_arrival = min(waiting.after_arrival, arrival - 1)
    if waiting.count >= chat.preferences.threshold:
        chat.over_threshold = _extended(chat.over_threshold, desk.now)


def recount(desk: Desk) -> None:
    """After an erasure or a digest, so that a threshold post does not come for a handful of messages."""
    chat = desk.chat
    for room, waiting in chat.unsummarized.items():
        waiting.count = min(waiting.count, desk.store.messages.count(chat.key, _unsummarized(desk, room)))
    plan(desk)


def plan(desk: Desk) -> None:
    """Call it after any change to a chat."""
    chat, preferences = desk.chat, desk.chat.preferences
    chat.purge_at = chat.purge_at or desk.now + 3600
    if not _is_active(desk):
        chat.wake_at = chat.next_digest_at = chat.digested_until = None
        return
    if preferences.digest_time is None:
        chat.next_digest_at = chat.digested_until = None
    elif chat.next_digest_at is None:
        chat.next_digest_at = next_time(
            desk.now, preferences.digest_time, preferences.digest_weekday, desk.timezone
        )
        chat.digest_prepared = False
    if preferences.threshold is None:
        chat.unsummarized.clear()
    chat.over_threshold = (chat.over_threshold or Quiet(desk.now, desk.now)) if _full_rooms(desk) else None
    soonest = min(
        _digest_due(desk), _threshold_due(desk), _preparation_due(desk), _digest_preparation_due(desk)
    )
    # What falls due while the members have yet to be told comes once, afterwards, as it does after downtime.
    chat.wake_at = soonest if soonest < math.inf and not chat.notice_job else None


def wake(desk: Desk, prepares: bool) -> None:
    """Orders whatever is due. Without a model there is nothing to prepare."""
    chat, now = desk.chat, desk.now
    if _is_active(desk):
        notices.announce(desk, now)  # The operator may have changed the consent since anyone spoke.
    if _is_active(desk) and not chat.notice_job:
        if _digest_due(desk) <= now:
            _order_digest(desk)
        if _threshold_due(desk) <= now:
            _order_threshold_posts(desk)
        if _preparation_due(desk) <= now:
            if prepares:
                _order_preparation(desk, now - DAY, DEFAULT_AT_LEAST)
            chat.unprepared = None
        if _digest_preparation_due(desk) <= now:
            if prepares:
                _order_preparation(desk, _period_start(desk), 0)
            chat.digest_prepared = True
    plan(desk)


def _is_active(desk: Desk) -> bool:
    return desk.chat.active_since is not None and desk.rules.serves(desk.chat)


def _extended(quiet: Quiet | None, now: float) -> Quiet:
    return Quiet(quiet.first_at if quiet else now, now)


def _full_rooms(desk: Desk) -> list[str]:
    threshold = desk.chat.preferences.threshold or math.inf
    return [room for room, waiting in desk.chat.unsummarized.items() if waiting.count >= threshold]


def _unsummarized(desk: Desk, room: str) -> Selection:
    chat, waiting = desk.chat, desk.chat.unsummarized[room]
    return Selection(
        waiting.since,
        after_arrival=waiting.after_arrival,
        through_arrival=chat.arrivals,
        thread=room if chat.forum else None,
    )


def _digest_due(desk: Desk) -> float:
    complete_by = (desk.chat.behind_since or -math.inf) + BACKFILL_PATIENCE
    return max((desk.chat.next_digest_at or math.inf) + DIGEST_GRACE, complete_by)


def _threshold_due(desk: Desk) -> float:
    chat = desk.chat
    if chat.over_threshold is None:
        return math.inf
    rested = (chat.automatic_post_at or -math.inf) + 60 * chat.preferences.cooldown_minutes
    due = max(chat.over_threshold.ends_at(BURST_SILENCE, BURST_PATIENCE), rested, desk.now)
    return after_quiet_hours(due, chat.preferences.quiet_hours, desk.timezone)


def _preparation_due(desk: Desk) -> float:
    quiet = desk.chat.unprepared
    return quiet.ends_at(PREPARE_SILENCE, PREPARE_PATIENCE) if quiet else math.inf


def _digest_preparation_due(desk: Desk) -> float:
    return math.inf if desk.chat.digest_prepared else _digest_due(desk) - PREPARE_DIGEST_AHEAD


def _period_start(desk: Desk) -> float:
    """A full period back, and further if a change of time would otherwise leave a hole."""
    chat, preferences = desk.chat, desk.chat.preferences
    assert chat.next_digest_at is not None and preferences.digest_time is not None
    start = last_time(
        chat.next_digest_at - 1, preferences.digest_time, preferences.digest_weekday, desk.timezone
    )
    return min(start, chat.digested_until or start)


def _rooms(desk: Desk, period: Selection) -> list[str | None]:
    """Those with messages in the period."""
    threads = desk.store.messages.threads(desk.chat.key, period)
    return list(threads) if desk.chat.forum else [None] * bool(threads)


def _order_digest(desk: Desk) -> None:
    chat, preferences = desk.chat, desk.chat.preferences
    assert chat.next_digest_at is not None and preferences.digest_time is not None
    since = _period_start(desk)
    # After downtime, one digest covers all the periods that were missed.
    until = max(
        chat.next_digest_at,
        last_time(
            desk.now - DIGEST_GRACE, preferences.digest_time, preferences.digest_weekday, desk.timezone
        ),
    )
    for room in _rooms(desk, Selection(since, until)):
        request = Request(
            "daily" if preferences.digest_weekday is None else "weekly",
            Selection(since, until, thread=room),
            desk.now,
            preferences.length,
        )
        desk.order(request, Destination(thread=room or None), Lane.AUTOMATIC)
        chat.automatic_post_at = desk.now
    # A threshold post that is still held back would only say all that again, an hour later.
    for room in _full_rooms(desk):
        if (waiting := chat.unsummarized[room]).since >= since or chat.digested_until:
            waiting.since = max(waiting.since, until)
    chat.digested_until = until
    chat.next_digest_at = next_time(until, preferences.digest_time, preferences.digest_weekday, desk.timezone)
    chat.digest_prepared = False
    recount(desk)


def _order_threshold_posts(desk: Desk) -> None:
    chat = desk.chat
    for room in _full_rooms(desk):
        request = Request("threshold", _unsummarized(desk, room), desk.now, chat.preferences.length)
        del chat.unsummarized[room]
        desk.order(request, Destination(thread=room or None), Lane.AUTOMATIC)
    chat.automatic_post_at = desk.now
    chat.over_threshold = None


def _order_preparation(desk: Desk, since: float, at_least: int) -> None:
    for room in _rooms(desk, Selection(since)):
        request = Request(
            "ahead", Selection(since, thread=room), desk.now, desk.chat.preferences.length, at_least
        )
        key = f"ahead {room} {at_least}"
        # One that is under way has not seen the newest messages.
        desk.store.jobs.cancel(desk.chat.key, key)
        desk.order(request, Destination(), Lane.AHEAD, key)
