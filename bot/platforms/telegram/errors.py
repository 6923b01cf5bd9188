"""What the SDK's errors mean for a post, and for the operator."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from bot.events import Moved, Removed
from bot.platforms.base import ChatChanged, TryLater, Undeliverable
from bot.platforms.telegram.entries import chat_key

# The SDK reports a rejected token as a missing endpoint when the call was made by its name.
REJECTED_TOKEN = (InvalidToken, EndPointNotFound)
WRONG_TOKEN = (
    "Telegram rejected YOYAK_TELEGRAM_TOKEN: copy the token again from BotFather (/mybots, API Token)."
)
WRONG_SERVER = "YOYAK_TELEGRAM_API_URL does not answer like a Bot API server: correct it."
PRIVACY_MODE = (
    "Privacy mode is on, so the bot sees messages only in groups where it is an admin: turn it off in "
    "BotFather (/setprivacy), then add the bot to its groups again."
)

_BOT_IS_OUT = ("bot was kicked", "bot is not a member", "chat was deleted", "chat was deactivated")


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


@contextmanager
def translated_errors(chat: str, clock: Callable[[], float]) -> Iterator[None]:
    try:
        yield
    except RetryAfter as error:
        raise TryLater("Telegram's flood limit was reached.", seconds_to_wait(error)) from None
    except ChatMigrated as error:
        raise ChatChanged(Moved(chat, chat_key(error.new_chat_id))) from None
    except REJECTED_TOKEN:
        raise TryLater("Telegram rejected the bot's token.") from None
    except (Forbidden, BadRequest) as error:
        if any(sign in error.message.lower() for sign in _BOT_IS_OUT):
            raise ChatChanged(Removed(chat, clock())) from None
        raise Undeliverable(error.message) from None
    except TelegramError as error:
        raise TryLater(f"Telegram cannot be reached ({type(error).__name__}).") from None
