"""Chooses the best candidate that the chat supports."""

import re
from collections.abc import Sequence

from summarizer.digest import Point
from summarizer.message import Message
from summarizer.writer import Draft


def ground(draft: Draft, topic: Sequence[Message], language: str) -> list[Point]:
    """The best candidate that holds, as sentences that each cite messages; empty when none holds."""
    chat = " ".join(f"{message.speaker} {message.text}" for message in topic).lower()
    for candidate in draft.candidates:
        sentences = re.split(r"(?<=[.!?])\s+", candidate.strip())
        points = [Point(sentence, _cite(sentence, draft.messages)) for sentence in sentences]
        facts = re.findall(r"\d+|#@|<\w+>|(?<=[a-z] )[A-Z]\w+", candidate)
        if all(point.sources for point in points) and all(fact.lower() in chat for fact in facts):
            return points
    return []


def _cite(sentence: str, messages: Sequence[Message]) -> tuple[str, ...]:
    words = set(re.findall(r"[a-z]{4}|[가-힣]{2}", sentence.lower()))
    shared = {message.id: sum(word in message.text.lower() for word in words) for message in messages}
    return tuple(key for key in sorted(shared, key=lambda key: -shared[key])[:2] if shared[key])
