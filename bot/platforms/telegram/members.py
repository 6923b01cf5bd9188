"""Asks Telegram who is a member of a group, and who an admin."""

from typing import Any

from telegram import Bot, ChatMember
from telegram.error import BadRequest

from bot.platforms.telegram.entries import is_in_chat
from storage.chat import native_id

ANSWER_WITHIN = 5
"""Every later update waits for the answer."""
_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


async def is_admin(bot: Bot, chat: str, user: str) -> bool:
    try:
        return (await _ask(bot, "getChatMember", chat, user_id=int(user)))["status"] in _ADMINS
    except BadRequest:
        # Looking up one member is only promised to bots that are admins themselves.
        admins = await _ask(bot, "getChatAdministrators", chat)
        return any(str(admin["user"]["id"]) == user for admin in admins)


async def is_member(bot: Bot, chat: str, user: str) -> bool:
    if user.startswith("-"):
        return True  # It wrote there as a chat, and will be sent nothing but the link to a private chat.
    return is_in_chat(await _ask(bot, "getChatMember", chat, user_id=int(user)))


async def _ask(bot: Bot, method: str, chat: str, **more: int) -> Any:
    """As plain JSON: the SDK's objects insist on every right that its own version of the API lists."""
    return await bot.do_api_request(method, {"chat_id": native_id(chat), **more}, read_timeout=ANSWER_WITHIN)
