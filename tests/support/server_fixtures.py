"""Fixtures for real servers. A missing server skips a test, or fails it under REQUIRE_SERVERS=1."""

import os

import pytest

from tests.support.servers import SECRET_KEY, NotInstalled, Postgres, Redis


def required(make, *arguments):
    try:
        return make(*arguments)
    except NotInstalled as missing:
        (pytest.fail if os.environ.get("REQUIRE_SERVERS") == "1" else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def postgres_server():
    with required(Postgres) as server:
        yield server


@pytest.fixture
def postgres(postgres_server, monkeypatch):
    """The settings name a new database on it."""
    postgres_server.start()
    monkeypatch.setenv("YOYAK_DATABASE_URL", postgres_server.new_database())
    monkeypatch.setenv("YOYAK_SECRET_KEY", SECRET_KEY)
    return postgres_server


@pytest.fixture
def redis(monkeypatch):
    """The settings name it."""
    with required(Redis) as server:
        monkeypatch.setenv("YOYAK_REDIS_URL", server.url)
        monkeypatch.setenv("YOYAK_SECRET_KEY", SECRET_KEY)
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def each_database(request):
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


@pytest.fixture(params=["alone", "redis+sqlite", "redis+postgres"])
def each_size(request):
    return [request.getfixturevalue(name) for name in ("postgres", "redis") if name in request.param]
