"""A request's files and options. They are read into memory here, since aiohttp's forms spool to disk."""

import asyncio
from dataclasses import dataclass
from typing import Literal, TypeVar

from aiohttp import BodyPartReader, web
from aiohttp.http import HttpProcessingError
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.exports.limits import MAX_UPLOAD_BYTES, MEGABYTE
from bot.web.refusal import Refusal
from summarizer.options import Length

MAX_PARTS = 20_000
UPLOAD_SECONDS = 300
_CHUNK = 1 << 18


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=1_000)

    chat: str | None = None
    since: str | None = None
    until: str | None = None
    last: int | None = Field(default=None, ge=1, le=10**9)
    length: Length = Length.NORMAL
    timezone: str | None = None
    language: Literal["ko", "en"] = "en"


class PageOptions(Options):
    latest: bool = False
    """Only the last period of a long or busy chat, in place of `since`, `until` and `last`."""


_Options = TypeVar("_Options", bound=Options)


@dataclass(frozen=True, slots=True)
class Upload:
    files: list[tuple[str, bytes]]
    fields: dict[str, str]

    def options(self, model: type[_Options]) -> _Options:
        try:
            return model.model_validate({name: value for name, value in self.fields.items() if value})
        except ValidationError as error:
            problem = error.errors()[0]
            text = f"Correct the option '{str(problem['loc'][0])[:40]}': {problem['msg']}."
            raise Refusal(400, "option", text) from None


async def receive(request: web.Request) -> Upload:
    """The body is one file, or a multipart form of files and options."""
    if (request.content_length or 0) > MAX_UPLOAD_BYTES:
        raise _too_large()
    upload = Upload([], dict(request.query))
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            if request.content_type == "multipart/form-data":
                await _receive_form(request, upload)
            else:
                upload.files.append(("upload", await _receive_body(request)))
    except TimeoutError:
        raise Refusal(408, "slow", f"The upload took over {UPLOAD_SECONDS} seconds. Try again.") from None
    except (ValueError, RuntimeError, HttpProcessingError, web.RequestPayloadError, ConnectionError):
        raise Refusal(400, "request", "The upload is damaged or cut short. Send it again.") from None
    if not upload.files:
        raise Refusal(400, "request", "Send the chat as the request's body, or as a form field named 'file'.")
    return upload


def _too_large() -> Refusal:
    return Refusal(
        413,
        "upload_size",
        f"An upload can have {MAX_UPLOAD_BYTES // MEGABYTE} MB and {MAX_PARTS:,} files. "
        "Export the chat without its media, or use `yoyak summarize`.",
    )


async def _receive_body(request: web.Request) -> bytes:
    data = bytearray()
    async for chunk in request.content.iter_chunked(_CHUNK):
        data += chunk
        if len(data) > MAX_UPLOAD_BYTES:
            raise _too_large()
    return bytes(data)


async def _receive_form(request: web.Request, upload: Upload) -> None:
    parts = 0
    async for part in await request.multipart():
        if not isinstance(part, BodyPartReader):
            raise ValueError("a form inside a form")
        parts += 1
        data = bytearray()
        while not part.at_eof():
            data += await part.read_chunk(_CHUNK)
            if parts > MAX_PARTS or request.content.total_bytes > MAX_UPLOAD_BYTES:
                raise _too_large()
        if part.filename or part.name in ("file", "text"):
            upload.files.append((part.filename or "upload", bytes(data)))
        else:
            upload.fields[part.name or ""] = data.decode()
