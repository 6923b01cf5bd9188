"""Events that could not be applied. They block nothing, and are kept for a day to find the cause."""

from sqlalchemy import Connection, delete, func, insert, select

from storage.chat import DAY
from storage.cipher import Cipher
from storage.schema import set_aside

KEPT_FOR = DAY
"""No chat's retention is shorter."""


class SetAside:
    def __init__(self, connection: Connection, cipher: Cipher) -> None:
        self._connection = connection
        self._cipher = cipher

    def add(self, chat: str | None, content: bytes, now: float) -> None:
        """Without a chat, when the content is too broken to tell."""
        row = {"chat": chat and self._cipher.tag(chat), "at": now, "content": self._cipher.seal(content)}
        self._connection.execute(insert(set_aside), row)

    def count(self) -> int:
        return self._connection.scalar(select(func.count()).select_from(set_aside)) or 0

    def erase(self, chat: str) -> None:
        """Whose words they hold is unknown, so any erasure takes all that may be the chat's."""
        its_own = set_aside.c.chat == self._cipher.tag(chat)
        self._connection.execute(delete(set_aside).where(its_own | set_aside.c.chat.is_(None)))

    def expire(self, now: float) -> None:
        self._connection.execute(delete(set_aside).where(set_aside.c.at < now - KEPT_FOR))
