"""Works out which messages of an export a live chat may be given."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from bot.chats.desk import Desk
from bot.chats.rules import was_forgotten
from bot.commands.names import TYPED_COMMAND, command_named
from bot.exports import Chat as Export
from storage.chat import native_id
from storage.messages import Selection, sent_at
from summarizer.message import Message

IMPORTED = "import-"
UNMATCHED = "name:"
"""Stands in for a user's id, so that admins can still erase an unmatched author by name."""


@dataclass(slots=True)
class ImportPlan:
    messages: list[Message] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    """By the reason, worded for the operator."""
    unmatched: set[str] = field(default_factory=set)


def plan_import(desk: Desk, export: Export) -> ImportPlan:
    chat, store, plan = desk.chat, desk.store, ImportPlan()
    dated = [message for message in export.messages if message.time]
    plan.left_out["have no date"] = len(export.messages) - len(dated)

    stored: dict[str, tuple[int, str]] = {}
    members: defaultdict[str, set[str]] = defaultdict(set)
    for message in store.messages.stream(chat.key, Selection()):
        stored[message.id] = _content(message)
        if message.speaker_id and not message.speaker_id.startswith(UNMATCHED):
            members[message.speaker].add(message.speaker_id)

    def author(message: Message) -> str:
        if message.speaker_id and export.source == chat.platform:
            return message.speaker_id
        namesakes = members.get(message.speaker, set())
        return next(iter(namesakes)) if len(namesakes) == 1 else UNMATCHED + message.speaker

    same_ids = _shares_ids(chat.key, export)
    messages = [
        replace(m, speaker_id=author(m))
        for m in (dated if same_ids else _renumbered(dated, chat.forum, store.tag))
    ]
    ids = {message.id for message in messages}
    # Under other ids, a message is known by its minute and its words.
    twins = Counter(content for stored_id, content in stored.items() if stored_id not in ids)
    blanked = store.messages.blanked(chat.key)
    # Even an export of this very chat has other ids for what was imported, or said before a move.
    renamed = (IMPORTED, desk.rules.moved_id_prefix or IMPORTED) if same_ids else ""
    blanked_times = {time for key, time in blanked.items() if key not in ids and key.startswith(renamed)}
    choices = store.consents.of((chat.key, message.speaker_id or "") for message in messages)
    anyone_refused = store.consents.anyone_refused(chat.key)
    kept_since = chat.kept_since(desk.now)

    for message in messages:
        time, user = sent_at(message), message.speaker_id or ""
        # The bot's old summaries also quote messages that have since been erased.
        if message.id not in stored and (user == desk.rules.own_id or _is_command(message.text)):
            plan.left_out["are commands, or the bot's own posts"] += 1
            continue
        if unmatched := user.startswith(UNMATCHED):
            plan.unmatched.add(message.speaker)
        if message.id in stored or twins[_content(message)] > 0:
            twins[_content(message)] -= message.id not in stored
            plan.left_out["are stored already"] += 1
        elif kept_since is not None and time < kept_since:
            plan.left_out[f"are older than the retention of {chat.preferences.retention_days} days"] += 1
        elif not desk.rules.may_store(chat, choices.get((chat.key, user)), time):
            plan.left_out["lack their author's consent"] += 1
        elif message.id in blanked or time in blanked_times or was_forgotten(chat, user, time):
            plan.left_out["were erased, or sent without consent"] += 1
        elif unmatched and anyone_refused:
            plan.left_out["have an unmatched author, who may be a member who opted out"] += 1
        else:
            plan.messages.append(message)
    return plan


def _shares_ids(key: str, export: Export) -> bool:
    """In a Telegram basic group, each account numbers the messages in its own way."""
    basic_group = export.source == "telegram" and not re.fullmatch(r"telegram:-[0-9]{13,}", key)
    return native_id(key) == (export.name if export.source == "lines" else export.id) and not basic_group


def _is_command(text: str) -> bool:
    found = TYPED_COMMAND.fullmatch(text)
    return bool(found and (found[2] or command_named(found[1])))


def _content(message: Message) -> tuple[int, str]:
    return int(sent_at(message) // 60), " ".join(message.text.split())


def _renumbered(messages: list[Message], forum: bool, tag: Callable[[str], str]) -> Iterator[Message]:
    """Ids that come out the same from any export that overlaps this one, and clash with no live id."""
    repeats: Counter[str] = Counter()
    new_ids: dict[str | None, str] = {}
    for message in messages:
        digest = tag(f"{message.speaker} {_content(message)}")
        repeats[digest] += 1
        new_ids[message.id] = f"{IMPORTED}{digest}-{repeats[digest]}"
        # A forum would take a foreign thread for a room of its own.
        thread, reply_to = None if forum else new_ids.get(message.thread), new_ids.get(message.reply_to)
        yield replace(message, id=new_ids[message.id], reply_to=reply_to, thread=thread)
