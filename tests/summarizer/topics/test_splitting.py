from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.analysis import busy_chat, chat, split


def test_a_silence_ends_a_topic():
    assert split(
        chat("""
        09:00 수아: 숙소 예약했어
        09:01 건우: 고마워
        11:00 준서: 프린터 토너 떨어졌는데
        11:01 수아: 서랍에 있어""")
    ) == [["1", "2"], ["3", "4"]]


def test_interleaved_topics_come_apart_by_replies_and_words():
    assert split(
        chat("""
        09:00 Ann: the invoice export is timing out
        09:01 Bob: which invoice export?
        09:02 Cy: btw the offsite venue needs a deposit
        09:03 Ann>2: the monthly one
        09:04 Dee: how big is the venue deposit?
        09:05 Bob: I can fix the export today
        09:06 Cy>5: about 300""")
    ) == [["1", "2", "4", "6"], ["3", "5", "7"]]


def test_a_subject_is_taken_up_again_hours_later_but_not_the_next_day():
    script = """
        09:00 점장: 제빙기 고장나서 기사님 불렀어요
        09:01 나연: 제빙기 또요? 얼음 사올게요
        12:00 지우: 유니폼 세탁 맡겼습니다
        {}:00 점장: 제빙기 밸브 교체했고 얼음 나와요"""
    assert split(chat(script.format(15))) == [["1", "2", "4"], ["3"]]
    assert split(chat(script.format(39))) == [["1", "2"], ["3"], ["4"]]


def test_a_plain_turn_of_subject_begins_a_topic_at_once():
    assert split(
        chat("""
        13:30 성민: 유니폼 견적 받아왔어요
        13:31 동욱: 남색 좋네
        13:33 준영: 말나온김에 회비 공지요
        13:34 동욱: 회비 얼마 올려요?""")
    ) == [["1", "2"], ["3", "4"]]


def test_threads_stay_apart_however_they_cross():
    assert split(
        chat("""
        09:00 Ann: release notes are ready for review
        09:01 Bob: the coffee machine is leaking
        09:02 Cy#1: looks fine
        09:03 Ann#2: again?
        14:00 Bob#1: one typo""")
    ) == [["1", "3", "5"], ["2", "4"]]


def test_a_chat_that_answers_once_an_hour_holds_together():
    messages = chat("""
        09:00 엄마: 이번 주말에 집에 오니?
        09:50 딸: 토요일 오후에 갈게요
        10:45 아빠: 역에 데리러 갈까
        11:30 딸: 네 3시 도착이에요""")
    assert len(split(messages)) == 1


def test_strangers_in_a_public_channel_are_kept_apart_by_name():
    subjects = ["grub", "wifi", "printer", "sound", "python", "nvidia", "samba", "firefox"]
    script = [f"10:00 asker{n}: how do I set up {subject}?" for n, subject in enumerate(subjects)]
    script += [f"10:01 helper{n % 2}: asker{n}: which version do you have?" for n in range(8)]
    script += [f"10:02 asker{n}: helper{n % 2}: the latest" for n in range(8)]
    assert split(chat("\n".join(script))) == [[str(n), str(n + 8), str(n + 16)] for n in range(1, 9)]


@pytest.mark.parametrize("change", [{"time": None}, {"speaker": "me", "time": None}, {"thread": "0"}])
def test_endless_talk_comes_in_parts(change):
    assert max(map(len, split([replace(m, **change) for m in busy_chat(1000, 1)]))) <= 240


@settings(max_examples=12)
@given(st.integers(0, 1000), st.integers(200, 450))
def test_a_closed_topic_keeps_its_messages_whatever_comes_later(seed, known):
    messages = busy_chat(500, 900, seed)
    closed_before = messages[known - 1].time - timedelta(hours=12, minutes=30)
    closed = [topic for topic in split(messages[:known]) if messages[int(topic[-1])].time < closed_before]
    later = split(messages)
    assert closed
    assert [topic for topic in closed if topic not in later] == []


@pytest.mark.parametrize("seconds_apart", [5, 30, 400])
def test_topics_hardly_depend_on_where_the_history_begins(seconds_apart):
    messages = busy_chat(3000, seconds_apart)
    start = 2200
    before = [m for m in messages[:start] if m.time > messages[start].time - timedelta(hours=12)]

    def in_window(topics):
        return {tuple(id_ for id_ in topic if int(id_) >= start) for topic in topics} - {()}

    whole, cut = in_window(split(messages)), in_window(split(before + messages[start:]))
    assert len(whole & cut) >= 0.95 * len(whole)
