"""Logging that cannot leak a token or what somebody wrote."""

import logging
import traceback
from collections.abc import Iterable

from pydantic import SecretStr

from bot.settings import Settings

_OURS = ("bot", "storage", "summarizer")


class _Discreet(logging.Filter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        self._secrets = list(secrets)

    def filter(self, record: logging.LogRecord) -> bool:
        # Libraries put payloads into their arguments, and exceptions quote the values that they met.
        text = record.getMessage() if record.name.partition(".")[0] in _OURS else str(record.msg)
        if record.exc_info and (error := record.exc_info[1]):
            text += f"\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}"
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        record.msg, record.args, record.exc_info, record.exc_text = text, None, None, None
        return True


def start_logging(settings: Settings, server: bool = True) -> None:
    """A server logs its doings, with times; any other command only warns."""
    handler = logging.StreamHandler()
    handler.addFilter(
        _Discreet(value.get_secret_value() for _, value in settings if isinstance(value, SecretStr))
    )
    handler.setFormatter(
        logging.Formatter("%(asctime)s %(levelname)s %(message)s" if server else "yoyak: %(message)s")
    )
    # At INFO, httpx logs each URL, and Telegram's hold the token.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(logging.INFO if server else logging.WARNING)
