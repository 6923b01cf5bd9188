"""Loads and saves chats."""

from collections.abc import Collection, Iterable

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, bindparam, select

from storage.bulk import insert_new, update_each
from storage.chat import Chat
from storage.cipher import Cipher
from storage.schema import chats

_JSON = TypeAdapter(Chat)
_BY_KEYS = (
    select(chats.c.state).where(chats.c.key.in_(bindparam("keys", expanding=True))).order_by(chats.c.key)
)
_LOCKED_BY_KEYS = _BY_KEYS.with_for_update()


class Chats:
    """In a writing transaction, a chat is locked when it is loaded, and its changes are saved on commit."""

    def __init__(self, connection: Connection, cipher: Cipher, write: bool) -> None:
        self._connection = connection
        self._cipher = cipher
        self._query = _LOCKED_BY_KEYS if write else _BY_KEYS
        self._loaded: dict[str, tuple[Chat, bytes]] = {}

    def load(self, keys: Iterable[str]) -> list[Chat]:
        """Those that exist, in one query."""
        keys = list(keys)
        if missing := [key for key in keys if key not in self._loaded]:
            for sealed in self._connection.scalars(self._query, {"keys": missing}).all():
                state = self._cipher.open(sealed)
                chat = _JSON.validate_json(state)
                self._loaded[chat.key] = (chat, state)
        return [self._loaded[key][0] for key in keys if key in self._loaded]

    def find(self, key: str) -> Chat | None:
        return next(iter(self.load([key])), None)

    def ensure(self, keys: Collection[str]) -> dict[str, Chat]:
        found = {chat.key: chat for chat in self.load(keys)}
        if new := [Chat(key) for key in sorted(keys) if key not in found]:
            rows = [(chat.key, chat.platform, self._cipher.seal(_dump(chat))) for chat in new]
            insert_new(self._connection, chats, ("key", "platform", "state"), rows, returning="key")
            found |= {chat.key: chat for chat in self.load(chat.key for chat in new)}
        return found

    def keys(self, platform: str | None = None) -> list[str]:
        query = select(chats.c.key).order_by(chats.c.key)
        return list(
            self._connection.scalars(query.where(chats.c.platform == platform) if platform else query)
        )

    def keys_to_wake(self, platforms: Collection[str], now: float, limit: int) -> list[str]:
        return self._keys_where(chats.c.platform.in_(platforms) & (chats.c.wake_at <= now), limit)

    def keys_to_purge(self, now: float, limit: int) -> list[str]:
        return self._keys_where(chats.c.purge_at <= now, limit)

    def save(self) -> None:
        changed = [
            (key, _real(chat.wake_at), _real(chat.purge_at), self._cipher.seal(state))
            for key, (chat, before) in self._loaded.items()
            if (state := _dump(chat)) != before
        ]
        update_each(self._connection, chats, ("key", "wake_at", "purge_at", "state"), changed)

    def _keys_where(self, condition: ColumnElement[bool], limit: int) -> list[str]:
        return list(self._connection.scalars(select(chats.c.key).where(condition).limit(limit)))


def _real(time: float | None) -> float | None:
    """Whole seconds arrive as integers, and an array holds one type."""
    return None if time is None else float(time)


def _dump(chat: Chat) -> bytes:
    # Defaults are written too: a later change of default must not change a chat's settings.
    return _JSON.dump_json(chat)
