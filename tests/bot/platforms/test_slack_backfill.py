import pytest

from tests.support.running import wait_for
from tests.support.slack_group import SlackGroup
from tests.support.slack_workspace import BOT, Refused
from tests.support.talk import DAY, HOUR, LINES, chatter, covered, digests, stored
from tests.support.telegram_group import ADMIN


@pytest.fixture
def group(slack_group):
    return slack_group


def restart(group):
    group.bot.stop()
    group.bot.start()
    group.settle()


def stop(group, seconds=HOUR):
    group.settle()
    group.bot.stop()
    group.bot.clock.advance(seconds)


def removed(group):
    with group.bot.store.reading() as store:
        return store.chats.find(group.key).removed_at is not None


def test_joining_reads_every_page_and_thread_within_retention(group, slack):
    slack.page_size = 3
    new = SlackGroup(slack, group.bot, "C0NEW")
    new.write("Mina", "too old", ago=31 * DAY)
    root = new.write("Mina", "root", ago=29 * DAY)
    texts = ["root"]
    for number in range(310):
        texts.append(f"message {number}")
        new.write("Joon", texts[-1], ago=HOUR - number, thread=root if number % 2 else None)
    new.write("Robot", "build passed", bot_id="B1")
    new.write("Mina", f"<@{BOT}> forget")
    slack.failures["conversations.replies"].append(Refused("ratelimited", 429, retry_after=1))
    slack.failures["conversations.history"].append(Refused("internal_error", 500))
    new.add_bot()
    new.wait(60)
    assert stored(new) == texts
    assert len(new.posts) == 1
    refused, repeated = slack.calls["conversations.replies"][:2]
    assert repeated["at"] - refused["at"] >= 1


def test_downtime_brings_messages_replies_to_old_threads_edits_and_deletions(group):
    ancient = group.write("Mina", "before retention", ago=40 * DAY)
    group.say("Joon", "known reply", thread=ancient, ago=DAY)
    quiet, edited, deleted, parent = (
        group.say("Mina", text, ago=20 * DAY) for text in ("quiet", "unedited", "deleted", "parent")
    )
    edited_reply, deleted_reply = (group.say("Tess", text, thread=parent) for text in ("typo", "oops"))
    stop(group)
    group.write("Joon", "first reply", thread=quiet)
    group.write("Joon", "reply to the ancient", thread=ancient)
    group.write("Joon", "new")
    group.rewrite(edited, "edited")
    group.rewrite(edited_reply, "no typo")
    del group.channel.messages[deleted], group.channel.messages[deleted_reply]
    restart(group)
    assert stored(group) == [
        "quiet", "edited", "parent", "known reply", "no typo", "first reply", "reply to the ancient", "new",
    ]  # fmt: skip


def test_a_history_that_merely_omits_messages_erases_nothing(group, slack, monkeypatch):
    chatter(group, 5)
    stop(group)
    whole = slack._conversations_history
    monkeypatch.setattr(
        slack, "_conversations_history", lambda **asked: {"messages": whole(**asked)["messages"][:2]}
    )
    restart(group)
    assert stored(group) == list(LINES)
    assert slack.calls["chat.getPermalink"]


def test_history_brings_back_nothing_refused_erased_or_expired(group):
    group.say("Tess", "expired", ago=5 * DAY)
    group.say("Mina", "before opting out")
    group.say("Joon", "forgotten")
    group.write("Joon", "forgotten before it was fetched")
    group.command("Mina", "optout")
    group.command("Joon", "forget")
    group.write("Mina", "while opted out")
    for who, command in (("Mina", "optin"), (ADMIN, "retention 1"), (ADMIN, "retention 30")):
        group.command(who, command)
    stop(group)
    group.write("Mina", "welcome")
    restart(group)
    assert stored(group) == ["welcome"]


def test_an_earlier_stay_whose_opt_outs_are_erased_is_not_read_again(group, slack):
    former = SlackGroup(slack, group.bot, "C0FORMER")
    former.write("Mina", "perhaps opted out", ago=9 * DAY)
    former.write("Mina", "left", ago=8 * DAY, subtype="channel_leave", user=BOT)
    former.write("Joon", "since then", ago=7 * DAY)
    former.add_bot()
    assert stored(former) == ["since then"]


def test_missed_messages_count_towards_the_threshold_and_the_digest(group):
    group.command(ADMIN, "threshold 10")
    stop(group)
    for line in LINES * 3:
        group.write("Mina", line)
    restart(group)
    group.wait(5)
    assert digests(group) == [15]
    stop(group)
    group.write("Mina", LINES[0])
    group.bot.clock.advance(DAY)
    restart(group)
    assert digests(group) == [15, 16]


def test_a_throttled_channel_holds_back_its_own_digest_only_and_says_so(group, slack, monkeypatch):
    other = SlackGroup(slack, group.bot, "C0OTHER")
    other.add_bot()
    chatter(other, 3), chatter(group, 2)
    stop(group)
    group.write("Joon", LINES[3], thread=group.write("Mina", LINES[2]))
    group.bot.clock.advance(DAY)
    slack.down["conversations.replies"] = Refused("ratelimited", 429, retry_after=1)
    slack.calls["conversations.replies"].clear()
    group.bot.start()
    # The general hold covers the moment before a channel is marked as behind, so it ends only after that.
    wait_for(lambda: slack.calls["conversations.replies"])
    monkeypatch.setattr("bot.platforms.slack.backfill.HOLD_EVERYONE_FOR", 0)
    wait_for(lambda: digests(other) == [3])
    post = group.command("Mina", "summary")
    assert covered(post) == 3 and "still fetching" in post.text
    slack.down.clear()
    wait_for(lambda: digests(group) == [3, 4])
    assert "still fetching" not in group.posts[-1].text


def test_invitations_and_removals_during_downtime_are_found(group, slack):
    stop(group)
    group.channel.members.remove(BOT)
    new = SlackGroup(slack, group.bot, "C0NEW")
    new.channel.members.add(BOT)
    new.write("Mina", "hello")
    new.write("Ivy", "joined", subtype="channel_join", user=BOT, inviter=new.user("Ivy"))
    restart(group)
    assert removed(group)
    assert (stored(new), len(new.posts)) == (["hello"], 1)
    assert "✓" in new.command("Ivy", "threshold 50").text


@pytest.mark.parametrize("reason", [None, "refresh_requested"])
def test_a_dropped_socket_reconnects_and_the_gap_is_filled(group, slack, reason):
    group.write("Mina", "in the gap")
    slack.drop_socket(reason)
    group.say("Mina", "afterwards")
    wait_for(lambda: stored(group) == ["in the gap", "afterwards"])
    assert slack.connections == 2


def test_a_lost_event_is_made_up_for_by_the_sweep(group, monkeypatch):
    monkeypatch.setattr("bot.platforms.slack.backfill.SWEEP_EVERY", 0.1)
    restart(group)
    group.write("Mina", "its event was lost")
    wait_for(lambda: stored(group) == ["its event was lost"])


def test_a_history_that_is_refused_is_named_and_stops_nothing(group, slack, caplog):
    slack.down["conversations.history"] = Refused("missing_scope", needed="groups:history")
    restart(group)
    chatter(group, 5)
    assert covered(group.command("Mina", "summary")) == 5
    assert "groups:history" in caplog.text


def test_someone_who_joined_during_downtime_is_told_alone_on_first_writing(group):
    stop(group)
    group.write("Noor", "has joined the channel", subtype="channel_join")
    restart(group)
    group.say("Noor", "hello all")
    group.settle()
    assert [post.only_for for post in group.posts] == [None, group.user("Noor")]
