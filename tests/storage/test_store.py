"""Each test runs on SQLite and on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from storage.chat import DAY
from storage.errors import Superseded
from storage.jobs import Lane, Stage
from storage.messages import Selection
from storage.store import Turn
from tests.support.stored import CHAT, add, message, texts


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 9), st.text(min_size=1)), max_size=12), st.integers(0, 12))
def test_the_first_delivery_of_each_message_is_kept_in_order(store, deliveries, cut):
    with store.writing() as transaction:
        transaction.delete_chat(CHAT)
    messages, first = [message(number, text, at=1e9) for number, text in deliveries], {}
    for number, text in deliveries:
        first.setdefault(number, text)
    assert add(store, *messages[:cut]) + add(store, *messages) == len(first)
    assert texts(store) == list(first.values())


def test_a_window_is_chosen_by_time_count_and_author(store):
    add(store, *(message(number, user=str(number % 2), at=1000 + number) for number in range(6)))
    assert texts(store, since=1002, until=1004) == ["text 2", "text 3"]
    assert texts(store, last=2, user="0") == ["text 2", "text 4"]


def test_erasure_takes_summaries_and_unposted_work_and_a_redelivery_does_not_undo_it(store):
    add(store, message(1, at=1000), message(2, user="2", at=2000))
    with store.writing() as transaction:
        transaction.summaries.put(CHAT, "early", "about one", 900, 1100)
        transaction.summaries.put(CHAT, "late", "about two", 1900, 2100)
        transaction.jobs.add(CHAT, Lane.REQUEST, 0, b"to", request=b"asked", document=b"about one")
        assert transaction.erase(transaction.chats.find(CHAT), Selection(user="1")) == 1
        assert transaction.summaries.get(CHAT, ["early", "late"]) == {"late": "about two"}
        assert transaction.jobs.depths() == {(Stage.WRITE, Lane.REQUEST): 1}
    assert add(store, message(1, at=1000)) == 0
    assert texts(store) == ["text 2"]


def test_a_failed_transaction_leaves_nothing(store):
    add(store, message(1))
    with pytest.raises(ZeroDivisionError), store.writing() as transaction:
        transaction.erase(transaction.chats.find(CHAT), Selection())
        raise ZeroDivisionError
    assert texts(store) == ["text 1"]


def test_what_is_set_aside_expires_and_is_reached_by_erasure(store):
    add(store, message(1))
    with store.writing() as transaction:
        for chat, at in [
            (CHAT, DAY),
            (None, DAY),
            ("telegram:2", DAY),
            ("telegram:3", DAY),
            ("telegram:4", 0),
        ]:
            transaction.set_aside.add(chat, b"words", at)
        counts = []
        for step in (
            lambda: transaction.set_aside.expire(DAY + 1),
            lambda: transaction.erase(transaction.chats.find(CHAT), Selection(user="nobody")),
            lambda: transaction.delete_chat("telegram:2"),
        ):
            step()
            counts.append(transaction.set_aside.count())
    assert counts == [4, 2, 1]


def test_requests_come_first_and_a_chat_with_many_jobs_has_one_place_in_line(store):
    with store.writing() as transaction:
        for chat, lane, delay in [
            *[("telegram:huge", Lane.AUTOMATIC, 0)] * 50,
            ("telegram:small", Lane.AUTOMATIC, 0),
            ("slack:other", Lane.REQUEST, 0),
            ("telegram:asker", Lane.REQUEST, 99),
            ("telegram:asker", Lane.REQUEST, 0),
        ]:
            transaction.jobs.add(chat, lane, 0, b"to", request=b"asked", delay=delay)
        assert transaction.jobs.due(Stage.WRITE, ["telegram"], 1, limit=3) == [
            (54, "telegram:asker", Lane.REQUEST),
            (1, "telegram:huge", Lane.AUTOMATIC),
            (51, "telegram:small", Lane.AUTOMATIC),
        ]


def race(work, times=8):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(work, range(times)))


def test_racing_writers_create_a_chat_once_and_lose_no_change(store):
    def write(number):
        with store.writing() as transaction:
            for chat in transaction.chats.ensure(["telegram:a", "telegram:b"][:: (-1) ** number]).values():
                chat.revisions += 1
            time.sleep(0.01)

    race(write)
    with store.reading() as transaction:
        assert [chat.revisions for chat in transaction.chats.load(transaction.chats.keys())] == [8, 8]


def test_racing_writers_lose_no_change_to_a_fact(store):
    def write(number):
        with store.writing() as transaction:
            seen = transaction.fact("seen") or []
            time.sleep(0.01)
            transaction.set_fact("seen", [*seen, number])

    race(write)
    with store.reading() as transaction:
        assert sorted(transaction.fact("seen")) == list(range(8))


def test_one_of_several_couriers_gets_a_post(store):
    with store.writing() as transaction:
        transaction.jobs.add(CHAT, Lane.REQUEST, 0, b"to", document=b"post")

    def claim(_):
        with store.writing() as transaction:
            return transaction.jobs.claim(1, now=1, lease=8) is not None

    assert sum(race(claim)) == 1


def test_a_reader_of_the_buffer_cannot_commit_once_another_has_begun(store):
    stalled, successor = Turn("telegram"), Turn("telegram")
    for turn in (stalled, successor, Turn("slack")):
        with store.writing() as transaction:
            transaction.begin_turn(turn)
    with store.writing() as transaction:
        transaction.require_turn(successor)
        with pytest.raises(Superseded):
            transaction.require_turn(stalled)
