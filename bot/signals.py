"""Runs a long-lived command so that Ctrl-C and SIGTERM both end it cleanly."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress


def run_until_signalled(main: Coroutine[None, None, None]) -> None:
    async def cancellable() -> None:
        task = asyncio.ensure_future(main)
        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await task

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(cancellable())
