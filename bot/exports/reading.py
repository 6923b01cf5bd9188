"""Files in, chats out."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.exports.chat import Chat
from bot.exports.files import File, files_at, files_in
from bot.exports.formats import continues, read_file
from bot.exports.limits import MAX_CHARACTERS
from bot.exports.merging import merged
from bot.exports.problems import Problem
from bot.exports.slack import take_workspaces

_PART = re.compile(r"(.*)-([0-9]{1,6})\.txt", re.DOTALL)


def read_chats(paths: Sequence[Path], timezone: ZoneInfo) -> list[Chat]:
    """The chats in files, zips and folders: at least one, and none empty.

    `timezone` is that of the device that made the export, for the formats that do not say.
    """
    with ExitStack() as stack:
        return _read([file for path in paths for file in files_at(path, stack)], timezone)


def read_upload(name: str, data: bytes, timezone: ZoneInfo) -> list[Chat]:
    """As `read_chats`, from memory. `name` is only a label."""
    return read_uploads([(name, data)], timezone)


def read_uploads(uploads: Iterable[tuple[str, bytes]], timezone: ZoneInfo) -> list[Chat]:
    return _read([file for name, data in uploads for file in files_in(name, data)], timezone)


def _read(files: list[File], timezone: ZoneInfo) -> list[Chat]:
    label = files[0].label.partition("/")[0]
    # Messages form no cycles, and looking for some among them takes a third of the time.
    gc.disable()
    try:
        chats, unread = _chats_in(files, timezone)
    except RecursionError:
        raise Problem("too_deep", file=label) from None
    finally:
        gc.enable()
    if any(len(message.text) > MAX_CHARACTERS for chat in chats for message in chat.messages):
        raise Problem("too_long", file=label, limit=MAX_CHARACTERS)
    spoken = [chat for chat in chats if chat.messages]
    if not spoken:
        raise unread[0][1] if unread else Problem("no_speech", file=label)
    notes = [Problem("stray_files", count=len(unread), file=unread[0][0].label)] if unread else []
    return [replace(chat, notes=(*chat.notes, *notes)) for chat in merged(spoken)]


def _chats_in(files: list[File], timezone: ZoneInfo) -> tuple[list[Chat], list[tuple[File, Problem]]]:
    chats, others = take_workspaces(files, timezone)
    unread = []
    maybe_notes: list[tuple[File, Chat]] = []
    for file, *later_parts in _in_parts(others):
        try:
            found = [_named(chat, file) for chat in read_file(file, later_parts, timezone)]
        except Problem as problem:
            # Beside a chat lie its attachments. But a damaged part of the chat itself must not go unnoticed.
            if not file.packed or later_parts or problem.kind == "zip" or file.path.name == "result.json":
                raise
            unread.append((file, problem))
            continue
        maybe_notes += [(file, chat) for chat in found if file.packed and chat.source == "text"]
        chats += [chat for chat in found if not (file.packed and chat.source == "text")]
    if not chats:
        return [chat for _, chat in maybe_notes], unread
    # Next to a real export, a file of `name: text` lines is somebody's notes.
    return chats, unread + [(file, Problem("unknown", file=file.label)) for file, _ in maybe_notes]


def _named(chat: Chat, file: File) -> Chat:
    return chat if chat.name else replace(chat, name=file.path.stem or "chat")


def _in_parts(files: Iterable[File]) -> Iterator[list[File]]:
    """iOS splits a long export into `…-1.txt`, `…-2.txt` and so on, which can arrive in any order."""
    series: dict[str, list[tuple[int, File]]] = {}
    for file in files:
        part = _PART.fullmatch(str(file.path))
        series.setdefault(part[1] if part else str(file.path), []).append((int(part[2]) if part else 0, file))
    for numbered in series.values():
        parts: list[File] = []
        previous = -1
        for number, file in sorted(numbered, key=lambda pair: pair[0]):
            if parts and not (0 < previous < number and continues(parts[0], file)):
                yield parts
                parts = []
            parts.append(file)
            previous = number
        yield parts
