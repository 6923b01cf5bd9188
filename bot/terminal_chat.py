"""`yoyak chat` and `yoyak demo`: the whole bot, with the terminal as its platform."""

import asyncio
import hashlib
import math
import sys
import threading
from collections.abc import AsyncIterator, Sequence
from importlib.resources import files
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from pydantic import SecretStr

from bot.exports import read_upload
from bot.platforms.console import Console
from bot.service import Service
from bot.settings import Settings
from bot.stores import open_store
from bot.summarizing import build_summarizer
from summarizer.message import Message

DEMO_CHATS = {"ko_uni_trip.jsonl": "Asia/Seoul", "en_product_slack.jsonl": "America/New_York"}
DEMO_LINES = 6


async def run_chat(settings: Settings, past: Sequence[Message], lines: AsyncIterator[str]) -> None:
    chat = f"console:{_name_for(past)}"
    with open_store(settings) as store:
        console = Console(chat, past, lines, lambda: service.settle())
        # One person who asked for it can wait for the model, and needs no buffer or workers.
        alone = settings.model_copy(update={"deadline": math.inf, "redis_url": None})
        service = Service(alone, store, build_summarizer(settings), [console])
        await service.run()


async def run_demo(settings: Settings) -> None:
    """In a store of its own, which is gone afterwards."""

    async def ask() -> AsyncIterator[str]:
        print("> /summary\n", flush=True)
        yield "/summary"

    with TemporaryDirectory() as folder:
        own = {"data_dir": Path(folder), "database_url": None, "secret_key": SecretStr(token_hex())}
        for name, zone in DEMO_CHATS.items():
            [chat] = read_upload(name, files("yoyak_examples").joinpath(name).read_bytes(), settings.timezone)
            print(f"── {name}: an invented chat of {len(chat.messages)} messages ──")
            for message in chat.messages[:DEMO_LINES]:
                print(f"{message.speaker}: {message.text}")
            print("…")
            await run_chat(
                settings.model_copy(update=own | {"timezone": ZoneInfo(zone)}), chat.messages, ask()
            )


async def typed_lines() -> AsyncIterator[str]:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue(maxsize=100)

    def read() -> None:
        # Backspace over Hangul leaves half a character in many terminals.
        with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as typed:
            for line in typed:
                asyncio.run_coroutine_threadsafe(lines.put(line), loop).result()
        asyncio.run_coroutine_threadsafe(lines.put(None), loop)

    # A daemon, since nothing can interrupt a read from the keyboard at exit.
    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line


def _name_for(past: Sequence[Message]) -> str:
    """Each file is a chat of its own, and the same one when it is loaded again."""
    if not past:
        return "console"
    content = "\n".join(f"{message.id} {message.speaker} {message.text}" for message in past)
    return f"console-{hashlib.sha256(content.encode()).hexdigest()[:8]}"
