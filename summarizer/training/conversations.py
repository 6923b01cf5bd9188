"""Training text without summaries: tells ready dialogues from whole chats, and cuts the chats up."""

import re
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from summarizer.evaluation.pairs import Pair
from summarizer.message import Message

_SILENCE = timedelta(minutes=30)
_MOST_MESSAGES = 30
_HEAD_BYTES = 4096
# gzip, a key of pair lines or of AI Hub's JSON, or a CSV header with a `dialogue` column.
_PAIRS = re.compile(
    rb'\A\x1f\x8b|"(turns|summaries|dialogue|participantID|dialogueInfo)"\s*:'
    rb'|(^|\r|\xbf|\xfe|[,;\t|]) ?"?dialogue"? ?([,;\t|\r]|$)',
    re.IGNORECASE | re.MULTILINE,
)


def holds_pairs(path: Path) -> bool:
    """Told from the start of the file, so that a bad line further down is reported by the right reader."""
    if not path.is_file():  # A pipe would lose what is read here.
        return False
    try:
        with path.open("rb") as file:
            return bool(_PAIRS.search(file.read(_HEAD_BYTES).replace(b"\0", b"")))
    except OSError:
        return False


def conversations(chat: Sequence[Message]) -> list[Pair]:
    """A thread is its own conversation, and a long silence ends one. Every message is in exactly one."""
    threads = {message.thread for message in chat}
    found: list[list[Message]] = []
    current: dict[str | None, list[Message]] = {}
    for message in chat:
        thread = message.thread or (message.id if message.id in threads else None)
        run = current.get(thread)
        if run is None or len(run) == _MOST_MESSAGES or (thread is None and _after_silence(run[-1], message)):
            run = current[thread] = []
            found.append(run)
        run.append(message)
    return [Pair(run[0].id, run, ()) for run in found]


def _after_silence(previous: Message, message: Message) -> bool:
    return bool(previous.time and message.time and message.time - previous.time > _SILENCE)
