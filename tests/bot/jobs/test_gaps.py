from bot.jobs.gaps import gaps_within, note_presence
from bot.settings import load_settings
from bot.stores import open_store
from tests.support.talk import DAY, HOUR


def test_only_a_real_gap_within_the_period_is_reported():
    with open_store(load_settings()) as opened, opened.writing() as store:
        for now in (0, DAY + 0.5, 2 * DAY + 5 * HOUR):
            note_presence(store, "telegram", now, DAY, present=True)
        assert gaps_within(store, "telegram", 0, DAY) == []
        assert gaps_within(store, "telegram", DAY + HOUR, 3 * DAY) == [(DAY + HOUR, DAY + 5 * HOUR)]
        assert gaps_within(store, "telegram", DAY + 5 * HOUR - 1, 3 * DAY) == []
