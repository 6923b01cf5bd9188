"""From an adapter's `accept` to the store, with and without the buffer."""

import asyncio
import threading
import time
from contextlib import contextmanager
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chats.ingest import Ingest
from bot.chats.line import Line
from bot.chats.wire import from_line, to_line
from bot.events import Event, Said
from storage.buffer import Buffer
from storage.errors import StoreUnavailable
from storage.jobs import Lane
from summarizer.message import Message
from tests.support.running import wait_for
from tests.support.stored import message
from tests.support.talk import HOUR, chatter, digests, stored
from tests.support.telegram_group import TelegramGroup

UNSTORABLE = {"message_thread_id": "\ud83d", "is_topic_message": True}

st.register_type_strategy(
    Message, st.builds(Message, time=st.datetimes(timezones=st.just(datetime.now().astimezone().tzinfo)))
)


@pytest.fixture
def group(each_size, telegram_group):
    return telegram_group


def set_aside(group):
    group.settle()
    with group.bot.store.reading() as store:
        return store.set_aside.count()


@given(st.from_type(Event).filter(lambda event: not any(word in repr(event) for word in ("nan", "inf"))))
def test_every_event_comes_out_of_the_buffer_as_it_went_in(event):
    assert b"\n" not in to_line(event)
    assert from_line(to_line(event)) == event


def test_edits_erasure_and_commands_keep_their_place_in_a_backlog(group):
    group.bot.stop()
    first = group.say("Mina", "a draft")
    group.say("Joon", "to be forgotten")
    group.edit(first, "the final words")
    group.send("Joon", "forget")
    chatter(group, 250)
    group.send("Mina", "summary 1000")
    group.say("Joon", "after the summary")
    group.bot.start()
    texts = stored(group)
    assert (texts[0], texts[-1], len(texts)) == ("the final words", "after the summary", 252)
    assert digests(group) == [251]


def test_a_bad_event_is_set_aside_blocks_nothing_and_is_erased_with_the_rest(group):
    group.bot.stop()
    group.say("Mina", "before")
    group.say("Mina", "cannot be stored", **UNSTORABLE)
    group.say("Mina", "after")
    group.bot.start()
    assert stored(group) == ["before", "after"]
    assert set_aside(group) == 1
    group.command("Mina", "forget")
    assert set_aside(group) == 0


def test_what_is_set_aside_expires_and_holds_no_words_of_a_member_who_opted_out(group):
    group.command("Joon", "optout")
    for who in ("Mina", "Joon"):
        group.say(who, "fine")
        group.say(who, f"{who} spoke", **UNSTORABLE)
    assert set_aside(group) == 2
    store = group.bot.store
    with store.database.snapshot() as connection:
        kept = b"".join(
            map(store.cipher.open, connection.exec_driver_sql("SELECT content FROM set_aside").scalars())
        )
    assert b"Mina spoke" in kept and b"Joon" not in kept
    group.wait(25 * HOUR)
    wait_for(lambda: set_aside(group) == 0)


def test_entries_of_a_dead_reader_and_unreadable_ones_hold_nothing_up(redis, telegram_group):
    group, bot = telegram_group, telegram_group.bot
    buffer = Buffer(bot.service.redis, bot.store.cipher, "telegram")
    bot.stop()
    said = [to_line(Said(group.key, message(900 + number, at=bot.clock()))) for number in range(2)]
    buffer.push([said[0], b"Newer {}\n" + said[1]])
    [stream] = redis.client.keys("*:buffer:*")
    redis.client.xadd(stream, {"not": "ours"})
    assert redis.client.xreadgroup("sql", "dead", {stream: ">"})
    bot.start()
    assert stored(group) == ["text 900", "text 901"]
    assert set_aside(group) == 2
    assert redis.client.xlen(stream) == redis.client.xpending(stream, "sql")["pending"] == 0


def test_nothing_is_confirmed_while_redis_is_down(redis, telegram_group, telegram):
    redis.kill()
    telegram_group.say("Mina", "during the outage")
    wait_for(lambda: telegram_group.bot.service.inbox.lag > 1 or not telegram_group.bot.platform.caught_up)
    assert len(telegram.updates) == 1
    redis.start()
    telegram_group.send("Mina", "summary")
    assert wait_for(lambda: digests(telegram_group)) == [1]


@contextmanager
def stalled_ingest(monkeypatch):
    """Only the messages' commit fails, so that the schedule could overtake it."""
    apply, tried, over = Ingest.apply, threading.Event(), threading.Event()

    def refusing(*arguments):
        tried.set()
        if not over.is_set():
            raise StoreUnavailable("Stalled.")
        return apply(*arguments)

    monkeypatch.setattr(Ingest, "apply", refusing)
    yield tried
    over.set()


def test_a_digest_waits_for_the_messages_on_their_way(group, monkeypatch):
    chatter(group, 5)
    group.settle()
    with stalled_ingest(monkeypatch) as tried:
        chatter(group, 3)
        wait_for(tried.is_set)
        time.sleep(2)
        group.bot.clock.advance(22 * HOUR)
        time.sleep(1)
    group.settle()
    assert digests(group) == [8]


def test_a_job_that_cannot_be_read_does_not_block_its_chat(each_size, telegram, telegram_bot):
    telegram_bot.start()
    group = TelegramGroup(telegram, telegram_bot)
    chatter(group, 3)
    group.settle()
    with telegram_bot.store.writing() as store:
        store.jobs.add(group.key, Lane.REQUEST, telegram_bot.clock(), b"{}", request=b"not JSON")
    group.command("Mina", "summary")
    assert digests(group) == [3]


async def test_callers_share_a_commit_and_one_who_gives_up_leaves_the_line():
    commits, began, may_end = [], asyncio.Event(), asyncio.Event()

    async def commit(events):
        began.set()
        await may_end.wait()
        commits.append(events)

    line = Line(commit)
    callers = [asyncio.create_task(line.join([0]))]
    await began.wait()
    callers += [asyncio.create_task(line.join([number])) for number in (1, 2, 3)]
    await asyncio.sleep(0)
    callers.pop(2).cancel()
    assert not any(caller.done() for caller in callers)
    may_end.set()
    await asyncio.gather(*callers)
    assert commits == [[0], [1, 3]]
