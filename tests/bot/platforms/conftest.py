import pytest

from tests.support.telegram_group import TelegramGroup


@pytest.fixture
def start(telegram, telegram_bot, monkeypatch):
    """Starts the bot with other settings, and gives a group that it has not heard of."""

    def start(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"YOYAK_TELEGRAM_{name.upper()}", value)
        telegram_bot.stop()
        telegram_bot.start()
        return TelegramGroup(telegram, telegram_bot)

    return start
