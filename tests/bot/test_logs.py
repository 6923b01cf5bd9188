import json
import subprocess
import sys

import pytest

SCRIPT = """
import asyncio, logging, os
from bot.logs import start_logging
from bot.settings import load_settings

start_logging(load_settings())
words, token = os.environ["WORDS"], os.environ["YOYAK_TELEGRAM_TOKEN"]
logging.getLogger("bot.test").info("Reached %s in 방.", f"/bot{token}/getMe")
logging.getLogger("slack_sdk").warning("Odd payload: %s", words, extra={"payload": words})

async def fail():
    raise ValueError(words)

async def forget():
    asyncio.create_task(fail())
    await asyncio.sleep(0)

asyncio.run(forget())
raise KeyError(words)
"""


def logged(monkeypatch, log_format):
    monkeypatch.setenv("WORDS", "what somebody wrote")
    monkeypatch.setenv("YOYAK_TELEGRAM_TOKEN", "1:hunter2")
    monkeypatch.setenv("YOYAK_LOG_FORMAT", log_format)
    return subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True).stderr


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_neither_a_token_nor_words_reach_the_log_even_in_a_crash(monkeypatch, log_format):
    log = logged(monkeypatch, log_format)
    assert "Reached /bot[secret]/getMe in 방." in log and "ValueError" in log and "KeyError" in log
    assert "hunter2" not in log and "somebody" not in log
    assert log.startswith("{") == (log_format == "json")


def test_each_record_is_one_json_line_when_no_terminal_reads_it(monkeypatch):
    records = [json.loads(line) for line in logged(monkeypatch, "auto").splitlines()]
    assert [record["level"] for record in records] == ["INFO", "WARNING", "ERROR", "CRITICAL"]
    assert records[0]["logger"] == "bot.test" and records[-1]["trace"].endswith("KeyError")
