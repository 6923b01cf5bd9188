from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.platforms.base import Pace
from bot.platforms.telegram import Telegram
from tests.support.fake_telegram import TOKEN, FakeTelegram
from tests.support.running import Clock, Process, RunningBot
from tests.support.telegram_group import TelegramGroup

NOON = datetime(2027, 3, 10, 12, tzinfo=ZoneInfo("Asia/Seoul"))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def telegram(clock, monkeypatch):
    """The fake Bot API, and the settings that point the bot at it."""
    fake = FakeTelegram(clock)
    settings = {"TOKEN": TOKEN, "API_URL": fake.url, "CHATS": "*", "CONSENT": "notice"}
    for name, value in settings.items():
        monkeypatch.setenv(f"YOYAK_TELEGRAM_{name}", value)
    monkeypatch.setenv("YOYAK_ENGINE", "textrank")
    yield fake
    fake.close()
    assert not fake.violations


@pytest.fixture
def telegram_bot(telegram, clock):
    """Not yet started. Its clock reads noon on a Wednesday in Seoul, and it posts without pauses."""

    def make_platform(settings, store):
        platform = Telegram(TOKEN, settings.telegram_api_url, None, lambda username: None, clock)
        platform.pace = bot.pace
        return platform

    clock.set(NOON)
    bot = RunningBot(clock, make_platform)
    bot.pace = Pace()
    yield bot
    bot.stop()


@pytest.fixture
def telegram_group(telegram, telegram_bot):
    """A group to which the running bot has just been added."""
    telegram_bot.start()
    group = TelegramGroup(telegram, telegram_bot)
    group.add_bot()
    return group


@pytest.fixture(params=["telegram"])
def group(request):
    """The same on each platform in turn."""
    return request.getfixturevalue(f"{request.param}_group")


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts real `yoyak serve` processes."""
    monkeypatch.setenv("YOYAK_HTTP_PORT", "0")
    processes = []

    def start(**settings):
        processes.append(Process(tmp_path, "serve").start(**settings))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
