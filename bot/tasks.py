"""Runs parts that live and end together."""

import asyncio
from collections.abc import Coroutine


async def until_one_ends(*parts: Coroutine[None, None, None]) -> None:
    """Its error is raised as it is, where a TaskGroup would wrap it and hide a YoyakError."""
    tasks = [asyncio.create_task(part) for part in parts]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        # A client library can swallow a cancellation while its server is down, so it is repeated.
        while running := [task for task in tasks if not task.done()]:
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=20)
        await asyncio.gather(*tasks, return_exceptions=True)
