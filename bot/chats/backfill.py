"""How much of each chat's history has been read, on a platform that hands it out."""

from collections.abc import Callable
from dataclasses import dataclass

from storage.chat import Chat, native_id
from storage.messages import Selection
from storage.store import Store
from summarizer.message import Message

OVERLAP = 60
"""The platform's clock is not this machine's."""
MOST_COMPARED = 5000


@dataclass(frozen=True, slots=True)
class Holdings:
    """What the store has of a chat, just before its history is read."""

    read_at: float
    kept_since: float
    new_since: float
    read_before: bool
    active_since: float
    messages: list[Message]


@dataclass(frozen=True, slots=True)
class Ledger:
    store: Store
    clock: Callable[[], float]

    def channels(self, platform: str) -> list[str]:
        """Those that the bot was in when it last knew."""
        with self.store.reading() as store:
            chats = [chat for key in store.chats.keys(platform) if (chat := store.chats.find(key))]
        return [native_id(chat.key) for chat in chats if chat.announced and chat.removed_at is None]

    def fall_behind(self, key: str) -> None:
        with self.store.writing() as store:
            chat = store.chats.ensure([key])[key]
            chat.behind_since = chat.behind_since or self.clock()

    def holdings(self, key: str, with_older: bool) -> Holdings:
        now = self.clock()
        with self.store.reading() as store:
            chat = store.chats.find(key) or Chat(key)
            # What has expired once stays gone under a longer retention, since it may also have been erased.
            kept_since = max(chat.kept_since(now) or 0, chat.expired_before or 0)
            new_since = max((chat.read_until or 0) - OVERLAP, kept_since)
            latest = Selection(kept_since if with_older else new_since, last=MOST_COMPARED)
            messages = store.messages.read(key, latest)
        read_before = chat.read_until is not None
        return Holdings(now, kept_since, new_since, read_before, chat.active_since or now, messages)

    def finish(self, key: str, read_until: float | None) -> None:
        """Without `read_until`, the reading failed, and the next one begins where this one did."""
        with self.store.writing() as store:
            if chat := store.chats.find(key):
                chat.read_until = read_until or chat.read_until
                if chat.behind_since is not None:
                    chat.behind_since, chat.wake_at = None, chat.wake_at and self.clock()
