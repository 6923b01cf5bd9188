"""Chats, a scripted model and a cache for the summariser's tests. Every chat here is invented."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.quality import read_chat
from summarizer.message import Message
from summarizer.topics.lines import read_lines
from summarizer.topics.splitting import split_topics
from summarizer.writer import Draft

CHATS = Path(__file__).parents[2] / "benchmarks" / "chats"
MIDNIGHT = datetime(2026, 11, 3, tzinfo=UTC)


def chat(script):
    """Lines of `HH:MM name: text`, numbered from 1. `name>2:` replies to 2; `name#2:` is in its thread."""
    messages = []
    for number, line in enumerate(script.strip().splitlines(), 1):
        clock, rest = line.split(maxsplit=1)
        head, text = rest.split(": ", 1)
        head, _, thread = head.partition("#")
        speaker, _, reply_to = head.partition(">")
        hours, minutes = map(int, clock.split(":"))
        time = MIDNIGHT + timedelta(hours=hours, minutes=minutes)
        messages.append(Message(str(number), time, speaker, text, reply_to or None, thread or None))
    return messages


def sample(name):
    return read_chat(CHATS / f"fresh_{name}.jsonl")[0]


def busy_chat(count, seconds_apart, seed=0):
    """The Korean sample chats over and over, cut into runs and shuffled."""
    chance = random.Random(seed)
    pool = [message for name in ("ko_band", "ko_cafe", "ko_lab", "ko_futsal") for message in sample(name)]
    messages, time = [], MIDNIGHT
    while len(messages) < count:
        start = chance.randrange(len(pool))
        time += timedelta(seconds=seconds_apart * chance.uniform(0, 8))
        for message in pool[start : start + 12]:
            time += timedelta(seconds=seconds_apart * chance.uniform(0, 4 / 3))
            messages.append(replace(message, id=str(len(messages)), time=time, reply_to=None))
    return messages[:count]


def split(messages):
    return [[line.message.id for line in topic] for topic in split_topics(read_lines(messages))]


class ScriptedModel:
    """Its own `Writers`. `script` turns a topic into candidates; by default, its longest message."""

    name = "scripted"

    def __init__(self, script=None, languages=("en",), fingerprint="1", piece=1000):
        self.script = script or _report
        self.languages, self.fingerprint, self.piece = languages, fingerprint, piece
        self.asked, self.written = [], []

    def writer_for(self, language):
        self.asked.append(language)
        return self if language in self.languages else None

    def write(self, topics, stop=None, progress=None):
        drafts = []
        for done, topic in enumerate(topics, 1):
            if stop and stop():
                drafts.append(None)
                continue
            pieces = [topic[at : at + self.piece] for at in range(0, len(topic), self.piece)]
            drafts.append([Draft(piece, self.script(piece)) for piece in pieces])
            self.written.append([message.id for message in topic])
            if progress:
                progress(done, len(topics))
        return drafts


def _report(messages):
    text = max((message.text for message in messages), key=len).rstrip(".!? ")
    return [f"{text[0].upper()}{text[1:]}."]


class MemoryCache:
    def __init__(self):
        self.entries = {}

    def get(self, keys):
        return {key: self.entries[key][0] for key in keys if key in self.entries}

    def put(self, key, value, message_ids):
        self.entries[key] = value, list(message_ids)
