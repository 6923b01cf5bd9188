"""Cached summaries of topics, each tied to the stretch of time that it covers."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, select

from storage.cipher import Cipher
from storage.database import upsert
from storage.schema import summaries


class Summaries:
    def __init__(self, connection: Connection, cipher: Cipher) -> None:
        self._connection = connection
        self._cipher = cipher

    def get(self, chat: str, keys: Iterable[str]) -> dict[str, str]:
        # A bare hash of a short topic would let its text be guessed.
        tagged = {self._cipher.tag(key): key for key in keys}
        query = select(summaries.c.key, summaries.c.value).where(
            summaries.c.chat == chat, summaries.c.key.in_(tagged)
        )
        return {
            tagged[tag]: self._cipher.open(value).decode() for tag, value in self._connection.execute(query)
        }

    def put(self, chat: str, key: str, value: str, first_at: float, last_at: float) -> None:
        row = {"key": self._cipher.tag(key), "value": self._cipher.seal(value.encode())}
        insert = upsert(self._connection, summaries).values(
            chat=chat, first_at=first_at, last_at=last_at, **row
        )
        self._connection.execute(insert.on_conflict_do_nothing())

    def discard(self, chat: str, first_at: float, last_at: float) -> None:
        """Those that overlap this stretch."""
        overlaps = (summaries.c.first_at <= last_at) & (summaries.c.last_at >= first_at)
        self._connection.execute(delete(summaries).where(summaries.c.chat == chat, overlaps))
