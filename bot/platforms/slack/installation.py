"""Who the bot is in its workspace, and whether its tokens and scopes will do."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass

from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.platforms.base import TryLater
from bot.platforms.slack.api import UNINSTALLED, WRONG_TOKEN, Api, Refused
from bot.settings import Settings
from summarizer.errors import YoyakError

SCOPES = (
    "channels:history", "channels:read", "chat:write", "commands", "groups:history", "groups:read",
    "users:read",
)  # fmt: skip
CHANNEL_TYPES = "public_channel,private_channel"

_COPY_BOT_TOKEN = "copy the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page"
_MAKE_APP_TOKEN = (
    "make an App-Level Token (xapp-…) with the scope connections:write on the app's Basic Information page"
)


class Uninstalled(YoyakError):
    def __init__(self, code: str) -> None:
        super().__init__(
            f"Slack has withdrawn YOYAK_SLACK_BOT_TOKEN ({code}): install the app again and "
            f"{_COPY_BOT_TOKEN}, or unset the YOYAK_SLACK_ settings."
        )


@dataclass(frozen=True, slots=True)
class Tokens:
    bot: str
    app: str
    signing_secret: str


@dataclass(frozen=True, slots=True)
class Identity:
    user: str = ""
    team: str | None = None
    url: str = ""
    """The workspace's address, with which its permalinks begin."""


def tokens_in(settings: Settings) -> Tokens:
    secrets = (settings.slack_bot_token, settings.slack_app_token, settings.slack_signing_secret)
    bot, app, signing_secret = (secret.get_secret_value().strip() if secret else "" for secret in secrets)
    if not bot or bot.startswith(("xapp-", "xoxp-")) or not _fits_a_header(bot):
        raise YoyakError(f"YOYAK_SLACK_BOT_TOKEN holds no bot token: {_COPY_BOT_TOKEN}.")
    if app.startswith("xox") or not _fits_a_header(app):
        raise YoyakError(f"YOYAK_SLACK_APP_TOKEN holds no app token: {_MAKE_APP_TOKEN}.")
    if not (app or signing_secret):
        raise YoyakError(
            "Slack has no way to reach the bot: set YOYAK_SLACK_APP_TOKEN for Socket Mode, "
            "or YOYAK_SLACK_SIGNING_SECRET for HTTP."
        )
    if not settings.slack_api_url.startswith(("https://", "http://")):
        raise YoyakError("YOYAK_SLACK_API_URL is no web address: begin it with https://, or unset it.")
    return Tokens(bot, app, signing_secret)


async def identify(api: Api, call: Callable[..., Awaitable[AsyncSlackResponse]]) -> Identity:
    """`call` is one of the API's two ways to ask: once, or until it answers."""
    try:
        answer = await call("auth.test")
    except Refused as refused:
        if refused.code in UNINSTALLED:
            raise Uninstalled(refused.code) from None
        if refused.code in WRONG_TOKEN:
            raise YoyakError(
                f"Slack rejected YOYAK_SLACK_BOT_TOKEN ({refused.code}): {_COPY_BOT_TOKEN}."
            ) from None
        raise YoyakError(f"{refused} Check YOYAK_SLACK_BOT_TOKEN and YOYAK_SLACK_API_URL.") from None
    url = answer.get("url") or "https://slack.com/"
    identity = Identity(answer.get("user_id", ""), answer.get("team_id"), url.rstrip("/"))
    if missing := await _missing_scopes(api, identity, answer.headers.get("X-OAuth-Scopes")):
        raise YoyakError(
            f"The Slack app lacks the scope {', '.join(missing)}: add it under OAuth & Permissions, "
            "Bot Token Scopes, and install the app again."
        )
    return identity


async def socket_address(call: Callable[..., Awaitable[AsyncSlackResponse]], app_token: str) -> str:
    try:
        return str((await call("apps.connections.open", token=app_token))["url"])
    except Refused as refused:
        raise YoyakError(
            f"Slack rejected YOYAK_SLACK_APP_TOKEN ({refused.code}): {_MAKE_APP_TOKEN}."
        ) from None


async def check(settings: Settings) -> list[str]:
    """The problems with the tokens and scopes, each with its fix. Empty too when Slack is not set up."""
    if not (settings.slack_bot_token or settings.slack_app_token or settings.slack_signing_secret):
        return []
    try:
        tokens = tokens_in(settings)
    except YoyakError as error:
        return [str(error)]
    problems = []
    async with aclosing(Api(tokens.bot, settings.slack_api_url)) as api:
        questions: list[Awaitable[object]] = [identify(api, api.call)]
        if tokens.app:
            questions.append(socket_address(api.call, tokens.app))
        for question in questions:
            try:
                await question
            except YoyakError as error:
                problems.append(str(error))
            except TryLater as error:
                problems.append(f"{error} Check the network and YOYAK_SLACK_API_URL, and try again.")
    return list(dict.fromkeys(problems))


async def _missing_scopes(api: Api, identity: Identity, granted: str | None) -> list[str]:
    if granted:
        return [scope for scope in SCOPES if scope not in granted.replace(" ", "").split(",")]
    # A proxy may drop the header, so find out what harmless calls can.
    missing = []
    for method, arguments, scope in (
        ("users.conversations", {"types": CHANNEL_TYPES, "limit": 1}, "channels:read, groups:read"),
        ("users.info", {"user": identity.user}, "users:read"),
    ):
        try:
            await api.call(method, **arguments)
        except (Refused, TryLater) as error:
            if isinstance(error, Refused) and error.code == "missing_scope":
                missing.append(error.needed or scope)
    return missing


def _fits_a_header(token: str) -> bool:
    return token.isascii() and token.isprintable()
