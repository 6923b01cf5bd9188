import pytest

from bot.commands.names import FOR_ADMINS, FOR_MEMBERS
from tests.support.talk import chatter
from tests.support.telegram_group import ADMIN


@pytest.fixture(autouse=True)
def english(group):
    chatter(group, 1)


def test_settings_show_every_default(group):
    text = group.command("Mina", "settings").text
    for shown in (
        "every 300 messages",
        "1 hour",
        "daily at 09:00",
        "Asia/Seoul",
        "30 days",
        "Tomorrow 09:00",
    ):
        assert shown in text


def test_only_those_who_are_admins_at_that_moment_change_settings(group):
    assert "Only admins" in group.command("Mina", "threshold 50").text
    group.set_admin("Mina", True)
    assert "every 60 messages" in group.command("Mina", "threshold 60").text
    group.set_admin("Mina", False)
    assert "Only admins" in group.command("Mina", "threshold 70").text
    assert "every 60 messages" in group.command("Mina", "threshold").text


def test_values_as_people_type_them(group):
    expected = {
        "threshold 1,000": "every 1,000 messages",
        "threshold OFF": ": off",
        "cooldown 90m": "90 minutes",
        "cooldown 2시간": "2 hours",
        "quiet 23:00 ~ 7": "23:00–07:00",
        "digest 9": "daily at 09:00",
        "digest 오후 9시 30분": "daily at 21:30",
        "digest 12am": "daily at 00:00",
        "digest weekly": "Mon at 09:00",
        "digest 금요일 18:00": "Fri at 18:00",
        "timezone europe/london": "Europe/London",
        "timezone New York": "America/New_York",
        "timezone utc": ": UTC",
        "length short": ": short",
        "retention 7d": "7 days",
        "language 한국어": "언어: 한국어",
    }
    for command, shown in expected.items():
        text = group.command(ADMIN, command).text
        assert text.startswith("✓") and shown in text, command


def test_a_wrong_value_gets_the_usage_and_changes_nothing(group):
    before = group.command(ADMIN, "settings").text
    for command in (
        "threshold 9", "threshold many", "cooldown 3d", "quiet 23:00", "quiet 8-8", "digest 25:00",
        "digest 9:60", "digest mon tue", "timezone Mars/Base", "timezone ../../etc/passwd", "timezone GMT+9",
        "language fr", "length huge", "retention 0", "retention 5h",
    ):  # fmt: skip
        assert group.command(ADMIN, command).text.startswith("Send /"), command
    assert group.command(ADMIN, "settings").text == before


def test_buttons_work_for_admins_only_and_update_their_post(group):
    post = group.command("Mina", "settings")
    assert "Only admins" in group.press("Mina", post, "Every 100")
    count = len(group.posts)
    assert "every 100 messages" in group.press(ADMIN, post, "Every 100")
    assert len(group.posts) == count
    assert "every 100 messages" in post.text


def test_settings_outlast_a_restart(group):
    group.command(ADMIN, "digest 21:15")
    group.bot.stop()
    group.bot.start()
    assert "daily at 21:15" in group.command("Mina", "settings").text


def test_help_lists_every_command_but_what_the_operator_has_fixed(group):
    text = group.command("Mina", "help").text
    assert [name for name in FOR_MEMBERS + FOR_ADMINS if f"{name} – " not in text] == ["consent"]
