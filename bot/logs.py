"""Logging that cannot leak a token or what somebody wrote."""

import json
import logging
import sys
import threading
import traceback
from collections.abc import Iterable
from datetime import UTC, datetime

from pydantic import SecretStr

from bot.settings import Settings

log = logging.getLogger(__name__)

_OURS = ("bot", "storage", "summarizer")


class _Discreet(logging.Filter):
    """Leaves a record with a safe `msg`, its `event`, and a `trace` that may be empty."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        self._secrets = [secret.strip() for secret in secrets if secret.strip()]

    def filter(self, record: logging.LogRecord) -> bool:
        # Libraries put payloads into their arguments and their further lines, and exceptions quote
        # the values that they met.
        ours = record.name.partition(".")[0] in _OURS
        text = record.getMessage() if ours else str(record.msg).partition("\n")[0]
        trace = ""
        if record.exc_info and (error := record.exc_info[1]):
            trace = f"\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}"
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        record.msg, record.args, record.exc_info, record.exc_text = text, None, None, None
        record.trace = trace
        return True


class _JsonLines(logging.Formatter):
    """Only these fields, since libraries attach whole payloads as extras."""

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": record.msg,
            "trace": vars(record)["trace"].strip() or None,
        }
        return json.dumps({name: value for name, value in fields.items() if value}, ensure_ascii=False)


def start_logging(settings: Settings, server: bool = True) -> None:
    """A server logs its doings, as JSON unless a person is watching; any other command only warns."""
    handler = logging.StreamHandler()
    handler.addFilter(
        _Discreet(value.get_secret_value() for _, value in settings if isinstance(value, SecretStr))
    )
    as_json = settings.log_format == "json" or (settings.log_format == "auto" and not sys.stderr.isatty())
    prefix = "%(asctime)s %(levelname)s" if server else "yoyak:"
    handler.setFormatter(
        _JsonLines() if server and as_json else logging.Formatter(f"{prefix} %(message)s%(trace)s")
    )
    # At INFO, httpx logs each URL, and Telegram's hold the token.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(logging.INFO if server else logging.WARNING)
    # Docket repeats an outage of Redis a dozen times a second; the bot says it once.
    logging.getLogger("docket").setLevel(logging.CRITICAL)
    if server:
        # Python's own report of a crash would quote the exception's values.
        sys.excepthook = lambda _kind, error, _trace: log.critical("Stopped by a fault.", exc_info=error)
        threading.excepthook = lambda crash: log.critical("A thread failed.", exc_info=crash.exc_value)
