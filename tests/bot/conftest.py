from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chats.backfill import Ledger
from bot.platforms.pacing import Pace
from bot.platforms.slack import Slack
from bot.platforms.telegram import Telegram
from tests.support.fake_slack import APP_TOKEN, BOT_TOKEN, FakeSlack
from tests.support.fake_telegram import TOKEN, FakeTelegram
from tests.support.running import PATIENCE, Clock, Process, RunningBot
from tests.support.slack_group import SlackGroup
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
def telegram_bot(telegram, clock, monkeypatch):
    """Not yet started. Its clock reads noon on a Wednesday in Seoul, and it posts without pauses."""
    # A busy machine must not outlast these.
    monkeypatch.setattr("bot.platforms.telegram.members.ANSWER_WITHIN", PATIENCE)
    monkeypatch.setattr("bot.chats.notices.REFUSAL_DELAY", PATIENCE)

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


@pytest.fixture
def slack(clock, monkeypatch):
    """The fake workspace, and the settings that point the bot at it, over Socket Mode."""
    fake = FakeSlack(clock)
    settings = {"BOT_TOKEN": BOT_TOKEN, "APP_TOKEN": APP_TOKEN, "API_URL": fake.api_url}
    for name, value in settings.items():
        monkeypatch.setenv(f"YOYAK_SLACK_{name}", value)
    monkeypatch.setenv("YOYAK_ENGINE", "textrank")
    yield fake
    fake.close()
    assert not fake.violations


@pytest.fixture
def slack_bot(slack, clock, monkeypatch):
    """Like `telegram_bot`. A busy machine must not make it give up on a look-up."""
    monkeypatch.setattr("bot.platforms.slack.workspace.LOOK_UP_WITHIN", PATIENCE)
    monkeypatch.setattr("bot.platforms.slack.adapter.ADMIN_CHECK_WITHIN", PATIENCE)
    monkeypatch.setattr("bot.platforms.slack.backfill.HOLD_EVERYONE_FOR", PATIENCE)
    monkeypatch.setattr(Slack, "pace", Pace())
    clock.set(NOON)
    bot = RunningBot(clock, lambda settings, store: Slack(settings, Ledger(store, clock)))
    yield bot
    bot.stop()


@pytest.fixture
def slack_group(slack, slack_bot):
    """A channel to which the running bot has just been invited."""
    slack_bot.start()
    slack_bot.settle()
    group = SlackGroup(slack, slack_bot)
    group.add_bot(by="Host")  # Not the admin, whose rights must come from the workspace.
    return group


@pytest.fixture(params=["telegram", "slack"])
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
