"""What reading one chat's window costs in a small store and in a large one, and what a message takes on disk.

    python -m benchmarks.window [--size alone|scale] [--small N] [--large N]

A chat has 2,000 messages over 20 days in both, spread among those of the other chats as they would arrive.
The two stores are read in turn, so that a busy machine slows both alike.
"""

import argparse
import random
import statistics
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import psycopg
from sqlalchemy import text

from benchmarks.rig import SIZES, Rig, chat_id, invented_text, rig
from bot.jobs.payloads import Request
from bot.jobs.window import read_window
from bot.settings import load_settings
from bot.stores import open_store
from storage.chat import DAY
from storage.messages import Arrival, Selection
from storage.store import Store
from summarizer.message import Message
from summarizer.options import Length

PER_CHAT, DAYS, COPIED_AT_ONCE, READINGS = 2000, 20, 100, 300
COPY = text(
    "INSERT INTO messages (chat, id, arrival, sent_at, author, body) "
    "SELECT key, id, arrival, sent_at, author, body FROM messages, chats "
    "WHERE chat = :first AND key <> :first AND arrival > :start AND arrival <= :end ORDER BY arrival, key"
)


def fill(store: Store, messages: int, now: float) -> list[str]:
    """The first chat is stored as the bot would; the database copies it into the others, which is quicker."""
    chance = random.Random(1)
    keys = [f"telegram:{chat_id(number)}" for number in range(messages // PER_CHAT)]
    with store.writing() as transaction:
        first, arrivals = transaction.chats.ensure(keys)[keys[0]], []
        for number in range(PER_CHAT):
            sent = datetime.fromtimestamp(now - DAYS * DAY * (1 - number / PER_CHAT), UTC)
            user = str(chance.randrange(8))
            message = Message(str(number), sent, f"회원{user}", invented_text(chance), speaker_id=user)
            arrivals.append(Arrival(first, message))
        transaction.messages.add(arrivals)
    for start in range(0, PER_CHAT, COPIED_AT_ONCE):
        with store.database.transaction(write=True) as connection:
            connection.execute(COPY, {"first": keys[0], "start": start, "end": start + COPIED_AT_ONCE})
    return keys


def read(store: Store, key: str, now: float) -> float:
    """The last three days, as a summary reads them."""
    began = time.perf_counter()
    with store.reading() as transaction:
        [chat] = transaction.chats.load([key])
        window = read_window(
            transaction, chat, Request("asked", Selection(now - 3 * DAY), now, Length.NORMAL), now
        )
    assert abs(len(window.messages) - 3 * PER_CHAT / DAYS) <= 1
    return time.perf_counter() - began


def bytes_on_disk(setup: Rig, store: Store) -> int:
    if postgres := setup.servers.get("postgres"):
        with psycopg.connect(postgres.url()) as connection:
            [(size,)] = connection.execute("SELECT pg_total_relation_size('messages')")
            return int(size)
    return Path(store.database.place).stat().st_size


def measure(size: str, small: int, large: int) -> str:
    now, chance = time.time(), random.Random(2)
    with ExitStack() as stack:
        stores = []
        for messages in (small, large):
            setup = stack.enter_context(rig(size))
            store = stack.enter_context(open_store(load_settings()))
            stores.append((store, fill(store, messages, now)))
        pairs = [[read(store, chance.choice(keys), now) for store, keys in stores] for _ in range(READINGS)]
        disk = bytes_on_disk(setup, store)
    few, many = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    return (
        f"{size}: median {few:.2f} ms among {small:,} messages, {many:.2f} ms among {large:,}: "
        f"{many / few:.2f} times. {disk / large:.0f} bytes a message on disk."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="alone")
    parser.add_argument("--small", type=int, default=20_000)
    parser.add_argument("--large", type=int, default=2_000_000)
    print(measure(**vars(parser.parse_args())))
