import pytest

from tests.support.running import Process
from tests.support.server_fixtures import each_size, postgres, postgres_server, redis  # noqa: F401


@pytest.fixture
def worker(tmp_path):
    """Starts real `yoyak worker` processes, which have no platform's token."""
    processes = []

    def start(*arguments, **settings):
        processes.append(Process(tmp_path, "worker", *arguments).start(telegram_token="", **settings))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
