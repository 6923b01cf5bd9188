"""Forwarded words are part of the conversation, but nobody in the chat said, asked or promised them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.events import FORWARDED
from bot.locales import say
from summarizer.digest import Action, Highlights, Point
from summarizer.message import Message

Item = TypeVar("Item", Point, Action)


class Forwards:
    def __init__(self, messages: Iterable[Message], language: str) -> None:
        self._speakers = {
            message.id: _label(message.speaker.removeprefix(FORWARDED), language)
            for message in messages
            if message.speaker.startswith(FORWARDED)
        }

    def labelled(self, messages: Sequence[Message]) -> list[Message]:
        """With the speaker as a reader, and a model, should see it."""
        speakers = self._speakers
        return [replace(m, speaker=speakers[m.id]) if m.id in speakers else m for m in messages]

    def members_own(self, items: Iterable[Item]) -> tuple[Item, ...]:
        return tuple(item for item in items if item.sources[0] not in self._speakers)

    def members_highlights(self, found: Highlights) -> Highlights:
        outsiders = set(self._speakers.values())
        actions = (replace(a, owner=None) if a.owner in outsiders else a for a in found.actions)
        decisions, questions = self.members_own(found.decisions), self.members_own(found.questions)
        return replace(found, decisions=decisions, actions=self.members_own(actions), questions=questions)


def _label(channel: str, language: str) -> str:
    return say(language, "forwarded_from", channel=channel) if channel else say(language, "forwarded")
