"""Checks each part of the set-up, and goes on after a failure so that one run names every fix."""

import asyncio
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from importlib.resources import files
from pathlib import Path

from bot.exports import read_upload
from bot.folders import key_path
from bot.jobs.engine import count_workers
from bot.settings import Settings
from bot.stores import open_database, open_redis, open_store
from bot.summarizing import build_summarizer
from storage.redis_server import RedisServer
from storage.store import Store
from summarizer.errors import YoyakError
from summarizer.options import Engine, Length

LITTLE_SPACE = 500 * 2**20
SAMPLES = {"ko": "ko_uni_trip.jsonl", "en": "en_product_slack.jsonl"}
SAMPLE_MESSAGES = 40


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str


def examine(settings: Settings) -> Iterator[Finding]:
    yield from _guarded("database", partial(_database, settings))
    yield from _guarded("telegram", partial(_telegram, settings))
    yield from _guarded("slack", partial(_slack, settings))
    if not (settings.telegram_token or _uses_slack(settings)):
        text = "None is set, so `yoyak serve` runs no bot: set YOYAK_TELEGRAM_TOKEN, or see docs/slack.md."
        yield Finding(Verdict.WARN, "tokens", text)
    if settings.engine.uses_models:
        yield from _guarded("device", partial(_device, settings))
    for language in SAMPLES:
        yield from _guarded(f"model {language}", partial(_sample, settings, language))


def _guarded(subject: str, check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except YoyakError as error:
        yield Finding(Verdict.FAIL, subject, str(error))


def _database(settings: Settings) -> Iterator[Finding]:
    with closing(open_database(settings)) as database, database.transaction(write=True):
        pass
    yield Finding(Verdict.OK, "database", f"{database.place} can be read and written.")
    if database.is_sqlite and (free := shutil.disk_usage(Path(database.place).parent).free) < LITTLE_SPACE:
        yield Finding(
            Verdict.WARN, "database", f"Its disk has only {free // 2**20} MB left: free some space."
        )
    yield from _guarded("key", partial(_key, settings))


def _key(settings: Settings) -> Iterator[Finding]:
    with open_store(settings) as store:
        key = "YOYAK_SECRET_KEY" if settings.secret_key else key_path()
        yield Finding(
            Verdict.OK, "key", f"{key} opens the store. Keep a copy: nothing can be read without it."
        )
        if not settings.secret_key and key_path().stat().st_mode & 0o077:
            yield Finding(Verdict.WARN, "key", f"Other users can read it: run `chmod 600 {key}`.")
        with store.reading() as transaction:
            if count := transaction.set_aside.count():
                text = (
                    f"{count:,} events could not be applied in the past day: look for 'Set aside' in the log."
                )
                yield Finding(Verdict.WARN, "database", text)
        yield from _guarded("redis", partial(_redis, settings, store))


def _redis(settings: Settings, store: Store) -> Iterator[Finding]:
    if (redis := open_redis(settings, store)) is None:
        return
    with closing(redis):
        risks = redis.risks()
        yield Finding(Verdict.OK, "redis", f"{redis.place} answers.")
        yield from (Finding(Verdict.WARN, "redis", risk) for risk in risks)
        yield _workers(settings, redis)


def _workers(settings: Settings, redis: RedisServer) -> Finding:
    count = asyncio.run(count_workers(redis))
    if count or settings.embedded_worker:
        return Finding(Verdict.OK, "workers", f"Processes that write summaries now: {count}.")
    text = (
        "None is running, and YOYAK_EMBEDDED_WORKER is off, so no summary is written: start `yoyak worker`."
    )
    return Finding(Verdict.FAIL, "workers", text)


def _telegram(settings: Settings) -> Iterator[Finding]:
    if settings.telegram_token:
        from bot.platforms.telegram.checks import check

        yield from _platform(
            "telegram", asyncio.run(check(settings)), "The token works, and privacy mode is off."
        )


def _slack(settings: Settings) -> Iterator[Finding]:
    if _uses_slack(settings):
        from bot.platforms.slack import check

        yield from _platform("slack", asyncio.run(check(settings)), "The tokens work, and have their scopes.")


def _uses_slack(settings: Settings) -> bool:
    return bool(settings.slack_bot_token or settings.slack_app_token or settings.slack_signing_secret)


def _platform(name: str, problems: list[str], all_is_well: str) -> list[Finding]:
    return [Finding(Verdict.FAIL, name, problem) for problem in problems] or [
        Finding(Verdict.OK, name, all_is_well)
    ]


def _device(settings: Settings) -> Iterator[Finding]:
    from summarizer.generation.loader import resolve_device

    yield Finding(Verdict.OK, "device", f"Models run on {resolve_device(settings.device)}.")


def _sample(settings: Settings, language: str) -> Iterator[Finding]:
    """A summary of an invented chat, by the code that the bot runs."""
    name, subject = SAMPLES[language], f"model {language}"
    [chat] = read_upload(name, files("yoyak_examples").joinpath(name).read_bytes(), settings.timezone)
    uses_model = settings.engine.uses_models
    began = time.monotonic()
    try:
        summarizer = build_summarizer(settings, Engine.MODEL if uses_model else None)
        digest = summarizer.digest(chat.messages[:SAMPLE_MESSAGES], length=Length.SHORT)
    except YoyakError as error:
        if settings.engine is Engine.MODEL:
            raise
        yield Finding(Verdict.WARN, subject, f"{error} Until then, such chats are quoted.")
        return
    topic = max(digest.topics, key=lambda topic: (topic.generated, topic.shown))
    text = f"{topic.engine}, in {time.monotonic() - began:.1f} s with loading: {topic.summary}"
    if uses_model and not topic.generated:
        yield Finding(
            Verdict.WARN, subject, f"The model wrote nothing that passed the checks. Quoted by {text}"
        )
    else:
        yield Finding(Verdict.OK, subject, text)
