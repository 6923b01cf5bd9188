"""The command menus that Telegram shows when someone types a slash."""

import logging

from telegram import (
    Bot,
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
)
from telegram.error import TelegramError

from bot.commands.names import FOR_ADMINS, FOR_MEMBERS, IN_PRIVATE
from bot.locales import say

log = logging.getLogger(__name__)


async def register_menus(bot: Bot) -> None:
    menus = (
        (BotCommandScopeAllGroupChats(), FOR_MEMBERS),
        (BotCommandScopeAllChatAdministrators(), FOR_MEMBERS + FOR_ADMINS),
        (BotCommandScopeAllPrivateChats(), IN_PRIVATE),
    )
    try:
        for scope, names in menus:
            for language, code in (("ko", "ko"), ("en", None)):
                commands = [BotCommand(name, say(language, f"about_{name}")) for name in names]
                await bot.set_my_commands(commands, scope, code)
    except TelegramError as error:
        log.warning(
            "The command menus were not registered (%s); the commands still work.", type(error).__name__
        )
