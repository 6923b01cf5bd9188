"""Applies a batch of events to the store: in order, in one transaction, and harmlessly a second time."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from bot.chats import newcomers, presence
from bot.chats.desk import Desk
from bot.chats.language import note_language, note_title
from bot.chats.rules import Rules, was_forgotten
from bot.commands.call import Effect
from bot.commands.router import activates, run_command
from bot.events import Command, Deleted, Edited, Entered, Event, Joined, Moved, Removed, Said
from bot.jobs import schedule
from storage.messages import Arrival, Selection, sent_at
from storage.store import Store, Transaction, Turn
from summarizer.message import Message


@dataclass(slots=True)
class Outcome:
    """What is left to do once a batch is committed."""

    effects: list[Effect] = field(default_factory=list)
    has_jobs: bool = False


@dataclass(frozen=True, slots=True)
class Ingest:
    store: Store
    rules: Mapping[str, Rules]
    clock: Callable[[], float]

    def apply(self, events: Sequence[Event], turn: Turn | None = None) -> Outcome:
        with self.store.writing() as transaction:
            if turn:
                transaction.require_turn(turn)
            batch = _Batch(transaction, self.rules, self.clock())
            transaction.chats.ensure({event.chat for event in events})
            for event in events:
                batch.apply(event)
            batch.finish()
            return Outcome(batch.effects, transaction.jobs.added)


class _Batch:
    def __init__(self, store: Transaction, rules: Mapping[str, Rules], now: float) -> None:
        self.store = store
        self.rules = rules
        self.now = now
        self.effects: list[Effect] = []
        self.desks: dict[str, Desk] = {}
        self.unstored: list[tuple[Desk, Said]] = []

    def apply(self, event: Event) -> None:
        desk = self.desk(event.chat)
        if isinstance(event, Said):
            self.said(desk, event)
            return
        # A run of messages is stored at once, but always ahead of whatever follows it.
        self.store_messages()
        if desk.chat.moved_to:
            return
        match event:
            case Edited():
                self.edited(desk, event)
            case Deleted():
                self.deleted(desk, event)
            case Command():
                self.commanded(desk, event)
            case Joined():
                desk.app_language = event.language
                presence.join(desk, event)
            case Entered():
                newcomers.enter(desk, event)
            case Removed():
                presence.leave(desk, event.time)
            case Moved():
                presence.move(desk, self.desk(event.to))

    def finish(self) -> None:
        self.store_messages()
        for desk in self.desks.values():
            schedule.plan(desk)

    def desk(self, key: str) -> Desk:
        if key not in self.desks:
            chat = self.store.chats.ensure([key])[key]
            self.desks[key] = Desk(self.store, chat, self.rules[chat.platform], self.now)
        return self.desks[key]

    def said(self, desk: Desk, event: Said) -> None:
        message, chat = event.message, desk.chat
        if chat.moved_to:
            prefix = desk.rules.moved_id_prefix
            moved = replace(
                message, id=prefix + message.id, reply_to=message.reply_to and prefix + message.reply_to
            )
            self.said(self.desk(chat.moved_to), replace(event, message=moved))
            return
        shows_language = not event.past or desk.rules.reads_history
        if shows_language and (chat.korean is None or chat.active_since is not None):
            note_title(chat, event.title)
            note_language(chat, message.text)
        if not event.past:
            presence.see_activity(desk, sent_at(message), message.thread if event.forum else None)
        if desk.rules.serves(chat):
            chat.title = event.title or chat.title
            if not event.past:
                chat.forum = event.forum
                newcomers.remind(desk, message)
            self.unstored.append((desk, event))

    def store_messages(self) -> None:
        unstored, self.unstored = self.unstored, []
        choices = self.store.consents.of(
            (desk.chat.key, said.message.speaker_id or "") for desk, said in unstored
        )
        arrivals, live = [], set()
        for desk, said in unstored:
            chat, message, time = desk.chat, said.message, sent_at(said.message)
            if time < (chat.kept_since(self.now) or time):
                continue
            if said.past and was_forgotten(chat, message.speaker_id, time):
                continue
            choice = choices.get((chat.key, message.speaker_id or ""))
            # Live messages come in order, which says more exactly than a clock what followed a consent.
            keep = desk.rules.may_store(chat, choice, time if said.past else math.inf)
            if keep or not said.past:
                arrivals.append(Arrival(chat, message, keep))
            if said.missed or not said.past:
                live.add((chat.key, message.id))
        for arrival, number in self.store.messages.add(arrivals):
            if (arrival.chat.key, arrival.message.id) in live:
                schedule.count_message(self.desks[arrival.chat.key], arrival.message, number)

    def edited(self, desk: Desk, event: Edited) -> None:
        chat = desk.chat
        if not desk.rules.serves(chat):
            return
        if not desk.rules.may_store(chat, desk.choice_of(event.message.speaker_id), math.inf):
            # The new words may not be kept, and the old ones are withdrawn.
            self.deleted(desk, Deleted(chat.key, event.message.id, sent_at(event.message)))
            return
        # An edit can overtake its message, or give a picture its first words. But one from before
        # the members were told stays out.
        if sent_at(event.message) >= (chat.active_since or self.now):
            self.unstored.append((desk, Said(chat.key, event.message, past=True)))
            self.store_messages()
        self.store.edit(chat, event.message, event.time)

    def deleted(self, desk: Desk, event: Deleted) -> None:
        if self.store.erase(desk.chat, Selection(id=event.message_id)):
            schedule.recount(desk)
        elif desk.rules.serves(desk.chat):
            # It may have overtaken its message.
            unseen = Message(event.message_id, datetime.fromtimestamp(event.sent_at, UTC), "", "")
            self.store.messages.add([Arrival(desk.chat, unseen, keep=False)])

    def commanded(self, desk: Desk, command: Command) -> None:
        if not self.store.is_new(command.chat, command.id, self.now):
            return
        chat = desk.chat
        desk.app_language = command.language
        chat.blind = chat.blind if command.blind is None else command.blind
        chat.forum = chat.forum or command.forum
        told = chat.announced
        if not command.private:
            chat.invited = chat.invited or activates(desk, command)
            # An old post keeps its buttons after the bot has left.
            time = (chat.removed_at or command.time) if command.pressed else command.time
            presence.see_activity(desk, time, command.thread if chat.forum else None)
        self.effects += run_command(desk, command, just_told=chat.announced != told)
