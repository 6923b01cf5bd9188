"""Looks at the clock: wakes the chats that are owed something, and deletes what has expired."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from bot.chats.desk import Desk
from bot.chats.presence import ERASE_AFTER_REMOVAL
from bot.chats.rules import Rules
from bot.jobs import schedule
from storage.chat import Chat
from storage.store import Store, Transaction

CHATS_AT_ONCE = 50
"""Keeps each transaction short, since arriving messages wait for it."""

PURGE_EVERY = 3600


@dataclass(frozen=True, slots=True)
class Scheduler:
    """Any number may run at once: a chat is locked, and then looked at again."""

    store: Store
    rules: Mapping[str, Rules]
    clock: Callable[[], float]
    prepares: bool

    def wake_chats(self, platforms: Collection[str]) -> bool:
        """True if it found any, in which case more may be waiting."""
        now = self.clock()
        with self.store.reading() as store:
            keys = store.chats.keys_to_wake(platforms, now, CHATS_AT_ONCE)
        if keys:
            with self.store.writing() as store:
                for chat in store.chats.load(keys):
                    schedule.wake(Desk(store, chat, self.rules[chat.platform], now), self.prepares)
        return bool(keys)

    def purge_chats(self) -> bool:
        """True if it found any, in which case more may be waiting."""
        now = self.clock()
        with self.store.reading() as store:
            keys = store.chats.keys_to_purge(now, CHATS_AT_ONCE)
        if keys:
            with self.store.writing() as store:
                for chat in store.chats.load(keys):
                    erase_at = None if chat.removed_at is None else chat.removed_at + ERASE_AFTER_REMOVAL
                    if (erase_at is not None and erase_at <= now) or _is_idle_private_chat(store, chat):
                        store.delete_chat(chat.key)
                    else:
                        store.expire(chat, now)
                        chat.purge_at = min(now + PURGE_EVERY, erase_at or now + PURGE_EVERY)
        return bool(keys)


def _is_idle_private_chat(store: Transaction, chat: Chat) -> bool:
    """Nothing is ever announced in one, and nothing there needs remembering."""
    return not (
        chat.announced or chat.removed_at or chat.moved_to or chat.arrivals or store.jobs.waiting(chat.key)
    )
