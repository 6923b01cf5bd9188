import json

import pytest

from storage.messages import Selection
from tests.support.running import wait_for
from tests.support.slack_group import SlackGroup
from tests.support.slack_workspace import BOT, TEAM, Refused
from tests.support.talk import HOUR, chatter, covered, digests, stored
from tests.support.telegram_group import ADMIN


@pytest.fixture
def group(slack_group):
    return slack_group


def messages(group):
    group.settle()
    with group.bot.store.reading() as store:
        return store.messages.read(group.key, Selection())


def chat(group):
    group.settle()
    with group.bot.store.reading() as store:
        return store.chats.find(group.key)


def test_markup_becomes_readable_and_each_name_is_looked_up_once(group, slack):
    SlackGroup(slack, id="C0GEAR", name="gear")
    SlackGroup(slack, id="C0SECRET", name="surprise-party", private=True).channel.members.add(BOT)
    link = "<https://a.example/?a=1&amp;b=2|this>"
    markup = f"<@{group.user('Joon')}> see <#C0GEAR>, <#C0SECRET>, {link} :+1: 1 &lt; 2"
    for _ in range(20):
        group.say_markup("Mina", markup)
    assert {(m.speaker, m.text) for m in messages(group)} == {
        ("Mina", "@Joon see #gear, #private-channel, this (https://a.example/?a=1&b=2) 👍 1 < 2")
    }
    asked = [call["user"] for call in slack.calls["users.info"]]
    assert len(asked) == len(set(asked)) == 3


def test_a_slow_look_up_delays_no_acknowledgement_and_its_name_follows(group, slack, monkeypatch):
    monkeypatch.setattr("bot.platforms.slack.workspace.LOOK_UP_WITHIN", 0.05)
    slack.held.add("users.info")
    group.say_markup("Mina", f"hello <@{group.user('Joon')}>")
    group.edit(group.say("Tess", "first words"), "better words")
    assert [m.speaker for m in messages(group)] == [group.user("Mina"), group.user("Tess")]
    slack.held.clear()
    expected = [("Mina", "hello @Joon"), ("Tess", "better words")]
    wait_for(lambda: [(m.speaker, m.text) for m in messages(group)] == expected)


def test_comments_and_broadcasts_count_once_and_bots_and_notices_never(group):
    root = group.say("Mina", "root")
    broadcast = group.say("Joon", "broadcast", thread=root, subtype="thread_broadcast")
    again = group.channel.messages[broadcast]
    group.tell(subtype="message_changed", message=again, previous_message=again)
    group.tell(subtype="message_replied", message=group.channel.messages[root], ts=group.slack.stamp())
    group.redeliver(group.say("Tess", "comment", subtype="file_share"))
    group.say("Tess", "", subtype="file_share")
    group.say("Tess", "has joined the channel", subtype="channel_join")
    group.say("Robot", "build passed", bot_id="B1")
    group.say("Robot", "reminder", user="USLACKBOT")
    assert [(m.text, m.thread) for m in messages(group)] == [
        ("root", None),
        ("broadcast", root),
        ("comment", None),
    ]


def test_deletions_apply_in_each_form_and_order(group):
    plain, parent, comment, _ = (group.say("Mina", text) for text in ("plain", "parent", "comment", "stays"))
    group.delete(plain)
    tombstone = {
        "subtype": "tombstone",
        "text": "This message was deleted.",
        "user": "USLACKBOT",
        "ts": parent,
    }
    group.tell(subtype="message_changed", message=tombstone)
    group.edit(comment, "")
    overtaken = group.write("Mina", "overtaken")
    group.tell(subtype="message_deleted", deleted_ts=overtaken)
    group.redeliver(overtaken)
    assert stored(group) == ["stays"]


def test_a_deleted_message_leaves_the_next_summary(group):
    ids = chatter(group, 5)
    link = group.command("Mina", "summary long").links[0]
    group.delete(next(ts for ts in ids if group.link_to(ts) == link))
    post = group.command("Mina", "summary long")
    assert covered(post) == 4 and link not in post.links


def test_unknown_and_misshapen_events_are_acknowledged_and_ignored(group, slack):
    for event in (
        {"type": "something_new", "channel": {"id": group.id}},
        {"type": "message", "channel": group.id},
        {"type": "message", "channel": group.id, "user": ["U1"], "text": "x", "ts": slack.stamp()},
        {"type": "message", "channel": group.id, "user": "U1", "text": 5, "ts": "soon"},
        {"type": "message", "channel": group.id, "subtype": "message_changed"},
        "nonsense",
    ):
        slack.push_event(event)
    slack.push({"type": "view_submission"})
    group.say("Mina", "half \ud83d a pair")
    assert stored(group) == ["half ? a pair"]
    assert len(group.posts) == 1


def test_any_event_from_within_proves_that_the_bot_is_there(slack, slack_bot, group):
    inside, outside = SlackGroup(slack, slack_bot, "C0IN"), SlackGroup(slack, slack_bot, "C0OUT")
    inside.channel.members.add(BOT)
    inside.write("Mina", "earlier")
    inside.say("Robot", "build passed", bot_id="B1")
    outside.tell("channel_archive")
    assert stored(inside) == ["earlier"]
    assert ["before I joined" in post.text for post in inside.posts] == [True]
    assert chat(outside) is None


@pytest.mark.parametrize(
    "event", [{"type": "app_uninstalled"}, {"type": "tokens_revoked", "tokens": {"bot": [BOT]}}]
)
def test_uninstalling_erases_every_channel(group, slack, event):
    other = SlackGroup(slack, group.bot, "C0OTHER", private=True)
    other.add_bot()
    chatter(group, 2), chatter(other, 2)
    slack.push_event({"type": "tokens_revoked", "tokens": {"oauth": ["U1"]}})
    slack.push({"team_id": "T0ELSEWHERE", "event": {"type": "app_uninstalled"}})
    assert chat(group).removed_at is None
    slack.push_event(event)
    group.wait(73 * HOUR)
    wait_for(lambda: chat(group) is None and chat(other) is None)


def test_a_late_event_undoes_neither_a_removal_nor_a_return(group):
    late, left_at = group.write("Mina", "late"), group.slack.stamp()
    group.remove_bot()
    group.tell(**group.channel.messages[late], event_ts=late)
    assert chat(group).removed_at
    group.add_bot()
    group.tell("channel_left", event_ts=left_at)
    assert chat(group).removed_at is None


def test_a_removal_that_slack_withholds_is_found_on_posting(group):
    chatter(group, 3)
    group.settle()
    group.channel.members.remove(BOT)
    assert "/invite" in group.command("Mina", "summary").text
    assert chat(group).removed_at


def test_a_withdrawn_token_is_found_on_posting(group, slack):
    other = SlackGroup(slack, group.bot, "C0OTHER")
    other.add_bot()
    chatter(group, 3)
    group.settle()
    slack.down["*"] = Refused("account_inactive")
    group.command("Mina", "summary")
    wait_for(lambda: chat(other).removed_at)


def test_an_opt_out_follows_a_channel_to_its_new_id(group, slack):
    earlier = group.say("Joon", "kept")
    group.command("Mina", "optout")
    moved = SlackGroup(slack, group.bot, "C0MOVED")
    moved.channel.members.add(BOT)
    slack.push_event({"type": "channel_id_changed", "old_channel_id": group.id, "new_channel_id": moved.id})
    moved.say("Mina", "private")
    assert stored(moved) == ["kept"]
    deletion = {
        "type": "message",
        "subtype": "message_deleted",
        "channel_type": "channel",
        "deleted_ts": earlier,
    }
    slack.push_event(deletion | {"channel": moved.id, "ts": earlier})
    assert stored(moved) == []


RECORDED = {
    "message.message_body": ["Hello World!"],
    "message.message_body2": ["We've received 103 messages from you!"],
    "message.message_body3": ["Please fix JIRA-1234, SCM-567 and BUG-169 as soon as you can!"],
    "message_bot.bot_message_event_payload": [],
    "message_bot.classic_bot_message_event_payload": [],
    "message_bot.user_message_event_payload": ["Hi there! Thanks for sharing the info!"],
    "message_changed.event_payload": ["updated message"],
    "message_deleted.event_payload": [],
    "message_file_share.event_payload": ["Hi there!"],
    "message_thread_broadcast.event_payload": ["Hi there!"],
    "shortcut.global_shortcut_body": [],
    "shortcut.message_shortcut_body": [],
}


def test_every_payload_from_bolts_tests(shared, slack, slack_bot, group):
    files = sorted((shared / "specs/slack-bolt-test-payloads").glob("*.json"))
    assert [file.stem for file in files] == sorted(RECORDED)
    for number, file in enumerate(files):
        channel = SlackGroup(slack, slack_bot, f"C{number}")
        payload = json.loads(file.read_text().replace('"C111"', f'"{channel.id}"'))
        event = payload.get("event", {})
        slack_bot.clock.offset += float(event.get("ts") or 1583637157) - slack_bot.clock() - 60
        channel.add_bot()
        channel.channel.members.add("W111")
        if before := event.get("previous_message"):
            channel.tell(**before)
            assert stored(channel) == [before["text"]]
        if "message_ts" in payload:
            channel.tell(**payload["message"])
        slack.push(payload)
        if "message_ts" in payload:
            assert stored(channel) == ["@W222 test"]
            assert (channel.posts[-1].thread, covered(channel.posts[-1])) == (payload["message_ts"], 1)
        else:
            assert (stored(channel), len(channel.posts)) == (RECORDED[file.stem], 1), file.stem


@pytest.mark.parametrize(
    ("name", "texts", "answers"),
    [
        ("slack", ["@yoyak Hey", "Hi"], 1),
        ("channel-mention.slack", ["@yoyak Can you see the name of this channel: #gear?"], 1),
        ("dm.slack", ["@yoyak Hey", "DM me"], 1),
        ("actions-reactions.slack", ["@yoyak Test"], 1),
        ("member-joined-channel.slack", ["@yoyak test"], 1),
        ("slash-commands.slack", [], 0),
    ],
)
def test_every_recorded_webhook(shared, slack, slack_bot, name, texts, answers):
    recording = (shared / f"specs/vercel-chat-recordings/{name}.json").read_text()
    recording = json.loads(recording.replace("U00FAKEBOT01", BOT).replace("T00FAKE00AA", TEAM))
    payloads = [value for value in recording.values() if isinstance(value, dict)]
    slack_bot.clock.offset += (
        float(payloads[0].get("event", {}).get("event_ts", 1767000000)) - slack_bot.clock()
    )
    SlackGroup(slack, id="C00FAKECHAN2", name="gear")
    channel = SlackGroup(slack, slack_bot, "C00FAKECHAN1")
    channel.channel.members |= {BOT, "U00FAKEUSER1"}
    slack_bot.start()
    for payload in payloads * 2:
        slack.push(payload)
    assert stored(channel) == texts
    assert [post.only_for for post in slack.posts] == [None] + ["U00FAKEUSER1"] * answers
    assert chat(channel).inviter == ("U00FAKEUSER1" if "joined" in name else None)
    with slack_bot.store.reading() as store:
        assert store.chats.keys() == [channel.key]


def test_deleted_spam_brings_no_threshold_post(group):
    group.command(ADMIN, "threshold 10")
    group.delete(chatter(group, 9)[0])
    chatter(group, 1)
    group.wait(5)
    assert not digests(group)
