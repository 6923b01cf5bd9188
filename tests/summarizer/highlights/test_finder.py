import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.digest import Highlights
from summarizer.highlights import find_highlights, waiting_for
from summarizer.message import Message
from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from tests.support.highlights import texts, topics_of

CHATS = Path(__file__).parents[3] / "benchmarks" / "chats"
TALK = [
    "숙소는 호반리조트로 하자",
    "좋아",
    "그날 안된대",
    "제가 내일까지 예약할게요",
    "주차 되나요?",
    "수아님 명단 부탁해요",
    "넵",
    "let's meet on Friday",
    "I'll send the list tonight",
    "https://example.com/a",
    "예산이 빠듯하니까",
]
ROWS = st.lists(
    st.tuples(
        st.sampled_from(["수아", "태민", "Ann", ""]),
        st.sampled_from(TALK) | st.text(max_size=20),
        st.integers(0, 2),
        st.none() | st.integers(0, 20).map(str),
    ),
    max_size=20,
)


@given(ROWS, st.integers(0, 3), st.sampled_from(["ko", "en", "ja"]))
def test_every_item_is_a_quotation_of_its_sources(rows, limit, language):
    messages = {str(n): Message(str(n), None, row[0], row[1], row[3]) for n, row in enumerate(rows)}
    topics = [[m for m, row in zip(messages.values(), rows, strict=True) if row[2] == n] for n in range(3)]
    found = find_highlights(topics, language, limit)
    assert all(len(kind) <= limit for kind in (found.decisions, found.actions, found.questions, found.links))
    for item in (
        *found.decisions,
        *found.actions,
        *found.questions,
        *waiting_for([*messages.values()], ["수아"], ["0"]),
    ):
        assert 1 <= len(set(item.sources)) == len(item.sources) <= 3
        assert item.speaker == messages[item.sources[0]].speaker
        said = {word for source in item.sources for word in messages[source].text.split()}
        assert item.text and set(item.text.split()) <= said


def test_an_empty_chat_has_none():
    assert find_highlights([], "und", 5) == find_highlights([[]], "ko", 5) == Highlights()


def test_without_times_the_ids_put_topics_in_order():
    topics = topics_of("가은: 숙소는 호반리조트로 하자\n태민: 좋아\n---\n소율: 호반리조트 만실이래")
    decision, news = ([replace(message, time=None) for message in topic] for topic in topics)
    assert texts(find_highlights([decision], "ko", 5).decisions) == ["숙소는 호반리조트로 하자"]
    assert find_highlights([news, decision], "ko", 5).decisions == ()


@pytest.mark.parametrize(
    "path",
    sorted([*CHATS.glob("hl_[1-4]_*.jsonl"), *CHATS.glob("blind_a_*.jsonl")]),
    ids=lambda path: path.stem,
)
def test_digests_of_the_labelled_chats_hold_no_reversed_decision(path):
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    messages = [Message(**row | {"time": datetime.fromisoformat(row["time"])}) for row in rows]
    labels = json.loads(path.with_suffix(".labels.json").read_text("utf-8"))
    final, reversed_ = (
        {n for label in labels[kind] for n in label["message_ids"]} for kind in ("decisions", "superseded")
    )
    found = Summarizer(Engine.TEXTRANK).digest(messages).highlights
    assert found.actions
    assert [d for d in found.decisions if reversed_ & set(d.sources) and not final & set(d.sources)] == []


def test_without_times_a_next_best_thing_still_replaces_the_first_choice():
    (topic,) = topics_of("""
        가은: 숙소는 호반리조트로 하자
        태민: 좋아
        소율: 후기에 벌레 사진이 가득
        가은: 그냥 별빛펜션 가자
        태민: 좋아
    """)
    found = find_highlights([[replace(message, time=None) for message in topic]], "ko", 5)
    assert texts(found.decisions) == ["그냥 별빛펜션 가자"]
