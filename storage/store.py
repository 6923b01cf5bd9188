"""The store: opens the database, and gives out transactions."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, delete, select, update

from storage import schema
from storage.chat import DAY, Chat
from storage.chats import Chats
from storage.cipher import Cipher
from storage.consents import Consents
from storage.database import Database, migrate, upsert
from storage.jobs import Jobs, Stage
from storage.keys import unlock
from storage.messages import Messages, Selection, sent_at
from storage.summaries import Summaries
from summarizer.errors import YoyakError
from summarizer.message import Message

RECEIPT_DAYS = 7
"""Longer than any platform keeps redelivering, and as long as a post's button works."""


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
        self.tag = cipher.tag
        self.erased_from: set[str] = set()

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
        self.erased_from.add(chat.key)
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
        stale = now - RECEIPT_DAYS * DAY
        self._connection.execute(
            delete(receipts).where(receipts.c.chat == chat.key, receipts.c.seen_at < stale)
        )
        done = (jobs.c.chat == chat.key) & (jobs.c.stage == Stage.DONE.value)
        self._connection.execute(delete(jobs).where(done, jobs.c.created_at < stale))

    def delete_chat(self, key: str) -> None:
        self.erased_from.add(key)
        for table in (schema.messages, schema.consents, schema.receipts, schema.summaries, schema.jobs):
            self._connection.execute(delete(table).where(table.c.chat == key))
        self._connection.execute(delete(schema.chats).where(schema.chats.c.key == key))

    def move_chat(self, old: Chat, new: Chat) -> None:
        """Hands everything to the chat's new id. The old one stays as a pointer, for late events."""
        self.messages.move(old.key, new.key)
        consents, jobs = schema.consents, schema.jobs
        chosen_anew = select(consents.c.author).where(consents.c.chat == new.key).correlate(None)
        unchanged = (consents.c.chat == old.key) & consents.c.author.not_in(chosen_anew)
        self._connection.execute(update(consents).where(unchanged).values(chat=new.key))
        self.jobs.rewrite(old.key)
        self._connection.execute(update(jobs).where(jobs.c.chat == old.key).values(chat=new.key))
        self.summaries.discard(old.key, -math.inf, math.inf)
        arrivals = max(old.arrivals, new.arrivals)
        _overwrite(new, replace(old, key=new.key, former_key=old.former_key or old.key, arrivals=arrivals))
        _overwrite(old, Chat(old.key, moved_to=new.key))

    def fact(self, name: str) -> Any:
        """A small JSON value that belongs to no chat, or None."""
        sealed = self._connection.scalar(select(schema.facts.c.value).where(schema.facts.c.name == name))
        return sealed and from_json(self._cipher.open(sealed))

    def set_fact(self, name: str, value: object) -> None:
        row = {"value": self._cipher.seal(to_json(value))}
        insert = upsert(self._connection, schema.facts).values(name=name, **row)
        self._connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=row))


def _overwrite(chat: Chat, state: Chat) -> None:
    for name in Chat.__slots__:
        setattr(chat, name, getattr(state, name))


class Store:
    """Thread-safe and blocking. A transaction that cannot be had raises `StoreUnavailable`."""

    def __init__(
        self, data_dir: Path, database_url: str | None, secret_key: str | None, key_file: Path
    ) -> None:
        self.database = Database(database_url or _sqlite_in(data_dir))
        try:
            if not (secret_key or self.database.is_sqlite):
                raise YoyakError("Set YOYAK_SECRET_KEY to a long passphrase: with PostgreSQL it is required.")
            with self.database.transaction(write=True) as connection:
                migrate(connection)
                self.cipher = unlock(connection, secret_key, key_file)
        except BaseException:
            self.close()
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


def _sqlite_in(data_dir: Path) -> URL:
    try:
        data_dir.expanduser().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise YoyakError(
            f"Cannot create the data folder {data_dir} ({error.strerror}): "
            "set YOYAK_DATA_DIR to a writable folder."
        ) from None
    return URL.create("sqlite", database=str(data_dir.expanduser() / "yoyak.db"))
