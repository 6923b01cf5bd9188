"""The store: opens the database, and gives out transactions."""

import math
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, delete, select, update

from storage import schema
from storage.chat import DAY, Chat, merged
from storage.chats import Chats
from storage.cipher import Cipher
from storage.consents import Consents
from storage.database import REVISION, Database, lock, migrate, revision_of, upsert
from storage.errors import StoreUnavailable, Superseded
from storage.jobs import Jobs, Stage
from storage.keys import is_keyed, unlock
from storage.messages import Messages, Selection, sent_at
from storage.set_aside import SetAside
from storage.summaries import Summaries
from summarizer.message import Message

MIGRATION_WAIT_SECONDS = 120
"""For another process that is migrating the same file, which takes far longer than any other write."""
RECEIPT_DAYS = 7
"""Longer than any platform keeps redelivering, and as long as a post's button works."""


@dataclass(frozen=True, slots=True)
class Turn:
    """One reader's spell at a buffer. A lease alone would let a stalled reader commit an old batch late."""

    buffer: str
    token: str = field(default_factory=secrets.token_hex)


class Transaction:
    """The tables, and the changes that must reach several of them at once."""

    def __init__(self, connection: Connection, cipher: Cipher, write: bool) -> None:
        self._connection = connection
        self._cipher = cipher
        self.chats = Chats(connection, cipher, write)
        self.messages = Messages(connection, cipher)
        self.consents = Consents(connection, cipher)
        self.summaries = Summaries(connection, cipher)
        self.jobs = Jobs(connection, cipher)
        self.set_aside = SetAside(connection, cipher)
        self.tag = cipher.tag
        self._write = write

    def is_new(self, chat: str, event_id: str, now: float) -> bool:
        """True once for each event, however often the platform delivers it."""
        receipt = upsert(self._connection, schema.receipts).values(chat=chat, id=event_id, seen_at=now)
        return (
            self._connection.scalar(receipt.on_conflict_do_nothing().returning(schema.receipts.c.id))
            is not None
        )

    def edit(self, chat: Chat, message: Message, edited_at: float) -> None:
        if self.messages.edit(chat.key, message, edited_at):
            chat.revisions += 1
            self.summaries.discard(chat.key, sent_at(message), sent_at(message))
            self.jobs.rewrite(chat.key)

    def erase(self, chat: Chat, selection: Selection) -> int:
        """Erases messages and every summary that may hold their words. Returns how many messages."""
        self.set_aside.erase(chat.key)
        if chat.former_key:
            self.set_aside.erase(chat.former_key)
        times = self.messages.blank(chat.key, selection)
        if times:
            chat.revisions += 1
            self.summaries.discard(chat.key, min(times), max(times))
            self.jobs.rewrite(chat.key)
        return len(times)

    def expire(self, chat: Chat, now: float) -> None:
        """Deletes what is past the chat's retention."""
        messages, receipts, jobs = schema.messages, schema.receipts, schema.jobs
        if (kept_since := chat.kept_since(now)) is not None:
            self._connection.execute(
                delete(messages).where(messages.c.chat == chat.key, messages.c.sent_at < kept_since)
            )
            self.summaries.discard(chat.key, -math.inf, kept_since)
            chat.expired_before = max(kept_since, chat.expired_before or 0)
        stale = now - RECEIPT_DAYS * DAY
        self._connection.execute(
            delete(receipts).where(receipts.c.chat == chat.key, receipts.c.seen_at < stale)
        )
        done = (jobs.c.chat == chat.key) & (jobs.c.stage == Stage.DONE.value)
        self._connection.execute(delete(jobs).where(done, jobs.c.created_at < stale))

    def delete_chat(self, key: str) -> None:
        """Refusals stay, as keyed hashes: a bot that comes back must not store or fetch what they cover."""
        self.set_aside.erase(key)
        for table in (schema.messages, schema.receipts, schema.summaries, schema.jobs):
            self._connection.execute(delete(table).where(table.c.chat == key))
        self.consents.forget_agreements(key)
        self._connection.execute(delete(schema.chats).where(schema.chats.c.key == key))

    def move_chat(self, old: Chat, new: Chat, id_prefix: str) -> None:
        """Hands everything to the chat's new id. The old one stays as a pointer, for late events."""
        self.messages.move(old.key, new.key, id_prefix)
        consents, jobs = schema.consents, schema.jobs
        chosen_anew = select(consents.c.author).where(consents.c.chat == new.key).correlate(None)
        unchanged = (consents.c.chat == old.key) & consents.c.author.not_in(chosen_anew)
        self._connection.execute(update(consents).where(unchanged).values(chat=new.key))
        self.jobs.rewrite(old.key)
        self._connection.execute(update(jobs).where(jobs.c.chat == old.key).values(chat=new.key))
        self.summaries.discard(old.key, -math.inf, math.inf)
        _overwrite(new, merged(old, new))
        _overwrite(old, Chat(old.key, moved_to=new.key))

    def fact(self, name: str) -> Any:
        """A small JSON value that belongs to no chat, or None. A writer holds it until the commit."""
        if self._write:
            lock(self._connection, name)
        sealed = self._connection.scalar(select(schema.facts.c.value).where(schema.facts.c.name == name))
        return sealed and from_json(self._cipher.open(sealed))

    def set_fact(self, name: str, value: object) -> None:
        lock(self._connection, name)
        row = {"value": self._cipher.seal(to_json(value))}
        insert = upsert(self._connection, schema.facts).values(name=name, **row)
        self._connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=row))

    def begin_turn(self, turn: Turn) -> None:
        """Waits for the buffer's last reader to commit, and shuts it out from then on."""
        self.set_fact(f"turn:{turn.buffer}", turn.token)

    def require_turn(self, turn: Turn) -> None:
        if self.fact(f"turn:{turn.buffer}") != turn.token:
            raise Superseded


def _overwrite(chat: Chat, state: Chat) -> None:
    for name in Chat.__slots__:
        setattr(chat, name, getattr(state, name))


class Store:
    """Thread-safe and blocking. A transaction that cannot be had raises `StoreUnavailable`."""

    def __init__(self, database: Database, secret_key: str | None, key_file: Path) -> None:
        self.database = database
        try:
            self.cipher = self._open(secret_key, key_file)
        except BaseException:
            self.close()
            raise

    def _open(self, secret_key: str | None, key_file: Path) -> Cipher:
        give_up_at = time.monotonic() + MIGRATION_WAIT_SECONDS
        while True:
            try:
                with self.database.transaction(write=False) as connection:
                    current = revision_of(connection) == REVISION and is_keyed(connection)
                with self.database.transaction(write=not current) as connection:
                    if not current:
                        migrate(connection)
                    return unlock(connection, secret_key, key_file)
            except StoreUnavailable as error:
                if not error.locked or time.monotonic() > give_up_at:
                    raise

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.database.transaction(write=False) as connection:
            yield Transaction(connection, self.cipher, write=False)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.database.transaction(write=True) as connection:
            transaction = Transaction(connection, self.cipher, write=True)
            yield transaction
            transaction.chats.save()

    def close(self) -> None:
        self.database.close()
