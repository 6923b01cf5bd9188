"""The summariser's cache, kept in the store."""

from collections.abc import Iterable, Mapping, Sequence

from bot.jobs.window import Window, still_stored
from storage.chat import Chat
from storage.messages import sent_at
from storage.store import Store


class ChatCache:
    def __init__(self, store: Store, chat: Chat, window: Window) -> None:
        self._store = store
        self._chat = chat
        self._by_id = {message.id: message for message in (*window.before, *window.messages)}

    def get(self, keys: Iterable[str]) -> Mapping[str, str]:
        with self._store.reading() as store:
            return store.summaries.get(self._chat.key, keys)

    def put(self, key: str, value: str, message_ids: Sequence[str]) -> None:
        messages = [self._by_id[message_id] for message_id in message_ids]
        times = [sent_at(message) for message in messages]
        with self._store.writing() as store:
            if still_stored(store, self._chat, messages):
                store.summaries.put(self._chat.key, key, value, min(times), max(times))
