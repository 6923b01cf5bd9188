"""Runs a long-lived command so that Ctrl-C and SIGTERM both end it cleanly."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress


def run_until_signalled(main: Coroutine[None, None, None]) -> None:
    async def cancellable() -> None:
        task = asyncio.ensure_future(main)
        loop = asyncio.get_running_loop()

        def stop() -> None:
            # Repeated, since a client library can swallow a cancellation while its server is down.
            if task.cancel():
                loop.call_later(45, stop)

        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            loop.add_signal_handler(signal.SIGTERM, stop)
        await task

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(cancellable())
