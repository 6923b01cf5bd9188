"""Invented chats for the highlights, written as scripts."""

import re
from datetime import UTC, datetime, timedelta

from summarizer.highlights import find_highlights
from summarizer.message import Message
from summarizer.text.language import detect_language

_ROW = re.compile(r"(?P<speaker>[^:>]+)(?:>(?P<reply_to>\d+))?: (?P<text>.*)")


def topics_of(script):
    """Rows are `speaker: text` or `speaker>id: text`, a minute apart, with ids from 1.

    `...` lets two hours pass, and `---` starts another topic as well.
    """
    topics, time, count = [[]], datetime(2026, 3, 2, 9, tzinfo=UTC), 0
    for row in map(str.strip, script.strip().splitlines()):
        if row in ("...", "---"):
            time += timedelta(hours=2)
            topics += [[]] * (row == "---")
            continue
        count, time = count + 1, time + timedelta(minutes=1)
        fields = _ROW.fullmatch(row).groupdict()
        topics[-1].append(Message(str(count), time, **fields | {"text": fields["text"].replace("⏎", "\n")}))
    return topics


def highlights_of(script, limit=10):
    topics = topics_of(script)
    return find_highlights(topics, detect_language(m.text for topic in topics for m in topic), limit)


def texts(items):
    return [item.text for item in items]
