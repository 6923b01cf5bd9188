"""/summary, /catchup, and the button that swaps a summary for quotations."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta

from bot.chats import notices
from bot.chats.desk import Desk
from bot.commands.arguments import DAYS_AGO, LENGTHS, bare_period, read_count, read_duration
from bot.commands.call import Call, Effect, Refusal
from bot.jobs.payloads import DESTINATION, REQUEST, Request
from bot.jobs.schedule import DEFAULT_AT_LEAST
from bot.platforms.base import Audience, Destination
from storage.chat import DAY
from storage.jobs import Lane
from storage.messages import Selection, sent_at
from summarizer.options import Length

PER_MEMBER, PER_CHAT, RATE_SECONDS = 8, 15, 60
MOST_CATCHUPS = 10


def summary(call: Call) -> None:
    command = call.command
    length, period = _split_length(call)
    request = _default_request(call, call.desk, length)
    if period:
        request = replace(request, selection=_period(call, request.selection, period), at_least=0)
    elif command.replied:
        selection = replace(request.selection, since=command.replied.time)
        request = replace(request, selection=selection, at_least=0, from_id=command.replied.id)
    elif command.thread and not call.desk.chat.forum:
        request = replace(request, selection=replace(request.selection, since=None))
    _order(call, call.desk, request, call.destination(Audience.EVERYONE))


def catchup(call: Call) -> None:
    length, rest = _split_length(call)
    if rest:
        raise Refusal("usage_catchup")
    if not call.command.private:
        _catch_up(call, call.desk, length)
        return
    keys = call.desk.store.messages.chats_of(call.command.chat, call.command.user)
    groups = _served(call, keys)[:MOST_CATCHUPS]
    if not groups:
        raise Refusal("no_groups")
    for group in groups:
        _catch_up(call, group, length)


def catchup_from_link(call: Call, group_id: str, room: str | None) -> None:
    """Anyone can forge such a link, which is safe since membership is checked on delivery."""
    groups = _served(call, [f"{call.desk.chat.platform}:{group_id}"])
    if not groups:
        raise Refusal("not_a_member")
    _catch_up(call, groups[0], None, room)


def quote(call: Call) -> None:
    command, store = call.command, call.desk.store
    job_id = "".join(call.words)
    job = store.jobs.find(int(job_id)) if command.pressed and re.fullmatch("[0-9]{1,18}", job_id) else None
    if job is None or job.request is None:
        raise Refusal("button_expired")
    original = DESTINATION.validate_json(job.destination)
    private = original.audience is Audience.PRIVATE
    groups = _served(call, [job.chat])
    if not groups or (original.asker != command.user if private else job.chat != command.chat):
        raise Refusal("button_expired")
    request = replace(REQUEST.validate_json(job.request), quotations_only=True)
    destination = replace(original, asker=command.user, replaces=command.pressed, via=command.via)
    if within_rate(call):
        groups[0].order(request, destination, Lane.REQUEST, key=f"quote {job.id}")


def _split_length(call: Call) -> tuple[Length | None, str]:
    words = [word.lower() for word in call.words]
    lengths = [LENGTHS[word] for word in words if word in LENGTHS]
    return lengths[-1] if lengths else None, " ".join(word for word in words if word not in LENGTHS)


def _default_request(call: Call, group: Desk, length: Length | None) -> Request:
    command, chat = call.command, group.chat
    thread = None if command.private else command.thread or ("" if chat.forum else None)
    selection = Selection(command.time - DAY, through_arrival=chat.arrivals, thread=thread)
    length = length or chat.preferences.length
    return Request("asked", selection, command.time, length, DEFAULT_AT_LEAST, app_language=command.language)


def _period(call: Call, selection: Selection, text: str) -> Selection:
    now, timezone = call.command.time, call.desk.timezone
    if count := read_count(bare_period(text)):
        return replace(selection, since=None, last=count)
    if seconds := read_duration(bare_period(text)):
        return replace(selection, since=now - seconds)
    name = text.removeprefix("since ").removesuffix("부터").strip()
    if name not in DAYS_AGO:
        raise Refusal("usage_summary")
    day = datetime.fromtimestamp(now, timezone).date() - timedelta(days=DAYS_AGO[name])
    since, until = (datetime.combine(day + timedelta(days=n), time(), timezone).timestamp() for n in (0, 1))
    return replace(selection, since=since, until=until if name == text else None)


def _served(call: Call, keys: list[str]) -> list[Desk]:
    desks = [replace(call.desk, chat=chat) for chat in call.desk.store.chats.load(keys)]
    return [desk for desk in desks if desk.rules.serves(desk.chat) and desk.chat.active_since is not None]


def _catch_up(call: Call, group: Desk, length: Length | None, room: str | None = None) -> None:
    command = call.command
    request = _default_request(call, group, length)
    selection = replace(request.selection, thread=room) if room and group.chat.forum else request.selection
    request = replace(
        request, occasion="catchup", selection=selection, member=command.user, member_names=command.names
    )
    if own := group.store.messages.read(
        group.chat.key, Selection(thread=selection.thread, user=command.user, last=1)
    ):
        since_then = replace(selection, since=sent_at(own[0]))
        request = replace(request, selection=since_then, at_least=0, from_id=own[0].id)
    destination = call.destination(Audience.PRIVATE)
    _order(call, group, request, replace(destination, reply_to=None) if command.private else destination)


def _order(call: Call, group: Desk, request: Request, destination: Destination) -> None:
    command = call.command
    # The same words, with no message in between, ask for the same summary.
    asked = (request.member, request.length, request.from_id, command.thread, _split_length(call)[1])
    key = f"{asked} {group.chat.arrivals}"
    if group.store.jobs.has(group.chat.key, key) or within_rate(call):
        notices.try_again(group, command.thread if group.chat.forum else None)
        group.order(request, destination, Lane.REQUEST, key)
        working = Effect("working", command.chat, call.destination(Audience.ASKER), call.desk.say("working"))
        call.effects[:] = [working]


def within_rate(call: Call) -> bool:
    desk, chat = call.desk, call.desk.chat
    if desk.rules.personal or call.counted:
        return True
    recent = [(at, user) for at, user in chat.recent_requests if at > desk.now - RATE_SECONDS]
    if len(recent) < PER_CHAT and sum(user == call.command.user for _, user in recent) < PER_MEMBER:
        chat.recent_requests = [*recent, (desk.now, call.command.user)]
        call.counted = True
        return True
    if call.command.pressed or (chat.slowed_at or 0) < desk.now - RATE_SECONDS:
        chat.slowed_at = desk.now
        call.tell(desk.say("slow_down"))
    return False
