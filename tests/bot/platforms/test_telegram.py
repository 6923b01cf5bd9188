"""What is particular to Telegram. What holds on every platform is in ../behaviour."""

import re
import time
from itertools import count

import pytest

from tests.support.fake_telegram import BOT, Refused
from tests.support.running import wait_for
from tests.support.talk import DAY, HOUR, LINES, chatter, covered, digests, stored
from tests.support.telegram_group import ADMIN, TelegramGroup, user

AS_GROUP_BOT = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


@pytest.fixture
def group(telegram_group):
    return telegram_group


def test_what_counts_as_talk(group):
    group.say("Mina", None, caption="the view from the top", photo=[])
    group.say("Mina", None, sticker={})
    group.say("Mina", "/etc/hosts is empty")
    group.say("Mina", "/summary@another_bot")
    group.say("Mina", "/optout", forward_origin={"type": "hidden_user"})
    group.say("Bot", "beep", **{"from": user("Bot") | {"is_bot": True}})
    group.say("Anonymous", "as the group", sender_chat=group.chat, **{"from": AS_GROUP_BOT})
    group.say("Mina", None, rich_message={"blocks": [{"type": "paragraph", "text": "rich words"}]})
    group.telegram.push(("poll", {}), ("message", {"chat": {}}))
    group.say("Mina", "a broken \ud83d surrogate")
    group.say("Mina", "last")
    assert stored(group) == [
        "the view from the top", "/etc/hosts is empty", "/optout", "as the group", "rich words",
        "a broken ? surrogate", "last",
    ]  # fmt: skip


def test_spellings_of_summary(group):
    chatter(group, 9)
    for number, command in enumerate(["summary@yoyak_test_bot", "SUMMARY@Yoyak_Test_Bot", "요약"], 1):
        assert covered(group.command("Mina", f"{command} {number}")) == number


def test_an_edited_command_does_not_run_again(group):
    chatter(group, 4)
    group.edit(group.send("Mina", "summary"), "/summary 2")
    assert digests(group) == [4]
    assert len(stored(group)) == 4


def test_a_repeated_command_is_answered_once(group):
    chatter(group, 4)
    command = group.send("Mina", "summary")
    group.settle()
    group.redeliver(command)
    assert digests(group) == [4]


def test_as_a_reply_summary_starts_at_that_message_and_forget_erases_it(group):
    ids = chatter(group, 10)
    assert covered(group.command("Mina", "summary", reply_to=ids[6])) == 4
    assert "Only admins" in group.command("Mina", "forget", reply_to=ids[1]).text
    group.command("Mina", "forget", reply_to=ids[0])
    group.command(ADMIN, "forget", reply_to=ids[1])
    assert stored(group)[0] == LINES[2]
    group.press(ADMIN, group.command(ADMIN, "forget member", reply_to=ids[2]), "Erase")
    assert len(stored(group)) == 5


def test_work_is_shown_at_once_and_no_post_has_a_preview(group):
    chatter(group, 4)
    post = group.command("Mina", "summary")
    assert group.telegram.calls["sendChatAction"] == [{"chat_id": group.id, "action": "typing"}]
    assert post.request["link_preview_options"] == {"is_disabled": True}


def test_anonymous_admins_count_and_channels_do_not(group):
    chatter(group, 1)
    as_group = {"sender_chat": group.chat, "from": AS_GROUP_BOT}
    assert group.command("x", "threshold 50", **as_group).text.startswith("✓")
    as_channel = as_group | {"sender_chat": {"id": -1007777777777, "type": "channel", "title": "News"}}
    assert "Only admins" in group.command("x", "threshold 60", **as_channel).text


def test_a_failed_admin_check_changes_nothing(group):
    group.telegram.down = {"getChatMember"}
    assert "could not check" in group.command(ADMIN, "threshold 50").text
    assert "every 300" in group.command(ADMIN, "threshold").text


def test_forum_topics_are_summarised_and_answered_separately(group):
    group.chat["is_forum"] = True
    opened = {"message_id": 900, "date": 1, "chat": group.chat, "forum_topic_created": {"name": "Gear"}}
    in_topic = {"message_thread_id": 900, "is_topic_message": True, "reply_to_message": opened}
    group.command(ADMIN, "threshold 11")
    chatter(group, 11, **in_topic)
    chatter(group, 3)
    chatter(group, 1, message_thread_id=2)
    group.wait(5)
    post = group.command("Mina", "summary 50", **in_topic)
    assert all("/c/1234567890/900/" in link for link in post.links)
    group.command("Mina", "summary")
    group.wait(DAY)
    answers = [(post.thread, covered(post)) for post in group.posts if covered(post)]
    assert answers == [(900, 11), (900, 11), (None, 4), (None, 4), (900, 11)]


def test_a_basic_group_has_times_for_links_and_keeps_everything_when_it_becomes_a_supergroup(start, telegram):
    bot = start(chats="-1005").bot
    basic = TelegramGroup(telegram, bot, -1005, type="group")
    basic.command(ADMIN, "digest 21:00")
    basic.command("Tess", "optout")
    late, *_ = chatter(basic, 6)
    post = basic.command("Mina", "summary")
    assert not post.links and "(12:0" in post.text

    grown = TelegramGroup(telegram, bot)
    grown.add_bot()
    basic.say(ADMIN, None, migrate_to_chat_id=grown.id)
    grown.say(ADMIN, None, migrate_from_chat_id=basic.id)
    new = chatter(grown, 6)
    basic.redeliver(late)
    post = grown.command("Mina", "summary")
    assert covered(post) == 8
    assert set(post.links) <= {grown.link_to(message_id) for message_id in new}
    grown.wait(10 * HOUR)
    assert [covered(post) for post in grown.posts] == [8, 8]


def test_a_post_follows_a_move_that_only_its_error_reveals(group, telegram):
    grown = TelegramGroup(telegram, group.bot, -1008888888888)
    chatter(group, 5)
    telegram.failures["sendMessage"].append(
        Refused(400, "Bad Request: upgraded", migrate_to_chat_id=grown.id)
    )
    group.command("Mina", "summary")
    group.wait(5)
    assert digests(grown) == [5]


def test_a_removal_that_only_an_error_reveals_stops_the_digests(group, telegram):
    chatter(group, 5)
    telegram.statuses[group.id, 4242] = "kicked"
    group.wait(DAY)
    tries = len(telegram.calls["sendMessage"])
    group.wait(3 * DAY + 60)
    wait_for(lambda: stored(group) == [])
    assert len(telegram.calls["sendMessage"]) == tries


def test_a_flood_limit_is_waited_out(group, telegram):
    chatter(group, 5)
    telegram.failures["sendMessage"].append(Refused(429, "Too Many Requests: retry after 1", retry_after=1))
    group.send("Mina", "summary")
    wait_for(lambda: digests(group))
    assert digests(group) == [5]
    assert group.posts[-1].at - telegram.refused_at >= 1


def test_a_post_that_can_never_go_out_shows_in_the_settings(group, telegram):
    chatter(group, 5)
    telegram.failures["sendMessage"].append(
        Refused(400, "Bad Request: not enough rights to send text messages")
    )
    group.wait(DAY)
    assert "ot enough rights" in group.command("Mina", "settings").text


def test_downtime_of_more_than_a_day_is_noted_where_it_matters(group):
    group.command(ADMIN, "digest off")
    chatter(group, 5)
    group.settle()
    group.bot.stop()
    group.wait(2 * DAY)
    chatter(group, 5)
    group.bot.start()
    assert "may be missing" in group.command("Mina", "summary").text
    assert "may be missing" not in group.command("Mina", "summary 3h").text


def test_updates_are_taken_when_their_ids_start_again(group, telegram):
    chatter(group, 3)
    group.settle()
    telegram.update_ids = count(5)
    chatter(group, 3)
    assert len(stored(group)) == 6


def test_menus_are_registered_in_both_languages(group, telegram):
    menus = wait_for(lambda: len(telegram.calls["setMyCommands"]) == 6 and telegram.calls["setMyCommands"])
    names = {
        (menu["scope"]["type"], menu.get("language_code")): [entry["command"] for entry in menu["commands"]]
        for menu in menus
    }
    assert "threshold" in names["all_chat_administrators", "ko"]
    assert "summary" in names["all_group_chats", None] and "threshold" not in names["all_group_chats", None]


def test_a_server_that_lists_fewer_rights_than_the_sdk_expects_is_understood(group, telegram, monkeypatch):
    monkeypatch.setattr("tests.support.fake_telegram.RIGHTS", {})
    chatter(group, 3)
    group.set_admin("Joon", True)
    assert group.command("Joon", "threshold 50").text.startswith("✓")
    group.allow_private_posts(ADMIN)
    group.command(ADMIN, "catchup")
    assert covered(group.private_posts(ADMIN)[0]) == 3


def test_after_the_machine_has_slept_a_digest_waits_for_the_backlog(group, telegram, monkeypatch):
    chatter(group, 4)
    group.settle()
    wait_for(lambda: telegram._poll and not telegram._poll.is_set())
    # They wait at Telegram, and the open poll hears nothing of them.
    unheard = [group.message("Mina", line) for line in LINES]
    telegram.updates.extend({"update_id": next(telegram.update_ids), "message": m} for m in unheard)
    monkeypatch.setattr("bot.platforms.telegram.receiving.time", lambda: time.time() + DAY)
    assert not group.bot.platform.caught_up
    group.bot.clock.advance(22 * HOUR)
    telegram.push()
    group.settle()
    assert digests(group) == [9]


def test_forwarded_words_are_nobodys_quotation_task_or_question(group):
    group.allow_private_posts("Noor")
    group.say("Noor", "Off to a meeting now")
    outsider = {"type": "user", "sender_user": user("Outsider")}
    channel = {"type": "channel", "chat": {"id": -1007777777777, "title": "Park news"}}
    group.say("Mina", "I will book the cabin by Friday.", forward_origin=outsider)
    group.say("Mina", "Noor, can you send me the cabin's address?", forward_origin=outsider)
    group.say("Mina", "We decided to close the cabin road on Saturday.", forward_origin=channel)
    group.say("Joon", "Daily digest", forward_origin={"type": "user", "sender_user": BOT})
    group.command("Noor", "catchup long")
    [text] = (post.text for post in group.private_posts("Noor"))
    assert "3 messages" in text and "(forwarded): “" in text and "Park news (forwarded)" in text
    assert not re.search("Mina|Outsider|To do|Decided|Unanswered|For you", text)

    own = {"type": "user", "sender_user": user("Tess")}
    group.say("Tess", "I will bring the stove on Saturday.", forward_origin=own)
    assert "To do\nTess: “I will bring the stove" in group.command("Tess", "summary").text
    assert "Erased 3" in group.command("Mina", "forget").text


def test_forget_as_a_reply_into_another_room_erases_only_that_message(group):
    first, _ = group.say("Mina", "one"), group.say("Mina", "two")
    origin = {"type": "user", "date": int(group.bot.clock()), "sender_user": user("Mina")}
    group.command(
        "Mina", "forget", external_reply={"origin": origin, "chat": group.chat, "message_id": first}
    )
    assert stored(group) == ["two"]
