"""Feeds the real bot while its parts are killed, its disk is full or its database is locked.

    python -m benchmarks.chaos kills [--size alone|scale] [--messages N] [--chats N] [--rounds N] [--seed N]
    python -m benchmarks.chaos locked [...]
    python -m benchmarks.chaos full-disk --disk FOLDER [...]     (a small tmpfs, which it fills to the brim)

Afterwards every message must be stored once and in order, every /summary must cover exactly the messages
before it, and every notice and due digest must have been posted.
"""

import argparse
import os
import random
import shutil
import sqlite3
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg

from benchmarks.rig import SIZES, Rig, chat_id, invented_text, rig, telegram_message
from bot.settings import load_settings
from bot.stores import open_store
from storage.errors import StoreUnavailable
from storage.messages import Selection
from storage.store import Store
from tests.support.fake_telegram import TOKEN, FakeTelegram
from tests.support.running import Process, wait_for
from tests.support.talk import covered

COMMAND_EVERY = 250
DIGESTS_A_ROUND = 3
OUTAGE_SECONDS = 12
"""Longer than any of the bot's waits for a lock or a lease."""
PATIENCE = 600
LARGEST_DISK = 2**30


@dataclass(frozen=True, slots=True)
class Result:
    faults: dict[str, int]
    messages: int
    lost: int
    doubled: int
    chats_out_of_order: int
    posts_due: int
    posts_missing: int
    posts_repeated: int
    """Possible only when the bot dies, or the store fails for long, between sending a post and its mark."""
    summaries_of_wrong_messages: int
    seconds: int

    @property
    def passed(self) -> bool:
        faults = (self.lost, self.doubled, self.chats_out_of_order, self.posts_missing)
        return not any(faults) and not self.summaries_of_wrong_messages


class Trial:
    def __init__(self, setup: Rig, telegram: FakeTelegram, store: Store, chats: int, seed: int) -> None:
        self.telegram, self.store, self.chats = telegram, store, chats
        self.chance = random.Random(seed)
        self.servers = setup.servers
        # At scale only the worker writes, so that a job which it drops has nowhere else to go.
        self.processes = {"bot": Process(setup.folder, "serve")}
        if self.servers:
            self.processes["worker"] = Process(setup.folder, "worker")
        self.sent: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
        self.asked: dict[tuple[int, int], int] = {}
        """By chat and the command's id: how many messages came before it."""
        self.digests: set[int] = set()
        self.faults: Counter[str] = Counter()

    def start(self, name: str) -> None:
        if name in self.servers:
            self.servers[name].start()
        else:
            tokens = {"telegram_token": TOKEN, "telegram_api_url": self.telegram.url} if name == "bot" else {}
            self.processes[name].start(embedded_worker=False, **tokens)

    def feed(self, count: int) -> None:
        updates = []
        for number in range(1, count + 1):
            chat, user = self.chance.randrange(self.chats), self.chance.randint(1, 8)
            ids, text = self.telegram.message_ids[chat_id(chat)], invented_text(self.chance)
            updates.append(message := telegram_message(chat, next(ids), text, user))
            self.sent[chat_id(chat)].append((str(message["message_id"]), text))
            if number % COMMAND_EVERY == 0:
                updates.append(command := telegram_message(chat, next(ids), "/summary 5000", user))
                self.asked[chat_id(chat), command["message_id"]] = len(self.sent[chat_id(chat)])
        self.telegram.push(*(("message", update) for update in updates))

    def make_digests_due(self) -> None:
        with self.store.writing() as store:
            keys = [key for key in store.chats.keys() if int(key.partition(":")[2]) not in self.digests]  # noqa: SIM118
            for chat in store.chats.load(self.chance.sample(keys, min(DIGESTS_A_ROUND, len(keys)))):
                chat.next_digest_at = chat.wake_at = time.time()
                self.digests.add(int(chat.key.partition(":")[2]))

    def kill(self, name: str) -> None:
        (self.servers.get(name) or self.processes[name]).kill()
        time.sleep(self.chance.random())
        self.start(name)

    def lock(self) -> None:
        if postgres := self.servers.get("postgres"):
            with psycopg.connect(postgres.url()) as connection:
                connection.execute("LOCK TABLE messages IN ACCESS EXCLUSIVE MODE")
                time.sleep(OUTAGE_SECONDS)
        else:
            with closing(sqlite3.connect(self.store.database.place, timeout=60)) as file:
                file.execute("BEGIN EXCLUSIVE")
                time.sleep(OUTAGE_SECONDS)

    def fill(self, disk: Path, then: Callable[[], None]) -> None:
        """Redis and PostgreSQL may stop on a full disk, and are then restarted. The bot is not."""
        ballast, until = disk / "ballast", time.monotonic() + OUTAGE_SECONDS
        with ballast.open("wb", buffering=0) as file:
            while time.monotonic() < until:
                with suppress(OSError):
                    while True:
                        file.write(bytes(2**16))
                then()
                then = lambda: time.sleep(0.05)  # noqa: E731
        assert self.telegram.updates, "the full disk held nothing up"
        ballast.unlink()
        for server in self.servers.values():
            server.start()

    def are_running(self) -> bool:
        for name, process in self.processes.items():
            assert process.process.poll() is None, f"the {name} gave up:\n{process.output[-3000:]}"
        return True

    def is_idle(self) -> bool:
        time.sleep(0.5)
        self.are_running()
        with suppress(StoreUnavailable), self.store.reading() as store:
            return not (self.telegram.updates or store.jobs.depths() or self.expected() - self.posted())
        return False

    def expected(self) -> Counter[tuple[object, ...]]:
        notices, digests = (("notice", chat) for chat in self.sent), (("digest", c) for c in self.digests)
        return Counter([*notices, *digests, *self.asked])

    def posted(self) -> Counter[tuple[object, ...]]:
        return Counter(
            (post.chat, reply["message_id"])
            if (reply := post.request.get("reply_parameters"))
            else ("digest" if covered(post) else "notice", post.chat)
            for post in list(self.telegram.posts)
        )

    def result(self, seconds: float) -> Result:
        with self.store.reading() as store:
            stored = {
                chat: [(m.id, m.text) for m in store.messages.read(f"telegram:{chat}", Selection())]
                for chat in self.sent
            }
        replies = [(post, post.request.get("reply_parameters")) for post in self.telegram.posts]
        return Result(
            dict(self.faults),
            messages=sum(map(len, self.sent.values())),
            lost=sum((Counter(self.sent[chat]) - Counter(stored[chat])).total() for chat in stored),
            doubled=sum((Counter(stored[chat]) - Counter(self.sent[chat])).total() for chat in stored),
            chats_out_of_order=sum(stored[chat] != self.sent[chat] for chat in stored),
            posts_due=self.expected().total(),
            posts_missing=(self.expected() - self.posted()).total(),
            posts_repeated=(self.posted() - self.expected()).total(),
            summaries_of_wrong_messages=sum(
                covered(post) != self.asked[post.chat, reply["message_id"]]
                for post, reply in replies
                if reply
            ),
            seconds=round(seconds),
        )


def run(
    fault: str, size: str, messages: int, chats: int, rounds: int, seed: int, disk: Path | None = None
) -> Result:
    with ExitStack() as stack:
        setup = stack.enter_context(rig(size, disk))
        telegram = stack.enter_context(closing(FakeTelegram()))
        trial = Trial(setup, telegram, stack.enter_context(open_store(load_settings())), chats, seed)
        for name, process in trial.processes.items():
            stack.callback(process.kill)
            trial.start(name)
        parts = [*trial.processes, *trial.servers]
        victims = (
            [parts[turn % len(parts)] for turn in range(rounds)] if fault == "kills" else [fault] * rounds
        )
        trial.chance.shuffle(victims)

        began, share = time.monotonic(), messages // rounds
        for victim in victims:
            # The last part of each round waits in line when the fault strikes, however fast the bot is.
            early, left = share * 2 // 3, trial.chance.randrange(share // 2)
            trial.feed(early)
            wait_for(lambda left=left: trial.are_running() and len(telegram.updates) <= left, PATIENCE)
            wait_for(lambda: _succeeds(trial.make_digests_due))
            if disk:
                trial.fill(disk, then=lambda early=early: trial.feed(share - early))
            else:
                trial.feed(share - early)
                trial.lock() if fault == "locked" else trial.kill(victim)
            trial.faults[victim] += 1
        deadline = time.monotonic() + PATIENCE
        wait_for(lambda: trial.is_idle() or time.monotonic() > deadline, 2 * PATIENCE)
        return trial.result(time.monotonic() - began)


def _succeeds(step: Callable[[], None]) -> bool:
    with suppress(StoreUnavailable):
        step()
        return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("fault", choices=("kills", "locked", "full-disk"))
    parser.add_argument("--size", choices=SIZES, default="scale")
    for name, default in {"messages": 100_000, "chats": 1000, "rounds": 20, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--disk", type=lambda path: Path(path).resolve())
    options = parser.parse_args()
    disk = options.disk
    if (options.fault == "full-disk") != bool(disk):
        parser.error("--disk goes with full-disk")
    if disk and not (os.path.ismount(disk) and shutil.disk_usage(disk).total <= LARGEST_DISK):
        parser.error("--disk must be a file system of its own, of at most 1 GB")
    result = run(**vars(options))
    print(result)
    sys.exit(not result.passed)


if __name__ == "__main__":
    main()
