"""Stores written by released versions, with invented chats. Never regenerate one: add the next beside it."""

import shutil
from contextlib import closing
from datetime import time
from pathlib import Path

import pytest

from bot.chats.invitations import redeem
from bot.jobs.payloads import DESTINATION, DOCUMENT, REQUEST
from storage.chat import Preferences
from storage.consents import Choice
from storage.database import sqlite_file
from storage.messages import Selection
from storage.store import Store
from summarizer.options import Length

TELEGRAM, SLACK = "telegram:-1001234567890", "slack:C0SAMPLE"
BEGAN = 1798761600


@pytest.fixture
def store(tmp_path):
    shutil.copy(Path(__file__).parent / "released/0001.db", tmp_path / "yoyak.db")
    with (
        closing(
            Store(sqlite_file(tmp_path / "yoyak.db"), "the released sample's key", tmp_path / "no.key")
        ) as store,
        store.writing() as opened,
    ):
        yield opened


def test_messages_open_whole(store):
    def said(chat):
        messages = store.messages.read(chat, Selection())
        return [
            (m.id, m.time.timestamp() - BEGAN, m.speaker, m.speaker_id, m.text, m.reply_to, m.thread)
            for m in messages
        ]

    assert said(TELEGRAM) == [
        ("1", 1, "수아", "11", "토요일에 강릉 가자", None, None),
        ("2", 2, "건우", "12", "좋아 🎉", "1", None),
    ]
    assert said(SLACK) == [
        ("20", 20, "Mina", "U1", "The release moves to Monday", None, None),
        ("21", 21, "Joon", "U2", "I will tell support", None, "20"),
    ]
    assert store.messages.blanked(TELEGRAM) == {"3": BEGAN + 3}
    assert store.messages.chats_of(TELEGRAM, "12") == [TELEGRAM]


def test_settings_and_choices_open_whole(store):
    trip, launch = store.chats.load([TELEGRAM, SLACK])
    assert trip.preferences == Preferences(
        timezone="Europe/London",
        length=Length.SHORT,
        threshold=50,
        quiet_hours=(time(23), time(7)),
        digest_time=time(18, 30),
        digest_weekday=4,
        retention_days=3650,
    )
    assert (trip.title, trip.announced, trip.next_digest_at) == ("여행", "notice", BEGAN + 18.5 * 3600)
    assert (launch.title, launch.inviter, launch.unsummarized[""].count) == ("launch", "U1", 2)
    assert store.consents.of([(TELEGRAM, "13")]) == {(TELEGRAM, "13"): Choice(agreed=False)}
    assert (redeem(store, "sample-code", "11"), redeem(store, "sample-code", "12")) == (True, False)
    assert not store.is_new(TELEGRAM, "12", BEGAN)
    assert store.summaries.get(SLACK, ["sample"]) == {"sample": "a cached summary"}


def test_unfinished_jobs_open_whole(store):
    jobs = [job for number in range(1, 20) if (job := store.jobs.find(number))]
    [summary] = [job for job in jobs if job.request]
    assert REQUEST.validate_json(summary.request).selection == Selection(through_arrival=4, last=200)
    assert DESTINATION.validate_json(summary.destination).reply_to == "12"
    texts = [
        span.text for job in jobs if job.document for span in DOCUMENT.validate_json(job.document).spans()
    ]
    assert len(jobs) == 10 and "✓ 자동 요약: 메시지 50개마다" in texts
