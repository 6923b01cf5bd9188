"""What `yoyak doctor` asks of Telegram. It only reads, so a running bot is not disturbed."""

from telegram import Bot
from telegram.error import BadRequest, TelegramError

from bot.platforms.telegram.errors import PRIVACY_MODE, REJECTED_TOKEN, WRONG_SERVER, WRONG_TOKEN
from bot.settings import Settings


async def check(settings: Settings) -> list[str]:
    """Each problem, with its fix."""
    assert settings.telegram_token
    token, root = settings.telegram_token.get_secret_value().strip(), settings.telegram_api_url.rstrip("/")
    try:
        async with Bot(token, base_url=f"{root}/bot") as bot:
            me, webhook = bot.bot, await bot.get_webhook_info()
    except REJECTED_TOKEN:
        return [WRONG_TOKEN]
    except BadRequest:
        return [WRONG_SERVER]
    except TelegramError as error:
        return [
            f"Telegram cannot be reached ({type(error).__name__}): check the network and its API address."
        ]
    problems = []
    if me.can_join_groups is False:
        problems.append("The bot cannot be added to groups: allow it in BotFather (/setjoingroups).")
    if me.can_read_all_group_messages is False:
        problems.append(PRIVACY_MODE)
    if webhook.url and not settings.telegram_webhook_url:
        problems.append(
            "The bot has a webhook, which `yoyak serve` will remove in order to poll: if another program "
            "uses it, give yoyak its own token."
        )
    elif webhook.url and webhook.pending_update_count and webhook.last_error_message:
        problems.append(
            f"Telegram cannot deliver to the webhook ({webhook.last_error_message}): check that "
            "YOYAK_TELEGRAM_WEBHOOK_URL leads to YOYAK_WEBHOOK_PORT."
        )
    return problems
