"""One chat from an export, and how a user picks it among several."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.exports.problems import Problem
from bot.exports.text import clean, printable
from summarizer.message import Message


@dataclass(frozen=True, slots=True)
class Chat:
    name: str
    """Unique among the chats that were read together."""
    messages: list[Message]
    source: str = "lines"
    """`kakao`, `telegram`, `slack`, `lines` (message lines) or `text` (`name: text`)."""
    id: str | None = None
    """The platform's id of the chat, as the live platform spells it, where the export has one."""
    not_speech: int = 0
    """How many system lines, placeholders, deleted messages and bots' messages were left out."""
    notes: tuple[Problem, ...] = ()
    """Anything else that was left out, which the user should be told."""


def choose_chat(chats: Sequence[Chat], wanted: str | None) -> Chat:
    """By its name, its number in the list, or a part of its name. Raises a Problem that lists the chats."""
    if wanted is None:
        if len(chats) == 1:
            return chats[0]
        raise Problem("which_chat", count=len(chats), chats=_listed(chats))
    name = clean(wanted).strip()
    loose = name.removeprefix("#").casefold()
    for matches in (
        [chat for chat in chats if chat.name == name],
        [chat for chat in chats if chat.name.casefold() == loose],
        [chat for number, chat in enumerate(chats, 1) if name in (str(number), chat.id)],
        [chat for chat in chats if loose in chat.name.casefold()],
    ):
        if len(matches) == 1:
            return matches[0]
    raise Problem("no_such_chat", wanted=printable(name), chats=_listed(chats))


def _listed(chats: Sequence[Chat]) -> str:
    return "\n".join(
        f"{number:>3}. {printable(chat.name)} ({len(chat.messages):,})"
        for number, chat in enumerate(chats, 1)
    )
