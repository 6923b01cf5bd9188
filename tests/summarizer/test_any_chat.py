"""Whatever people write, there is a digest, and it rests on their messages."""

import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from summarizer.message import Message
from summarizer.options import Engine
from summarizer.pipeline import Summarizer

CHATS = sorted((Path(__file__).parents[2] / "benchmarks/chats").glob("*.jsonl"))
ODD = [
    "",
    " ",
    "?",
    "12월",
    "next",
    "the",
    "@",
    "http://",
    "ㅋ",
    "😀",
    "\n",
    "...",
    "0",
    "-",
    "“",
    "까지",
    "I'll",
]


@pytest.mark.parametrize("seed", range(12))
def test_shuffled_talk_gives_a_whole_digest(seed):
    chance = random.Random(seed)
    lines = [
        json.loads(line) for path in chance.sample(CHATS, 3) for line in path.read_text("utf-8").splitlines()
    ]
    words = [word for line in lines for word in line["text"].split()] + ODD * 5
    time, messages = datetime(2027, 1, 1, tzinfo=UTC), []
    for number, line in enumerate(lines):
        time += timedelta(seconds=chance.choice([0, 5, 60, 600, 7200]))
        text = chance.choice([line["text"], " ".join(chance.choices(words, k=chance.randint(1, 7)))])
        reply_to = str(chance.randrange(len(lines))) if chance.random() < 0.1 else None
        messages.append(Message(str(number), time if seed % 4 else None, line["speaker"], text, reply_to))

    digest = Summarizer(Engine.TEXTRANK).digest(messages).to_json()
    ids = sorted(message.id for message in messages)
    assert sorted(id for topic in digest["topics"] for id in topic["message_ids"]) == ids
    assert any(topic["shown"] for topic in digest["topics"])
    assert all(set(topic["sources"]) <= set(topic["message_ids"]) for topic in digest["topics"])
    for kind in ("decisions", "actions", "questions", "links"):
        assert all(
            0 < len(item["sources"]) <= 3 and set(item["sources"]) <= set(ids) for item in digest[kind]
        )


def test_a_bare_month_is_a_value_like_any_other():
    texts = ["12월 강릉 어때?", "좋아", "9월에 선적이 가능할까요?", "네 좋아요", "12월 강릉 됨"]
    messages = [Message(str(number), None, "가나"[number % 2], text) for number, text in enumerate(texts)]
    assert Summarizer(Engine.TEXTRANK).digest(messages).messages == 5
