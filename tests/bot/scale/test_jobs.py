"""The part of the behaviour suite that rests on order and on jobs, on Redis and PostgreSQL."""

import pytest

from tests.bot.behaviour.test_automatic_posts import *  # noqa: F403
from tests.bot.behaviour.test_summary import *  # noqa: F403


@pytest.fixture(autouse=True)
def at_scale(private_home, postgres, redis):
    pass


@pytest.fixture
def group(telegram_group):
    return telegram_group
