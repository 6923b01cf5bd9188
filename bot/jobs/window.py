"""Reads the messages that a request is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.jobs.payloads import Request
from storage.chat import Chat
from storage.messages import Selection, sent_at
from storage.store import Transaction
from summarizer.message import Message

MOST_MESSAGES = 50_000
CONTEXT_SECONDS, CONTEXT_MESSAGES = 12 * 3600, 2000


@dataclass(frozen=True, slots=True)
class Window:
    messages: list[Message]
    before: list[Message]
    """What led up to them, so that topics come out the same wherever a window begins."""
    capped: bool


def read_window(
    store: Transaction, chat: Chat, request: Request, now: float, agreed_only: bool = False
) -> Window:
    def read(selection: Selection) -> list[Message]:
        # Expired messages are deleted hourly; they must not show in the meantime.
        since = max(selection.since or 0, chat.kept_since(now) or 0) or None
        messages = store.messages.read(chat.key, replace(selection, since=since))
        return _agreed(store, chat, messages) if agreed_only else messages

    selection = request.selection
    limit = min(selection.last or MOST_MESSAGES + 1, MOST_MESSAGES + 1)
    messages = read(replace(selection, last=limit))
    if len(messages) < request.at_least:
        messages = read(replace(selection, since=None, last=request.at_least))
    if request.from_id is not None:
        start = next((at for at, message in enumerate(messages) if message.id == request.from_id), None)
        if start is not None:
            messages = messages[start + (request.occasion == "catchup") :]
    capped, messages = len(messages) > MOST_MESSAGES, messages[-MOST_MESSAGES:]
    if not messages:
        return Window([], [], capped=False)

    began = sent_at(messages[0])
    earlier = read(
        Selection(began - CONTEXT_SECONDS, began + 1e-4, thread=selection.thread, last=CONTEXT_MESSAGES)
    )
    cut = next((at for at, message in enumerate(earlier) if message.id == messages[0].id), 0)
    return Window(messages, earlier[:cut], capped)


def still_stored(store: Transaction, chat: Chat, messages: Sequence[Message]) -> bool:
    """Whether neither these nor the chat's consent has changed since `chat` was read. Locks the chat."""
    current = store.chats.find(chat.key)
    if current is None or current.moved_to or current.announced != chat.announced:
        return False
    if current.revisions == chat.revisions or not messages:
        return True
    times = [sent_at(message) for message in messages]
    stored = {
        m.id: m.text for m in store.messages.stream(chat.key, Selection(min(times) - 1, max(times) + 1))
    }
    return all(stored.get(message.id) == message.text for message in messages)


def _agreed(store: Transaction, chat: Chat, messages: list[Message]) -> list[Message]:
    # A chat can move to opt-in with everybody's messages already stored.
    choices = store.consents.of((chat.key, message.speaker_id or "") for message in messages)
    agreed = {user for (_, user), choice in choices.items() if choice.agreed}
    return [message for message in messages if message.speaker_id in agreed]
