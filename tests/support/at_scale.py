"""Runs any tests on Redis and PostgreSQL: `pytest -p tests.support.at_scale tests/bot/behaviour`."""

import pytest

from tests.support.server_fixtures import postgres, postgres_server, redis  # noqa: F401


@pytest.fixture(autouse=True)
def at_scale(private_home, request):
    request.getfixturevalue("postgres")
    request.getfixturevalue("redis")
