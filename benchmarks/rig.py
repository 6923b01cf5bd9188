"""The real bot against a fake Bot API and real servers, all on loopback, for the benchmarks of operations."""

import os
import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from tests.support.servers import SECRET_KEY, Postgres, Redis

SIZES = ("alone", "scale")
"""One process on SQLite; or Redis, PostgreSQL and workers."""

_WORDS = (
    "내일",
    "회의",
    "자료는",
    "제가",
    "정리할게요",
    "숙소",
    "예약",
    "몇 시에",
    "만날까요",
    "좋아요",
    "ㅋㅋ",
    "ok",
)


@dataclass(frozen=True, slots=True)
class Rig:
    folder: Path
    servers: dict[str, Redis | Postgres]


@contextmanager
def rig(size: str, data_in: Path | None = None) -> Iterator[Rig]:
    """Points the settings, and so every process that is started, at a new store."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        settings = {
            "DATA_DIR": str((data_in or folder) / "data"),
            "SECRET_KEY": SECRET_KEY,
            "ENGINE": "textrank",
            "HTTP_PORT": "0",
            "TELEGRAM_CHATS": "*",
            "TELEGRAM_CONSENT": "notice",
            "TELEGRAM_API_URL": "http://127.0.0.1:9",
        }
        servers: dict[str, Redis | Postgres] = {}
        if size == "scale":
            servers["redis"] = redis = stack.enter_context(Redis(parent=data_in))
            servers["postgres"] = postgres = stack.enter_context(Postgres(parent=data_in))
            settings |= {"REDIS_URL": redis.url, "DATABASE_URL": postgres.url()}
        # Neither the environment nor a .env may lead to a real store or platform.
        kept = {name: value for name, value in os.environ.items() if not name.startswith("YOYAK_")}
        ours = {f"YOYAK_{name}": value for name, value in settings.items()}
        stack.enter_context(patch.dict(os.environ, kept | ours, clear=True))
        stack.callback(os.chdir, Path.cwd())
        os.chdir(folder)
        yield Rig(folder, servers)


def chat_id(number: int) -> int:
    return -1_001_000_000_000 - number


def invented_text(chance: random.Random) -> str:
    return " ".join(chance.choices(_WORDS, k=chance.randint(2, 12)))


def telegram_message(chat: int, message_id: int, text: str, user: int) -> dict[str, Any]:
    return {
        "message_id": message_id,
        "date": int(time.time()),
        "chat": {"id": chat_id(chat), "type": "supergroup", "title": f"모임 {chat}"},
        "from": {"id": user, "is_bot": False, "first_name": f"회원{user}", "language_code": "ko"},
        "text": text,
    }
