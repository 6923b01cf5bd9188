"""What the commands that read exported chats share."""

import re
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from summarizer.errors import YoyakError

if TYPE_CHECKING:
    from bot.exports import Chat

FilesArgument = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="FILE",
        help="Exports from KakaoTalk, Telegram or Slack, message lines, or `name: text` lines. "
        "Without one, or with -, standard input.",
        show_default=False,
    ),
]
ChatOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Which chat, by name or number, when there are several.")
]
TimezoneOption = Annotated[
    str | None,
    typer.Option(
        metavar="ZONE", help="For times without an offset, and for display. Default: YOYAK_TIMEZONE."
    ),
]

# JSON allows these as they are, but terminals obey some, and some programs end a line at others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")
_LINES_AT_ONCE = 2_000


def read_files(files: list[Path] | None, timezone: ZoneInfo) -> list["Chat"]:
    from bot.exports import read_chats, read_upload
    from bot.exports.limits import MAX_BYTES

    if files and Path("-") not in files:
        return read_chats(files, timezone)
    if files and len(files) > 1:
        raise YoyakError("Give either files or - for standard input, not both.")
    if not files and sys.stdin.isatty():
        raise YoyakError("Name an exported chat, or give - and paste one, ending with Ctrl-D.")
    return read_upload("stdin", sys.stdin.buffer.read(MAX_BYTES + 1), timezone)


def report_left_out(chats: Iterable["Chat"]) -> None:
    chats = list(chats)
    notes = [str(note) for chat in chats for note in chat.notes]
    if count := sum(chat.not_speech for chat in chats):
        notes.append(f"Left out as not speech (notices, media, deleted messages, bots): {count:,}.")
    for note in dict.fromkeys(notes):
        print(note, file=sys.stderr)


def print_json_lines(objects: Iterable[object], indent: int | None = None) -> None:
    from pydantic_core import to_json  # Several times as fast as the json module on small objects.

    lines = (to_json(value, indent=indent) for value in objects)
    while batch := b"\n".join(islice(lines, _LINES_AT_ONCE)).decode():
        print_utf8(_UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", batch))


def print_utf8(text: str) -> None:
    """Whatever the locale, since a pipe or a file is read elsewhere."""
    sys.stdout.buffer.write(f"{text}\n".encode())
    sys.stdout.buffer.flush()
