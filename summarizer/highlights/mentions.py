"""The messages that wait for one member."""

import re
from collections.abc import Collection, Sequence

from summarizer.digest import Point
from summarizer.message import Message


def waiting_for(messages: Sequence[Message], names: Collection[str], own_ids: Collection[str]) -> list[Point]:
    """Messages that name the member or reply to one of `own_ids`, questions and requests first."""
    patterns = [re.compile(rf"(?<!\w){re.escape(name)}[아야님씨]?(?!\w)", re.IGNORECASE) for name in names]
    own = set(own_ids)
    found = [
        m
        for m in messages
        if m.id not in own and (m.reply_to in own or any(pattern.search(m.text) for pattern in patterns))
    ]
    return [Point(m.text, (m.id,), m.speaker) for m in sorted(found, key=lambda m: "?" not in m.text)]
