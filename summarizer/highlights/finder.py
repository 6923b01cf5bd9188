"""Gathers the highlights of a chat."""

import re
from collections.abc import Sequence

from summarizer.digest import Action, Highlights, Link, Point
from summarizer.message import Message


def find_highlights(topics: Sequence[Sequence[Message]], language: str, limit: int) -> Highlights:
    """At most `limit` items of each kind."""
    messages = [message for topic in topics for message in topic]
    decisions = [
        Point(m.text, (m.id,), m.speaker) for m in messages if re.search(r"기로 했|확정|we decided", m.text)
    ]
    actions = [
        Action(m.text, m.speaker, None, (m.id,), m.speaker)
        for m in messages
        if re.search(r"[할을릴낼]게|\bi'll\b", m.text, re.IGNORECASE)
    ]
    last = [topic[-1] for topic in topics if topic]
    questions = [Point(m.text, (m.id,), m.speaker) for m in last if m.text.endswith("?")]
    links = [Link(url, (m.id,)) for m in messages for url in re.findall(r"https?://\S+", m.text)]
    return Highlights(
        tuple(decisions[:limit]), tuple(actions[:limit]), tuple(questions[:limit]), tuple(links[:limit])
    )
