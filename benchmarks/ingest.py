"""How fast `yoyak serve` takes a backlog from Telegram into SQL, and with how much memory.

    python -m benchmarks.ingest [--size alone|scale] [--messages N] [--chats N] [--new-chats]

Each message goes to a random chat, so nearly every one in a batch has a chat of its own to load and save.
The fake Bot API, and at scale Redis and PostgreSQL, share the machine with the bot. Linux only.
"""

import argparse
import asyncio
import json
import random
import re
import time
from contextlib import ExitStack, closing
from pathlib import Path

from aiohttp import web

from benchmarks.rig import SIZES, chat_id, invented_text, rig, telegram_message
from bot.chats.ingest import Ingest
from bot.chats.rules import rules_from
from bot.events import Joined
from bot.settings import load_settings
from bot.stores import open_store
from storage.messages import Selection
from storage.store import Store
from tests.support.fake_telegram import BOT, TOKEN
from tests.support.running import Loop, Process, wait_for

BATCH = 100
MEMBERS = 8


class Backlog:
    """A Bot API whose answers are encoded ahead, so that it takes little of the processor."""

    def __init__(self, messages: int, chats: int) -> None:
        chance = random.Random(1)
        self.batches = []
        for start in range(0, messages, BATCH):
            updates = []
            for number in range(start, min(start + BATCH, messages)):
                self.last_chat = chat = chance.randrange(chats)
                user = 1 + chat * MEMBERS + chance.randrange(MEMBERS)
                message = telegram_message(chat, number + 1, invented_text(chance), user)
                updates.append({"update_id": number, "message": message})
            self.batches.append(json.dumps({"ok": True, "result": updates}).encode())
        self.began: float | None = None
        self.confirmed = 0

    async def answer(self, request: web.Request) -> web.Response:
        method, form = request.match_info["method"], await request.post()
        result: object = True
        if method == "getUpdates":
            self.began = self.began or time.monotonic()
            self.confirmed = max(self.confirmed, int(str(form.get("offset", 0))))
            if (at := -(-self.confirmed // BATCH)) < len(self.batches):
                return web.Response(body=self.batches[at], content_type="application/json")
            await asyncio.sleep(1)
            result = []
        elif method == "getMe":
            result = BOT | {"can_read_all_group_messages": True}
        elif method == "sendMessage":
            result = {"message_id": 1, "date": 0, "chat": {"id": 1, "type": "supergroup"}}
        return web.json_response({"ok": True, "result": result})


def resident_megabytes(pid: int) -> int:
    found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) // 1024


def processor_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / 100


def is_stored(store: Store, chat: int, message_id: int) -> bool:
    time.sleep(0.04)
    with store.reading() as transaction:
        return bool(transaction.messages.read(f"telegram:{chat_id(chat)}", Selection(id=str(message_id))))


def join_chats(store: Store, chats: int) -> None:
    """As if the bot had been in them for a while, with their notices posted."""
    keys = [f"telegram:{chat_id(number)}" for number in range(chats)]
    Ingest(store, rules_from(load_settings()), time.time).apply([Joined(key, time.time()) for key in keys])
    with store.writing() as transaction:
        for key in keys:
            transaction.jobs.cancel(key)


def measure(size: str, messages: int, chats: int, new_chats: bool) -> str:
    backlog = Backlog(messages, chats)
    with ExitStack() as stack:
        folder = stack.enter_context(rig(size)).folder
        loop = stack.enter_context(closing(Loop()))
        app = web.Application()
        app.add_routes([web.post("/bot{token}/{method}", backlog.answer)])
        url, runner = loop.serve(app)
        stack.callback(lambda: loop.run(runner.cleanup()))
        store = stack.enter_context(open_store(load_settings()))
        if not new_chats:
            join_chats(store, chats)
        bot = Process(folder, "serve").start(telegram_token=TOKEN, telegram_api_url=url)
        stack.callback(bot.kill)

        began = wait_for(lambda: backlog.began)
        used, memory = processor_seconds(bot.process.pid), []
        for quarter in (1, 2, 3, 4):
            wait_for(lambda quarter=quarter: backlog.confirmed >= messages * quarter // 4)
            memory.append(resident_megabytes(bot.process.pid))
        wait_for(lambda: is_stored(store, backlog.last_chat, messages))
        seconds, used = time.monotonic() - began, processor_seconds(bot.process.pid) - used
        with store.reading() as transaction:
            keys = transaction.chats.keys()
            stored = sum(len(transaction.messages.read(key, Selection())) for key in keys)
        assert stored == messages, f"only {stored} were stored"
    return (
        f"{size}: {messages:,} messages over {chats:,} chats in {seconds:.1f} s = {messages / seconds:,.0f}/s"
        f"; bot's processor time {used / messages * 1e6:.0f} µs each; MB at each quarter: {memory}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="alone")
    parser.add_argument("--messages", type=int, default=200_000)
    parser.add_argument("--chats", type=int, default=1000)
    parser.add_argument("--new-chats", action="store_true", help="each is also sent its notice meanwhile")
    print(measure(**vars(parser.parse_args())))
