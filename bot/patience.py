"""The one policy for outages: say so once, wait longer each time, and never give up."""

import asyncio
import logging
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from storage.errors import StoreUnavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class Outage:
    def __init__(self, longest_wait: float = 2) -> None:
        self._longest_wait = longest_wait
        self.failures = 0

    async def wait(self, cause: object) -> None:
        if not self.failures:
            log.warning("%s Trying again until it works.", cause)
        self.failures += 1
        await asyncio.sleep(min(0.1 * 2 ** min(self.failures, 16), self._longest_wait))

    def end(self) -> None:
        if self.failures:
            log.info("Working again, after %d failed tries.", self.failures)
        self.failures = 0


async def patiently(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a transaction on a thread, until the store takes it."""
    outage = Outage()
    while True:
        try:
            result = await asyncio.to_thread(work, *args, **kwargs)
        except StoreUnavailable as error:
            await outage.wait(error)
        else:
            outage.end()
            return result
