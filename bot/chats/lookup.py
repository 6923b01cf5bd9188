"""Finds the chat that the operator names on the command line."""

from storage.chat import Chat, native_id
from storage.store import Transaction


def find_chat(store: Transaction, name: str) -> Chat | None:
    """By its id, with or without the platform, or by its title if no other chat has it."""
    keys = store.chats.keys()
    chats = store.chats.load(key for key in keys if name in (key, native_id(key)))
    if not chats:
        chats = [chat for key in keys if (chat := store.chats.find(key)) and chat.title == name]
    if len(chats) != 1:
        return None
    return store.chats.find(chats[0].moved_to) if chats[0].moved_to else chats[0]
