import subprocess
from pathlib import Path

import pytest

from tests.support.running import PATIENCE, YOYAK, history, yoyak

EXAMPLES = Path(__file__).parents[2] / "examples"
TALK = "수아: 토요일 10:30에 강릉 가자\nhttps://example.com/ktx\n건우: 좋아 기차는 내가 예매할게\n"


@pytest.fixture(autouse=True)
def no_models(monkeypatch):
    monkeypatch.setenv("YOYAK_ENGINE", "textrank")


def test_the_demo_answers_both_chats_and_leaves_no_store(tmp_path):
    done = yoyak("demo")
    assert done.returncode == 0
    assert "메시지 88개" in done.stdout and " messages · " in done.stdout
    assert not (tmp_path / "data").exists() and not (tmp_path / "config").exists()


def test_typed_lines_are_stored_and_summarised():
    done = yoyak("chat", typed=TALK + "/summary\n/summary banana\n")
    assert "메시지 3개 · 2명" in done.stdout and "/summary 200" in done.stdout
    assert [(line["speaker"], line["text"]) for line in history()] == [
        ("수아", "토요일 10:30에 강릉 가자"),
        ("수아", "https://example.com/ktx"),
        ("건우", "좋아 기차는 내가 예매할게"),
    ]


def test_a_preloaded_file_is_one_chat_however_often_it_is_loaded():
    for _ in range(2):
        assert "메시지 88개" in yoyak("chat", EXAMPLES / "ko_uni_trip.jsonl", typed="/summary today\n").stdout
    assert len(history()) == 88


def test_a_button_is_pressed_by_its_number():
    assert "메시지 3개를 지웠어요" in yoyak("chat", typed=TALK + "/forget all\n/1\n").stdout
    assert history() == []


def test_a_wrong_or_missing_key_is_named_and_loses_nothing(tmp_path):
    yoyak("chat", typed=TALK)
    wrong = yoyak("chat", typed="수아: 하나 더\n", secret_key="another long passphrase")
    assert wrong.returncode == 1 and wrong.stderr.count("\n") == 1 and "YOYAK_SECRET_KEY" in wrong.stderr

    key_file = tmp_path / "config/yoyak/secret.key"
    assert key_file.stat().st_mode & 0o077 == 0
    key = key_file.read_text()
    key_file.unlink()
    assert "key is missing" in yoyak("history").stderr
    assert not key_file.exists()
    assert yoyak("history", secret_key=key.strip()).stdout.count("\n") == 3


def test_an_unknown_chat_is_named():
    assert "No one chat is stored" in yoyak("history", "-100999").stderr


def test_a_byte_order_mark_and_half_a_character_stop_nothing():
    typed = "\ufeff수아: 강릉".encode() + "가".encode()[:2] + "\n건우: 좋아\n".encode()
    subprocess.run([YOYAK, "chat"], input=typed, check=True, capture_output=True, timeout=PATIENCE)
    assert [(line["speaker"], line["text"]) for line in history()] == [
        ("수아", "강릉\ufffd"),
        ("건우", "좋아"),
    ]
