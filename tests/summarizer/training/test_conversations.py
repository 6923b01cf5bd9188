import gzip
from datetime import UTC, datetime, timedelta

import pytest

from summarizer.message import Message
from summarizer.training.conversations import conversations, holds_pairs


def message(number, minute, thread=None):
    time = None if minute is None else datetime(2026, 3, 2, tzinfo=UTC) + timedelta(minutes=minute)
    return Message(str(number), time, "수아", "안녕", thread=thread)


def ids(chat):
    return [[int(each.id) for each in pair.messages] for pair in conversations(chat)]


def test_silence_ends_a_conversation_but_not_a_thread():
    chat = [message(1, 0), message(2, 1), message(3, 2), message(4, 90), message(5, 300, thread="2")]
    assert ids(chat) == [[1, 3], [2, 5], [4]]


def test_a_chat_without_times_is_cut_too_and_loses_nothing():
    found = ids([message(number, None) for number in range(100)])
    assert max(map(len, found)) == 30
    assert [number for run in found for number in run] == list(range(100))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'{"id": "1", "turns": []}', True),
        (b'[{"id": "1", "dialogue": "A: hi"}]', True),
        (gzip.compress(b"anything"), True),
        (b'{"data": [{"body": [{"participantID": "P01"', True),
        ("dialogue,summary\n".encode("utf-8-sig"), True),
        ("My chats\r\nid\tDialogue\r\n".encode("utf-16"), True),
        (rb'{"speaker": "Ann", "text": "its key is \"turns\": a list"}', False),
        (b"Ann: the dialogue, as written, is fine", False),
    ],
)
def test_dialogues_are_told_from_whole_chats(tmp_path, content, expected):
    (tmp_path / "data").write_bytes(content)
    assert holds_pairs(tmp_path / "data") is expected
