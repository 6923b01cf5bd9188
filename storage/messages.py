"""Stores, reads and blanks messages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, Row, delete, func, select, update

from storage.bulk import insert_new
from storage.chat import Chat, native_id, platform_of
from storage.cipher import Cipher
from storage.schema import messages
from summarizer.message import Message

_COLUMNS = select(messages.c.id, messages.c.sent_at, messages.c.reply_to, messages.c.thread, messages.c.body)
_ADDED = ("chat", "id", "arrival", "sent_at", "thread", "reply_to", "author", "body")
_OLDEST_FIRST = (messages.c.sent_at, messages.c.arrival)
_NEWEST_FIRST = (messages.c.sent_at.desc(), messages.c.arrival.desc())


@dataclass(frozen=True, slots=True)
class Selection:
    """Some of a chat's messages. What is left unset does not narrow it."""

    since: float | None = None
    until: float | None = None
    """Exclusive."""
    after_arrival: int | None = None
    through_arrival: int | None = None
    thread: str | None = None
    """A thread with its first message; empty for the messages outside every thread."""
    user: str | None = None
    id: str | None = None
    last: int | None = None


@dataclass(slots=True)
class Arrival:
    chat: Chat
    message: Message
    keep: bool = True
    """If not, only its id is noted, so that a later consent and a redelivery do not store it after all."""


def sent_at(message: Message) -> float:
    assert message.time is not None, "a stored message has a time"
    return message.time.timestamp()


def author_tag(cipher: Cipher, chat: str, user: str) -> str:
    return cipher.tag(f"{platform_of(chat)}:{user}")


class Messages:
    def __init__(self, connection: Connection, cipher: Cipher) -> None:
        self._connection = connection
        self._cipher = cipher

    def add(self, arrivals: Sequence[Arrival]) -> list[tuple[Arrival, int]]:
        """Idempotent. Returns the messages that are new and kept, each with its number of arrival."""
        rows = []
        kept = {}
        for arrival in arrivals:
            chat, message = arrival.chat, arrival.message
            chat.arrivals += 1
            if arrival.keep:
                kept[chat.key, chat.arrivals] = arrival
            known = arrival.keep and message.speaker_id
            rows.append(
                (
                    chat.key,
                    message.id,
                    chat.arrivals,
                    sent_at(message),
                    message.thread,
                    message.reply_to,
                    author_tag(self._cipher, chat.key, known) if known else None,
                    self._seal(message) if arrival.keep else None,
                )
            )
        new = insert_new(self._connection, messages, _ADDED, rows, returning="chat, arrival")
        return [(kept[key, number], number) for key, number in new if (key, number) in kept]

    def edit(self, chat: str, message: Message, edited_at: float) -> bool:
        """False for a message that is unknown or erased, or has a later edit already."""
        newer = func.coalesce(messages.c.edited_at, 0) <= edited_at
        change = update(messages).where(*self._where(chat, Selection(id=message.id)), newer)
        return bool(
            self._connection.execute(change.values(body=self._seal(message), edited_at=edited_at)).rowcount
        )

    def read(self, chat: str, selection: Selection) -> list[Message]:
        """Oldest first."""
        query = _COLUMNS.where(*self._where(chat, selection)).order_by(*_NEWEST_FIRST).limit(selection.last)
        return list(self._open(chat, reversed(self._connection.execute(query).all())))

    def stream(self, chat: str, selection: Selection) -> Iterator[Message]:
        """Oldest first, without holding them all."""
        query = _COLUMNS.where(*self._where(chat, selection)).order_by(*_OLDEST_FIRST)
        return self._open(chat, self._connection.execute(query.execution_options(yield_per=2000)))

    def count(self, chat: str, selection: Selection) -> int:
        query = select(func.count()).select_from(messages).where(*self._where(chat, selection))
        return self._connection.scalar(query) or 0

    def blanked(self, chat: str) -> dict[str, float]:
        """When each erased or refused message was sent, by id."""
        query = select(messages.c.id, messages.c.sent_at).where(
            messages.c.chat == chat, messages.c.body.is_(None)
        )
        return dict(self._connection.execute(query).all())

    def threads(self, chat: str, selection: Selection) -> list[str]:
        """Those with a selected message; the empty one stands for messages outside every thread."""
        query = select(messages.c.thread).where(*self._where(chat, selection)).distinct()
        return sorted(thread or "" for thread in self._connection.scalars(query))

    def chats_of(self, chat: str, user: str) -> list[str]:
        """Where, on the platform of `chat`, this user has messages stored."""
        query = select(messages.c.chat).where(messages.c.author == author_tag(self._cipher, chat, user))
        return sorted(self._connection.scalars(query.distinct()))

    def blank(self, chat: str, selection: Selection) -> list[float]:
        """Returns when the blanked messages were sent. `Transaction.erase` also reaches summaries."""
        ids = select(messages.c.id).where(*self._where(chat, selection)).order_by(*_NEWEST_FIRST)
        chosen = messages.c.id.in_(ids.limit(selection.last).correlate(None))
        change = update(messages).where(messages.c.chat == chat, chosen).values(author=None, body=None)
        return list(self._connection.scalars(change.returning(messages.c.sent_at)))

    def move(self, old: str, new: str, prefix: str) -> None:
        """`prefix` goes before each id. A message that both chats hold keeps the old one's state."""
        moving = select(prefix + messages.c.id).where(messages.c.chat == old).correlate(None)
        self._connection.execute(delete(messages).where(messages.c.chat == new, messages.c.id.in_(moving)))
        ids = {name: prefix + messages.c[name] for name in ("id", "reply_to")}
        self._connection.execute(update(messages).where(messages.c.chat == old).values(chat=new, **ids))

    def _where(self, chat: str, selection: Selection) -> Iterator[ColumnElement[bool]]:
        column = messages.c
        yield column.chat == chat
        yield column.body.is_not(None)
        if selection.since is not None:
            yield column.sent_at >= selection.since
        if selection.until is not None:
            yield column.sent_at < selection.until
        if selection.after_arrival is not None:
            yield column.arrival > selection.after_arrival
        if selection.through_arrival is not None:
            yield column.arrival <= selection.through_arrival
        if selection.thread:
            yield (column.thread == selection.thread) | (column.id == selection.thread)
        elif selection.thread is not None:
            yield column.thread.is_(None)
        if selection.user is not None:
            yield column.author == author_tag(self._cipher, chat, selection.user)
        if selection.id is not None:
            yield column.id == selection.id

    def _seal(self, message: Message) -> bytes:
        return self._cipher.seal(to_json((message.speaker, message.speaker_id, message.text)))

    def _open(self, chat: str, rows: Iterable[Row[*tuple[Any, ...]]]) -> Iterator[Message]:
        name = native_id(chat)
        for message_id, time, reply_to, thread, body in rows:
            speaker, speaker_id, text = from_json(self._cipher.open(body))
            yield Message(
                message_id,
                datetime.fromtimestamp(time, UTC),
                speaker,
                text,
                reply_to,
                thread,
                name,
                speaker_id,
            )
