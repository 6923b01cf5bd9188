"""What the commands that read exported chats share."""

import sys
from collections.abc import Sequence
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


def read_files(files: list[Path] | None, timezone: ZoneInfo) -> list["Chat"]:
    from bot.exports import read_chats, read_upload
    from bot.exports.limits import MAX_BYTES

    if files and Path("-") not in files:
        return read_chats(files, timezone)
    if files and len(files) > 1:
        raise YoyakError("Give either files or - for standard input, not both.")
    if sys.stdin is None or (not files and sys.stdin.isatty()):
        raise YoyakError("Name an exported chat, or give - and paste one, ending with Ctrl-D.")
    return read_upload("stdin", sys.stdin.buffer.read(MAX_BYTES + 1), timezone)


def report_left_out(chats: Sequence["Chat"]) -> None:
    notes = [str(note) for chat in chats for note in chat.notes]
    if count := sum(chat.not_speech for chat in chats):
        notes.append(f"Left out as not speech (notices, media, deleted messages, bots): {count:,}.")
    for note in dict.fromkeys(notes):
        print(note, file=sys.stderr)
