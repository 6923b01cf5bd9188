import pytest

from bot.settings import load_settings
from bot.stores import open_store
from tests.support.server_fixtures import each_database, postgres, postgres_server, redis  # noqa: F401


@pytest.fixture
def store(each_database):  # noqa: F811
    with open_store(load_settings()) as store:
        yield store
