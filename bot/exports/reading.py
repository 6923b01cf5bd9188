"""Files in, chats out."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, pairwise
from operator import attrgetter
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
    texts = map(attrgetter("text"), chain.from_iterable(chat.messages for chat in chats))
    if max(map(len, texts), default=0) > MAX_CHARACTERS:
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
            found = [_labelled(chat, [file, *later_parts]) for chat in read_file(file, later_parts, timezone)]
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


def _labelled(chat: Chat, parts: list[File]) -> Chat:
    """With a name, and with a note for each gap among its parts."""
    gaps = [
        Problem("missing_part", file=file.label)
        for earlier, file in pairwise(parts)
        if _place(file)[1] > _place(earlier)[1] + 1
    ]
    return replace(chat, name=chat.name or parts[0].path.stem or "chat", notes=(*chat.notes, *gaps))


def _in_parts(files: Iterable[File]) -> Iterator[list[File]]:
    """iOS splits a long export into `…-1.txt`, `…-2.txt` and so on, which can arrive in any order."""
    series: dict[str, list[File]] = {}
    for file in files:
        series.setdefault(_place(file)[0], []).append(file)
    for numbered in series.values():
        first, *others = sorted(numbered, key=_place)
        parts = [first]
        for file in others:
            if not (0 < _place(parts[-1])[1] < _place(file)[1] and continues(parts[0], file)):
                yield parts
                parts = []
            parts.append(file)
        yield parts


def _place(file: File) -> tuple[str, int]:
    """The name of its series, and its number in it. A file that is no part has 0."""
    part = _PART.fullmatch(str(file.path))
    return (part[1], int(part[2])) if part else (str(file.path), 0)
