"""`yoyak serve` (the bots, their webhook listener and the web page) and `yoyak worker`."""

import asyncio
import gc
import logging
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing
from typing import TypeVar

from aiohttp import web

from bot.chats.rules import rules_from
from bot.health import Health
from bot.jobs.author import Author
from bot.jobs.engine import Workshop, open_lanes
from bot.patience import Outage
from bot.platforms.configured import configured_platforms
from bot.service import Service
from bot.settings import Settings
from bot.stores import open_redis, open_store
from bot.summarizing import build_summarizer
from bot.web.app import create_app
from bot.web.guards import guard
from bot.web.refusal import explain_refusals
from storage.errors import StoreUnavailable
from storage.redis_server import RedisServer
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)

T = TypeVar("T")

NO_TOKEN = (
    "No bot token is set, so only the web page runs. For Telegram, send /newbot to @BotFather and put "
    "its token in YOYAK_TELEGRAM_TOKEN; for Slack, see docs/slack.md."
)
NO_REDIS = (
    "A worker gets its jobs through Redis: give it the YOYAK_REDIS_URL, YOYAK_DATABASE_URL and "
    "YOYAK_SECRET_KEY of `yoyak serve`."
)
START_PATIENCE = 30
"""Servers that boot together are ready at different times; a wrong address never will be."""
THREADS = 48
"""Most of them only wait. With too few, those stuck at a locked database would hold up Redis too."""


async def serve(settings: Settings) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    async with AsyncExitStack() as stack:
        store = stack.enter_context(await _once_up(lambda: open_store(settings)))
        summarizer = build_summarizer(settings, wait=False)
        platforms = await _once_up(lambda: configured_platforms(settings, store))
        if not platforms:
            log.warning(NO_TOKEN)
        service = Service(settings, store, summarizer, platforms)
        if service.redis:
            await _warn_of_risks(service.redis)

        page = create_app(settings, summarizer)
        page.add_routes(Health(store, service.redis, service.backlogs).routes())
        address = await stack.enter_async_context(
            _listening(page, settings.http_host, settings.http_port, _either("HTTP"))
        )
        print(f"The page for exported chats: {address}", flush=True)
        if routes := [route for platform in platforms for route in platform.routes(service.inbox.accept)]:
            hooks = web.Application()
            hooks.add_routes(routes)
            listener = _listening(hooks, settings.webhook_host, settings.webhook_port, _either("WEBHOOK"))
            log.info("Listening for the platforms at %s.", await stack.enter_async_context(listener))
        stack.callback(log.info, "Stopped.")
        # What has been imported stays; the collector would walk all of it again every few batches.
        gc.freeze()
        await service.run()


async def work(settings: Settings, port: int | None) -> None:
    if not settings.redis_url:
        raise YoyakError(NO_REDIS)
    async with AsyncExitStack() as stack:
        store = stack.enter_context(await _once_up(lambda: open_store(settings)))
        redis = open_redis(settings, store)
        assert redis
        await _warn_of_risks(stack.enter_context(closing(redis)))
        if not await _once_up(redis.is_in_use):
            log.warning(
                "No `yoyak serve` is using this database with this Redis yet. If one is running, give "
                "the worker the same YOYAK_DATABASE_URL and YOYAK_REDIS_URL."
            )
        if port is not None:
            app = web.Application(middlewares=[explain_refusals, guard(settings, _no_page)])
            app.add_routes(Health(store, redis).routes())
            address = await stack.enter_async_context(_listening(app, settings.http_host, port, "--port"))
            log.info("Health and metrics are at %s.", address)
        summarizer = build_summarizer(settings, wait=False)
        author = Author(store, summarizer, rules_from(settings), time.time, settings.deadline)
        lanes = await stack.enter_async_context(open_lanes(redis))
        log.info("Waiting for summaries to write.")
        stack.callback(log.info, "Stopped.")
        await Workshop(lanes, author, on_written=lambda: None).run()


async def _once_up(step: Callable[[], T]) -> T:
    outage, give_up_at = Outage(), time.monotonic() + START_PATIENCE
    while True:
        try:
            return step()
        except StoreUnavailable as error:
            if error.misconfigured or time.monotonic() > give_up_at:
                raise
            await outage.wait(error)


async def _warn_of_risks(redis: RedisServer) -> None:
    for risk in await _once_up(redis.risks):
        log.warning("%s", risk)


async def _no_page(_request: web.Request) -> web.Response:
    raise web.HTTPNotFound


def _either(listener: str) -> str:
    return f"YOYAK_{listener}_HOST or YOYAK_{listener}_PORT"


@asynccontextmanager
async def _listening(app: web.Application, host: str, port: int, setting: str) -> AsyncIterator[str]:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise YoyakError(
                f"Cannot listen on {host}:{port} ({error.strerror}): stop the other copy of yoyak, "
                f"or change {setting}."
            ) from None
        yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
