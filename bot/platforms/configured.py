"""Builds the adapters that the settings have tokens for. An SDK is imported only when it is used."""

import time

from bot.chats.backfill import Ledger
from bot.chats.invitations import unused_code
from bot.platforms.base import Platform
from bot.settings import Settings
from storage.store import Store


def configured_platforms(settings: Settings, store: Store) -> list[Platform]:
    platforms: list[Platform] = []
    if settings.telegram_token:
        from bot.platforms.telegram import Telegram

        with store.writing() as transaction:
            code = unused_code(transaction)

        def show_link(username: str) -> None:
            link = f"https://t.me/{username}?startgroup={code}"
            print(f"Add the bot to a Telegram group with this secret link: {link}", flush=True)

        token = settings.telegram_token.get_secret_value().strip()
        platforms.append(Telegram(token, settings.telegram_api_url, settings.telegram_webhook_url, show_link))
    if settings.slack_bot_token or settings.slack_app_token or settings.slack_signing_secret:
        from bot.platforms.slack import Slack

        platforms.append(Slack(settings, Ledger(store, time.time)))
    return platforms
