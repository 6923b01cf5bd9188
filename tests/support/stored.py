"""Puts invented messages into a store, and reads them back."""

import time
from datetime import UTC, datetime

from storage.messages import Arrival, Selection
from summarizer.message import Message

CHAT = "telegram:-100"


def message(number, text=None, user="1", at=None):
    sent = datetime.fromtimestamp(at or int(time.time()), UTC)
    return Message(str(number), sent, f"member {user}", text or f"text {number}", speaker_id=user)


def add(store, *messages, chat=CHAT):
    """Returns how many were new."""
    with store.writing() as transaction:
        found = transaction.chats.ensure([chat])[chat]
        return len(transaction.messages.add([Arrival(found, message) for message in messages]))


def texts(store, chat=CHAT, **selection):
    with store.reading() as transaction:
        return [message.text for message in transaction.messages.read(chat, Selection(**selection))]
