"""Paths and uploads as the text files in them. A folder and a zip look alike from here on."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from bot.exports.limits import MAX_BYTES, MAX_FILES, MAX_UPLOAD_BYTES, MEGABYTE
from bot.exports.problems import Problem
from bot.exports.text import clean, printable
from summarizer.decoding import decode
from summarizer.errors import YoyakError

_TEXT_SUFFIXES = {".txt", ".csv", ".tsv", ".eml", ".json", ".jsonl"}
_ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_UTF8_NAME_FLAG = 0x800
# zipfile's errors for damaged archives are of many kinds; RuntimeError means a password.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, OverflowError)


@dataclass(frozen=True, slots=True)
class File:
    path: PurePosixPath
    load: Callable[[], bytes]
    packed: bool = False
    """Found in a folder or a zip, where attachments lie beside the chat."""

    @property
    def label(self) -> str:
        return printable(str(self.path) if self.packed else self.path.name)

    def text(self) -> str:
        data = self.load()
        if len(data) > MAX_BYTES:
            raise _too_large(self.label)
        try:
            return decode(data)
        except YoyakError:
            raise Problem("encoding", file=self.label) from None


def files_at(path: Path, stack: ExitStack) -> list[File]:
    """A zip stays open until `stack` closes, so that its media is never read."""
    with _reporting(path):
        if path.is_dir():
            return _in_folder(path)
        if not path.is_file():  # A pipe can be read only once.
            return files_in(path.name, _read(path))
        stream = stack.enter_context(path.open("rb"))
        if stream.read(4) in _ZIP_START:
            return _in_zip(_named(path.name), stream, MAX_BYTES)
    return [File(_named(path.as_posix()), partial(_read, path))]


def files_in(name: str, data: bytes) -> list[File]:
    if data.startswith(_ZIP_START):
        return _in_zip(_named(name), io.BytesIO(data), MAX_UPLOAD_BYTES)
    return [File(_named(name), lambda: data, packed="/" in name)]


def _named(name: str) -> PurePosixPath:
    return PurePosixPath(clean(name).replace("\\", "/"))


def _too_large(label: str, limit: int = MAX_BYTES) -> Problem:
    return Problem("too_large", file=label, limit=limit // MEGABYTE)


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem("unreadable", file=printable(clean(str(path))), reason=error.strerror) from None


def _read(path: Path) -> bytes:
    with _reporting(path), path.open("rb") as stream:
        size = path.stat().st_size
        if size > MAX_BYTES:
            raise _too_large(printable(clean(path.name)))
        return stream.read(size or MAX_BYTES + 1)


def _is_text(path: PurePosixPath) -> bool:
    return path.suffix.lower() in _TEXT_SUFFIXES and not path.name.startswith(".")


def _in_folder(folder: Path) -> list[File]:
    root = _named(folder.resolve().name)
    paths = list(islice(folder.rglob("*"), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise Problem("too_many_files", file=printable(str(root)), limit=MAX_FILES)
    found = {root / _named(path.relative_to(folder).as_posix()): path for path in paths if path.is_file()}
    return _members(root, {name: partial(_read, path) for name, path in found.items()})


def _in_zip(name: PurePosixPath, stream: BinaryIO, limit: int) -> list[File]:
    label = printable(name.name)
    try:
        archive = zipfile.ZipFile(stream)
    except _ZIP_ERRORS:
        raise Problem("zip", file=label) from None
    if len(archive.infolist()) > MAX_FILES:
        raise Problem("too_many_files", file=label, limit=MAX_FILES)
    if "[Content_Types].xml" in archive.namelist():
        raise Problem("workbook", file=label)
    entries = {name / _entry_name(entry): entry for entry in archive.infolist() if not entry.is_dir()}
    if sum(entry.file_size for path, entry in entries.items() if _is_text(path)) > limit:
        raise _too_large(label, limit)
    return _members(name, {path: partial(_unpack, archive, entry, label) for path, entry in entries.items()})


def _entry_name(entry: zipfile.ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME_FLAG and not name.isascii():
        name = "/".join(map(_decoded_name, name.split("/")))
    return _named(name.lstrip("/"))


@lru_cache(maxsize=256)
def _decoded_name(name: str) -> str:
    """Slack writes UTF-8 names without saying so, as Windows does CP949 ones; zipfile reads both as CP437."""
    try:
        return name if name.isascii() else decode(name.encode("cp437"))
    except (YoyakError, UnicodeEncodeError):
        return name


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, label: str) -> bytes:
    # Only with these two methods does zipfile stop unpacking at the size that is asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Problem("zip", file=label)
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    except _ZIP_ERRORS:
        raise Problem("zip", file=label) from None


def _members(container: PurePosixPath, loaders: dict[PurePosixPath, Callable[[], bytes]]) -> list[File]:
    files = [File(path, loaders[path], packed=True) for path in sorted(loaders) if _is_text(path)]
    if files:
        return files
    suffixes = {path.suffix.lower() for path in loaders}
    kind = "nested_zip" if ".zip" in suffixes else "html" if ".html" in suffixes else "no_text_files"
    raise Problem(kind, file=printable(container.name))
