"""`yoyak serve`: the bots, their webhook listener and the web page, in one process."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from bot.platforms.configured import configured_platforms
from bot.service import Service
from bot.settings import Settings
from bot.stores import open_store
from bot.summarizing import build_summarizer
from bot.web.app import create_app
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)

NO_TOKEN = (
    "No bot token is set, so only the web page runs. For Telegram, send /newbot to @BotFather and put "
    "its token in YOYAK_TELEGRAM_TOKEN; for Slack, see docs/slack.md."
)


async def serve(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        store = stack.enter_context(open_store(settings))
        summarizer = build_summarizer(settings, wait=False)
        platforms = configured_platforms(settings, store)
        if not platforms:
            log.warning(NO_TOKEN)
        service = Service(settings, store, summarizer, platforms)

        page = create_app(settings, summarizer)
        address = await stack.enter_async_context(
            _listening(page, settings.http_host, settings.http_port, "HTTP")
        )
        print(f"The page for exported chats: {address}", flush=True)
        if routes := [route for platform in platforms for route in platform.routes(service.inbox.accept)]:
            hooks = web.Application()
            hooks.add_routes(routes)
            listener = _listening(hooks, settings.webhook_host, settings.webhook_port, "WEBHOOK")
            log.info("Listening for the platforms at %s.", await stack.enter_async_context(listener))
        await service.run()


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
                f"or change YOYAK_{setting}_HOST or YOYAK_{setting}_PORT."
            ) from None
        yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
