"""Ways to run the bot and its fake platforms beside a test."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from aiohttp import web

from bot.service import Service
from bot.settings import load_settings
from bot.stores import open_store
from bot.summarizing import build_summarizer

YOYAK = Path(sys.executable).with_name("yoyak")
PATIENCE = 120
"""Only a bound, so that a broken test ends; nothing is timed by it."""


def wait_for(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def yoyak(*arguments, typed="", **settings):
    environment = os.environ | {f"YOYAK_{name.upper()}": str(value) for name, value in settings.items()}
    command = [YOYAK, *map(str, arguments)]
    return subprocess.run(command, input=typed, env=environment, capture_output=True, text=True, timeout=600)


def history(*chat):
    done = yoyak("history", *chat)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


class Clock:
    """Runs like the real one, and can be moved."""

    def __init__(self):
        self.offset = 0.0

    def __call__(self):
        return time.time() + self.offset

    def advance(self, seconds):
        self.offset += seconds

    def set(self, moment):
        self.offset = moment.timestamp() - time.time()


class Loop:
    """An event loop on a thread of its own."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    def serve(self, app, port=0):
        """Returns the address, and the runner to clean up."""

        async def start():
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", port).start()
            return f"http://127.0.0.1:{runner.addresses[0][1]}", runner

        return self.run(start())

    def close(self):
        self.run(self.loop.shutdown_default_executor())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class RunningBot:
    """The real service and adapter in this process, so that its clock and its models can be handed in."""

    def __init__(self, clock, make_platform):
        self.clock = clock
        self.summarizer = None
        self.service = None
        self._make_platform = make_platform

    def start(self):
        settings = load_settings()
        self._resources = ExitStack()
        self.store = self._resources.enter_context(open_store(settings))
        self._loop = Loop()
        self._resources.callback(self._loop.close)

        async def begin():
            self.platform = self._make_platform(settings, self.store)
            summarizer = self.summarizer or build_summarizer(settings, wait=False)
            self.service = Service(settings, self.store, summarizer, [self.platform], self.clock)
            return asyncio.create_task(self.service.run())

        self._task = self._loop.run(begin())

    def stop(self):
        async def end():
            self._task.cancel()
            [outcome] = await asyncio.gather(self._task, return_exceptions=True)
            assert isinstance(outcome, asyncio.CancelledError), outcome

        if self.service:
            self.service = None
            with self._resources:
                self._loop.run(end())

    def settle(self):
        wait_for(lambda: self.platform.caught_up or self._task.done())
        assert not self._task.done(), self._task.exception()
        # Twice, since a notice that goes out between two of the service's looks releases further jobs.
        for _ in range(2):
            self._loop.run(self.service.settle())


class Process:
    """A real `yoyak` command in the background."""

    def __init__(self, folder, *arguments):
        self._arguments = arguments
        self._log = folder / f"{arguments[0]}-{id(self)}.log"
        self.process = None

    def start(self, **settings):
        environment = os.environ | {f"YOYAK_{name.upper()}": str(value) for name, value in settings.items()}
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [YOYAK, *self._arguments], env=environment, stdout=log, stderr=log
            )
        return self

    @property
    def output(self):
        return self._log.read_text()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def terminate(self):
        self.process.terminate()
        return self.wait()

    def wait(self):
        return self.process.wait(PATIENCE)
