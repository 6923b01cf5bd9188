"""The routes of the page and its API."""

import asyncio
import json
import logging
from collections.abc import Callable
from importlib.resources import files
from pathlib import PurePosixPath
from threading import Event
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.exports.limits import MAX_UPLOAD_BYTES
from bot.settings import Settings
from bot.web.answers import Answers
from bot.web.guards import TOKEN_NEEDED, add_safety_headers, guard, is_loopback
from bot.web.refusal import Refusal, explain_refusals
from bot.web.uploads import Upload, receive
from summarizer.pipeline import Summarizer
from summarizer.writer import Stop

log = logging.getLogger(__name__)

MOST_REQUESTS = 4
"""Being received or waiting, each with its upload in memory. One at a time is worked on."""
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_EXAMPLES = {"ko": "ko_uni_trip.jsonl", "en": "en_product_slack.jsonl"}

_Work = Callable[[Upload, Stop], dict[str, Any]]


def create_app(settings: Settings, summarizer: Summarizer) -> web.Application:
    """The guards also cover the routes that the caller adds, except `/healthz`."""
    if not settings.http_token and not is_loopback(settings.http_host):
        log.warning(TOKEN_NEEDED)
    assets = {item.name: item.read_bytes() for item in files("bot.web").joinpath("static").iterdir()}
    examples = {key: files("yoyak_examples").joinpath(name).read_bytes() for key, name in _EXAMPLES.items()}

    async def asset(request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        content_type = _CONTENT_TYPES.get(PurePosixPath(name).suffix)
        if name not in assets or content_type is None:
            raise web.HTTPNotFound
        return web.Response(body=assets[name], content_type=content_type, charset="utf-8")

    async def lock_screen(request: web.Request) -> web.Response:
        response = await asset(request)
        response.set_status(401)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response

    async def example(request: web.Request) -> web.Response:
        return web.Response(body=examples[request.match_info["language"]], content_type="text/plain")

    async def limits(_: web.Request) -> web.Response:
        return web.json_response({"bytes": MAX_UPLOAD_BYTES})

    answers, queue = Answers(summarizer, settings.timezone), _Queue()
    app = web.Application(middlewares=[explain_refusals, guard(settings, lock_screen)])
    app.on_response_prepare.append(add_safety_headers)
    app.on_shutdown.append(queue.close)
    app.add_routes(
        [
            web.get("/", asset),
            web.get("/static/{name}", asset, name="asset"),
            web.get("/page/limits", limits),
            web.get("/page/example/{language:ko|en}", example),
            web.post("/page/digest", queue.handler(answers.page)),
            web.post("/api/summarize", queue.handler(answers.digest)),
        ]
    )
    return app


class _Queue:
    """Keeps the work off the event loop, which the bots share, and bounds how much of it there is."""

    def __init__(self) -> None:
        self._admitted = asyncio.Semaphore(MOST_REQUESTS)
        self._turn = asyncio.Lock()
        self._closing = Event()

    async def close(self, _: web.Application) -> None:
        self._closing.set()

    def handler(self, work: _Work) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            if self._admitted.locked():
                raise Refusal(503, "busy", "Other files are being summarised. Try again in a few seconds.")
            async with self._admitted:
                upload = await receive(request)
                # Shielded, so that the turn lasts as long as the thread, whatever happens to the request.
                body = await asyncio.shield(self._run(work, upload, request))
            return web.Response(body=body, content_type="application/json", charset="utf-8")

        return handle

    async def _run(self, work: _Work, upload: Upload, request: web.Request) -> bytes:
        def unwanted() -> bool:
            return self._closing.is_set() or request.transport is None

        async with self._turn:
            if unwanted():
                raise Refusal(503, "busy", "The server is stopping. Try again when it is back.")
            return await asyncio.to_thread(
                lambda: json.dumps(work(upload, unwanted), ensure_ascii=False).encode()
            )
