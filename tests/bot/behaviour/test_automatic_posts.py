from datetime import datetime
from zoneinfo import ZoneInfo

from tests.support.talk import DAY, HOUR, chatter, digests
from tests.support.telegram_group import ADMIN


def wait_until(group, moment, zone="Asia/Seoul"):
    group.wait(datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)).timestamp() - group.bot.clock())


def test_the_default_threshold_is_300(group):
    chatter(group, 299)
    group.wait(100)
    assert digests(group) == []
    chatter(group, 1)
    group.wait(5)
    assert digests(group) == [300]


def test_erased_messages_do_not_count_towards_the_threshold(group):
    group.command(ADMIN, "threshold 10")
    chatter(group, 9)
    group.command("Mina", "forget")
    chatter(group, 3)
    group.wait(5)
    assert digests(group) == []
    chatter(group, 1)
    group.wait(5)
    assert digests(group) == [10]


def test_a_backlog_gives_one_post(group):
    group.command(ADMIN, "threshold 10")
    group.command(ADMIN, "cooldown off")
    group.bot.stop()
    chatter(group, 250)
    group.bot.start()
    group.wait(5)
    group.wait(HOUR)
    assert digests(group) == [250]


def test_the_cooldown_holds_a_post_back_and_loses_nothing(group):
    group.command(ADMIN, "threshold 10")
    chatter(group, 10)
    group.wait(5)
    chatter(group, 25)
    group.command("Mina", "summary 3")
    group.wait(HOUR / 2)
    assert digests(group) == [10, 3]
    group.wait(HOUR / 2)
    assert digests(group) == [10, 3, 25]


def test_quiet_hours_hold_a_threshold_post_until_they_end(group):
    group.command(ADMIN, "threshold 10")
    group.command(ADMIN, "quiet 23:00-07:30")
    wait_until(group, "2027-03-10 23:30")
    chatter(group, 12)
    wait_until(group, "2027-03-11 07:00")
    assert digests(group) == []
    group.wait(HOUR)
    assert digests(group) == [12]


def test_changes_hold_in_message_order(group):
    group.bot.stop()
    group.send(ADMIN, "threshold off")
    chatter(group, 15)
    group.send(ADMIN, "threshold 10")
    chatter(group, 11)
    group.bot.start()
    group.wait(5)
    assert digests(group) == [11]


def test_the_daily_digest_covers_its_whole_period_whatever_else_was_posted(group):
    group.command(ADMIN, "threshold 10")
    chatter(group, 10)
    group.wait(5)
    wait_until(group, "2027-03-11 08:50")
    chatter(group, 4)
    group.wait(10)
    assert digests(group) == [10]
    group.wait(600)
    assert digests(group) == [10, 14]
    assert group.posts[-1].text.startswith("Daily digest")
    chatter(group, 3)
    group.wait(DAY)
    assert digests(group) == [10, 14, 3]


def test_a_digest_stands_for_a_threshold_post_that_was_still_held_back(group):
    group.command(ADMIN, "threshold 10")
    group.command(ADMIN, "quiet 23:00-11:00")
    wait_until(group, "2027-03-10 23:30")
    chatter(group, 12)
    wait_until(group, "2027-03-11 09:30")
    chatter(group, 9)
    wait_until(group, "2027-03-11 12:00")
    assert digests(group) == [12]
    chatter(group, 1)
    group.wait(5)
    assert digests(group) == [12, 10]


def test_an_empty_day_is_silent(group):
    before = len(group.posts)
    group.wait(DAY)
    group.wait(DAY)
    assert len(group.posts) == before


def test_a_digest_missed_in_downtime_comes_once_and_holds_the_backlog(group):
    chatter(group, 4)
    group.settle()
    group.bot.stop()
    wait_until(group, "2027-03-11 08:00")
    chatter(group, 150)
    wait_until(group, "2027-03-11 15:00")
    for _ in range(2):
        group.bot.start()
        group.wait(5)
        group.bot.stop()
    assert digests(group) == [154]


def test_a_weekly_digest(group):
    assert "Next digest: Mon 15 Mar 18:00" in _in_english(group, "digest mon 6pm").text
    chatter(group, 4)
    wait_until(group, "2027-03-15 17:50")
    chatter(group, 2)
    group.settle()
    assert digests(group) == []
    group.wait(610)
    assert digests(group) == [6]
    assert group.posts[-1].text.startswith("Weekly digest")


def test_the_digest_keeps_its_hour_when_the_clocks_change(group):
    zone = "America/New_York"
    group.command(ADMIN, f"timezone {zone}")
    wait_until(group, "2027-03-13 09:30", zone)
    chatter(group, 4)
    wait_until(group, "2027-03-14 08:50", zone)
    assert digests(group) == []
    group.wait(610)
    assert digests(group) == [4]


def test_no_digest_once_it_is_off(group):
    group.command(ADMIN, "digest off")
    chatter(group, 4)
    group.wait(2 * DAY)
    assert digests(group) == []


def test_a_post_outlasts_an_outage_and_a_restart(group):
    chatter(group, 4)
    group.break_posting()
    group.wait(DAY)
    group.bot.stop()
    group.break_posting(False)
    group.bot.start()
    group.wait(10)
    group.wait(HOUR)
    assert digests(group) == [4]


def test_a_post_that_waited_out_a_long_downtime_is_not_dropped_at_its_next_failure(group):
    chatter(group, 4)
    group.break_posting()
    group.wait(DAY)
    group.bot.stop()
    group.wait(2 * DAY)
    group.bot.start()
    group.settle()
    group.break_posting(False)
    group.wait(HOUR)
    assert digests(group) == [4]


def test_a_failure_that_persists_shows_in_the_log_and_the_settings(group, caplog):
    chatter(group, 4)
    group.break_posting()
    for seconds in (DAY, 10, 10):
        group.wait(seconds)
    group.wait(-HOUR)  # The next try must not come first.
    group.break_posting(False)
    assert "could not be delivered" in group.command("Mina", "settings").text
    assert "will be tried again" in caplog.text
    group.wait(2 * HOUR)
    assert digests(group) == [4]
    assert "could not be delivered" not in group.command("Mina", "settings").text


def _in_english(group, command):
    group.command(ADMIN, "language en")
    return group.command(ADMIN, command)
