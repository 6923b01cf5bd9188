"""Telegram, through python-telegram-bot."""

from bot.platforms.telegram.adapter import Telegram

__all__ = ["Telegram"]
