from datetime import datetime, time
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from bot.jobs.calendar import after_quiet_hours, last_time, next_time

NEW_YORK = ZoneInfo("America/New_York")
zones = st.sampled_from(["America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Santiago"]).map(
    ZoneInfo
)
clock_times = st.builds(time, st.integers(0, 22), st.sampled_from([0, 30]))


def moment(text):
    return datetime.fromisoformat(text).timestamp()


@given(zones, clock_times)
def test_every_day_of_a_year_has_exactly_one_digest_and_the_periods_join(zone, at):
    now, days = next_time(moment("2027-01-01T00:00Z"), at, None, zone), []
    for _ in range(365):
        following = next_time(now, at, None, zone)
        assert last_time(following - 1, at, None, zone) == now
        days.append(datetime.fromtimestamp(now, zone).toordinal())
        now = following
    assert days == list(range(days[0], days[0] + 365))


def test_a_skipped_time_falls_an_hour_later_and_a_repeated_one_counts_once():
    assert next_time(moment("2027-03-14T00:00-05:00"), time(2, 30), None, NEW_YORK) == moment(
        "2027-03-14T03:30-04:00"
    )
    first = next_time(moment("2027-11-07T00:00-04:00"), time(1, 30), None, NEW_YORK)
    assert first == moment("2027-11-07T01:30-04:00")
    assert next_time(first, time(1, 30), None, NEW_YORK) == moment("2027-11-08T01:30-05:00")


@given(st.integers(0, 23), st.integers(0, 23), st.integers(0, 23))
def test_quiet_hours_hold_exactly_the_moments_inside_them(start, end, hour):
    now = moment(f"2027-06-01T{hour:02}:10-04:00")
    if start != end:
        inside = (hour - start) % 24 < (end - start) % 24
        released = after_quiet_hours(now, (time(start), time(end)), NEW_YORK)
        assert released == (now + (end - hour) % 24 * 3600 - 600 if inside else now)
