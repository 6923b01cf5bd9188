import pytest

from bot.platforms.slack.entries import Speech
from bot.platforms.slack.wording import Mention, mention_in
from tests.support.fake_slack import FakeSlack
from tests.support.running import wait_for
from tests.support.slack_group import SlackGroup
from tests.support.slack_workspace import BOT, Refused
from tests.support.talk import DAY, HOUR, LINES, chatter, covered, digests, stored
from tests.support.telegram_group import ADMIN


@pytest.fixture
def group(slack_group):
    return slack_group


def test_a_channel_summary_holds_threads_and_a_shortcut_or_mention_holds_one(group):
    root = group.say("Mina", LINES[0], ago=3 * DAY)
    replies = chatter(group, 4, thread=root)
    chatter(group, 40)
    post = group.command("Mina", "summary")
    assert (covered(post), post.thread, post.only_for) == (44, None, None)
    for ask in (
        lambda: group.use_shortcut("Joon", root),
        lambda: group.use_shortcut("Joon", replies[1]),
        lambda: group.mention("Tess", thread=root),
        lambda: group.mention("Tess", "이 스레드 요약해 줘", thread=root),
    ):
        post = ask()
        assert (covered(post), post.thread, post.only_for) == (5, root, None)
        assert post.links and set(post.links) <= {group.link_to(ts) for ts in (root, *replies)}
    assert not group.slack.calls["chat.getPermalink"]


@pytest.mark.parametrize(
    ("markup", "thread", "expected"),
    [
        ("<@UB>", None, Mention("summary", False)),
        ("<@UB|yoyak>: /summary 3h short", None, Mention("summary 3h short", False)),
        ("<@UB> 200", None, Mention("summary 200", False)),
        ("<@UB> 어제 요약", None, Mention("summary 어제", False)),
        ("<@UB> threshold 200", None, Mention("threshold 200", False)),
        ("please summarize this <@UB>", "1.1", Mention("summary", False)),
        ("<@UB> what did I miss?", "1.1", Mention("summary")),
        ("<@UB> hello", None, Mention("help")),
        ("thanks <@UB>", "1.1", Mention()),
        ("forget <@UB>", None, Mention()),
        ("that summary by <@UB> was wrong", "1.1", Mention()),
        ("<@UB2> summary", None, Mention()),
    ],
)
def test_what_a_mention_asks_for(markup, thread, expected):
    assert mention_in(Speech("2.2", "U1", markup, thread), "UB") == expected


def test_a_command_runs_once_however_often_it_comes(group, slack):
    chatter(group, 5)
    payload, mention = group.slash("Mina", "2"), group.write("Joon", f"<@{BOT}> 3")
    for kind in ("message", "app_mention"):
        slack.push(payload)
        group.settle()
        group.tell(**group.channel.messages[mention] | {"type": kind})
        group.settle()
    assert digests(group) == [2, 3]


@pytest.mark.parametrize("private", [False, True])
def test_a_channel_without_the_bot_is_told_to_invite_it(group, slack, private):
    elsewhere = SlackGroup(slack, group.bot, "C0ELSE", private=private)
    post = elsewhere.command("Mina", "summary")
    assert "/invite" in post.text and post.only_for == group.user("Mina")
    elsewhere.use_shortcut("Mina", elsewhere.write("Joon", "hello"))
    wait_for(lambda: ["/invite" in post.text for post in elsewhere.posts] == [True, True])
    with group.bot.store.reading() as store:
        assert store.chats.keys() == [group.key]


def test_the_first_command_in_a_channel_joined_unawares_sees_its_history(group, slack, monkeypatch):
    monkeypatch.setattr("bot.platforms.slack.workspace.HISTORY_WITHIN", 60)
    unnoticed = SlackGroup(slack, group.bot, "C0NEW")
    unnoticed.channel.members.add(BOT)
    for line in LINES:
        unnoticed.write("Mina", line)
    post = unnoticed.command("Mina", "summary")
    assert covered(post) == 5 and "still fetching" not in post.text


def test_settings_are_for_admins_owners_and_the_inviter_but_no_outsider(group, slack):
    channel = SlackGroup(slack, group.bot, "C0MINE")
    channel.add_bot(by="Ivy")
    slack.users[channel.user("Owner")]["is_owner"] = True
    slack.users[channel.user("Guest")] |= {"is_admin": True, "team_id": "T0ELSEWHERE"}
    allowed = {
        who: "✓" in channel.command(who, "threshold 50").text for who in ("Ivy", "Owner", "Guest", "Mina")
    }
    assert allowed == {"Ivy": True, "Owner": True, "Guest": False, "Mina": False}
    assert "Only admins" in group.command("Ivy", "threshold 50").text
    slack.down["users.info"] = Refused("ratelimited", 429, retry_after=1)
    assert "could not check" in channel.command("Owner", "threshold 50").text


def test_an_admin_names_a_member_by_mention(group):
    group.say("Mina", "one"), group.say("Joon", "two")
    group.press(ADMIN, group.command(ADMIN, f"forget member <@{group.user('Mina')}|mina>"), "Erase")
    assert stored(group) == ["two"]


def test_a_direct_message_catches_up_only_on_my_own_channels(group, slack):
    slack.page_size = 2
    former, direct = (
        SlackGroup(slack, group.bot, "C0FORMER", private=True),
        SlackGroup(slack, group.bot, "D0ME"),
    )
    former.add_bot()
    for channel, count in ((group, 4), (former, 7)):
        channel.say("Noor", "Off to a meeting now")
        chatter(channel, count)
    former.leave("Noor")
    direct.command("Noor", "catchup")
    assert digests(direct) == [4] and all(post.only_for == group.user("Noor") for post in direct.posts)
    assert "works in a channel" in direct.command("Noor", "summary").text
    assert "Erased 2 messages" in direct.command("Noor", "forget").text


def test_an_expired_response_url_falls_back_to_the_api(group, slack):
    chatter(group, 5)
    group.break_posting()
    group.command("Noor", "catchup")
    group.break_posting(False)
    group.wait(HOUR)
    assert [covered(post) for post in group.private_posts("Noor")] == [5]
    assert slack.calls["chat.postEphemeral"][-1]["user"] == group.user("Noor")


def test_a_response_url_that_is_not_slacks_is_never_called(group, slack):
    stranger = FakeSlack()
    try:
        slack.push(group.slash("Mina", "help") | {"response_url": stranger.response_url(group.id, "U1")})
        group.settle()
    finally:
        stranger.close()
    assert not stranger.posts and len(group.private_posts("Mina")) == 1


def test_a_rate_limited_post_waits_as_long_as_slack_asks(group, slack):
    chatter(group, 5)
    slack.failures["chat.postMessage"].append(Refused("ratelimited", 429, retry_after=1))
    group.command("Mina", "summary")
    wait_for(lambda: digests(group) == [5])
    refused, repeated = slack.calls["chat.postMessage"][-2:]
    assert repeated["at"] - refused["at"] >= 1
