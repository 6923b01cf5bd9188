import asyncio

import pytest

from bot.jobs.engine import Workshop, count_workers, open_lanes
from bot.settings import load_settings
from bot.stores import open_redis, open_store
from tests.support.running import wait_for


@pytest.mark.parametrize("turns_of_the_loop", range(0, 14, 2))
async def test_one_cancellation_stops_the_workers_just_as_redis_dies(redis, turns_of_the_loop):
    with open_store(load_settings()) as store:
        server = open_redis(load_settings(), store)

    async def work():
        async with open_lanes(server) as lanes:
            await Workshop(lanes, author=None, on_written=None).run()

    working = asyncio.create_task(work())
    await asyncio.to_thread(wait_for, lambda: asyncio.run(count_workers(server)))
    redis.kill()
    for _ in range(turns_of_the_loop):
        await asyncio.sleep(0)
    working.cancel()
    # Shorter than the wait after which a cancellation is repeated.
    await asyncio.wait([working], timeout=19)
    assert working.cancelled()
