"""What is particular to Telegram. What holds on every platform is in ../behaviour."""

import re
import time
from itertools import count

import pytest

from bot.chats.invitations import unused_code
from tests.support.fake_telegram import BOT, Refused
from tests.support.running import wait_for
from tests.support.talk import DAY, HOUR, LINES, chatter, covered, digests, stored
from tests.support.telegram_group import ADMIN, TelegramGroup, user

JOINING = (("old", "left"), ("new", "member"))
AS_GROUP_BOT = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


@pytest.fixture
def group(telegram_group):
    return telegram_group


@pytest.fixture
def start(telegram, telegram_bot, monkeypatch):
    """Starts the bot with other settings, and gives a group that it has not heard of."""

    def start(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"YOYAK_TELEGRAM_{name.upper()}", value)
        telegram_bot.stop()
        telegram_bot.start()
        return TelegramGroup(telegram, telegram_bot)

    return start


def secret_code(bot):
    with bot.store.writing() as store:
        return unused_code(store)


def test_an_unlisted_group_is_told_once_and_nothing_is_stored(start):
    group = start(chats="-1009999999999")
    group.add_bot()
    chatter(group, 5)
    group.command("Mina", "summary")
    group.command("Mina", "start wrong-code")
    group.wait(5)
    group.command(ADMIN, "help")
    group.wait(DAY)
    [refusal] = group.posts
    assert "YOYAK_TELEGRAM_CHATS" in refusal.text and str(group.id) in refusal.text
    assert stored(group) == []


def test_a_group_that_is_taken_off_the_list_gets_no_more_digests(start):
    group = start()
    chatter(group, 5)
    group.settle()
    group = start(chats="-1009999999999")
    group.wait(DAY)
    assert not digests(group)


def test_the_secret_link_activates_a_group_and_is_useless_to_those_who_read_it_there(start, telegram):
    group = start(chats="")
    code = secret_code(group.bot)
    group.add_bot()
    group.command(ADMIN, f"start@yoyak_test_bot {code}")
    chatter(group, 3)
    group.wait(5)
    assert len(stored(group)) == 3
    assert ["optout" in post.text for post in group.posts] == [True]

    strangers = TelegramGroup(telegram, group.bot, -1005555555555)
    strangers.command("Mina", f"start {code}")
    chatter(strangers, 3)
    assert stored(strangers) == []
    second = TelegramGroup(telegram, group.bot, -1006666666666)
    second.command(ADMIN, f"start {code}")
    chatter(second, 3)
    assert len(stored(second)) == 3
    assert secret_code(group.bot) != code


def test_nothing_is_stored_until_an_admin_chooses(start):
    group = start(consent="")
    group.add_bot()
    [question] = group.posts
    early = group.say("Mina", "too early")
    assert "Only admins" in group.press("Mina", question, "Everyone, after a notice")
    assert group.command("Mina", "summary").buttons == question.buttons
    group.press(ADMIN, question, "Everyone, after a notice")
    group.say("Mina", "after the notice")
    group.redeliver(early)
    group.edit(early, "too early, edited")
    assert stored(group) == ["after the notice"]
    assert "/forget" in group.posts[-1].text


def test_with_opt_in_only_those_who_agree_are_stored(start):
    group = start(consent="")
    group.add_bot()
    group.press(ADMIN, group.posts[0], "Only members who tap Agree")
    notice = group.posts[-1]
    group.say("Mina", "before agreeing")
    assert "Thank you" in group.press("Mina", notice, "Agree")
    group.say("Mina", "after agreeing")
    group.say("Joon", "never agreed")
    assert stored(group) == ["after agreeing"]
    assert "only members who agreed" in group.command("Joon", "summary").text


def test_moving_to_opt_in_takes_the_others_out_of_summaries(start):
    group = start(consent="")
    group.command(ADMIN, "consent notice")
    chatter(group, 9)
    group.command(ADMIN, "consent opt-in")
    group.command("Mina", "optin")
    assert covered(group.command("Joon", "summary")) == 3


def test_the_operators_notice_covers_a_waiting_backlog(telegram, telegram_bot):
    group = TelegramGroup(telegram, telegram_bot)
    chatter(group, 5, ago=HOUR)
    telegram_bot.start()
    assert len(stored(group)) == 5
    assert "operator" in group.command(ADMIN, "consent opt-in").text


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
    group.command(ADMIN, "threshold 10")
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


def test_privacy_mode_is_named_until_the_bot_can_see(telegram, start, caplog):
    telegram.privacy_mode = True
    group = start()
    group.add_bot()
    assert "privacy mode" in group.posts[0].text and "Privacy mode" in caplog.text
    assert "privacy mode" in group.command("Mina", "summary").text
    group.add_bot(status="administrator")
    assert "privacy mode" not in group.command("Mina", "summary").text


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


def test_catchup_for_someone_who_has_not_opened_a_private_chat(group):
    chatter(group, 6)
    invitation = group.command("Noor", "catchup")
    assert not covered(invitation)
    [link] = invitation.buttons.values()
    group.write_privately("Noor", "/start " + link.partition("?start=")[2])
    assert covered(group.private_posts("Noor")[0]) == 6

    group.leave("Eve")
    group.write_privately("Eve", "/start " + link.partition("?start=")[2])
    assert ["only for current members" in post.text for post in group.private_posts("Eve")] == [True]


def test_in_private_a_member_catches_up_and_erases_everywhere(group):
    group.say("Noor", "see you later")
    chatter(group, 6)
    group.write_privately("Noor", "/catchup")
    assert covered(group.private_posts("Noor")[0]) == 6
    assert "Hiking club" in group.private_posts("Noor")[0].text
    group.write_privately("Noor", "/summary")
    assert "works in a group" in group.private_posts("Noor")[-1].text
    group.write_privately("Noor", "/forget")
    assert "see you later" not in stored(group)


def test_an_export_sent_in_private_is_summarised_for_members_only(start, telegram):
    group = start(chats=str(TelegramGroup(telegram).id))
    telegram.files["export"] = "\n".join(f"[Ann] [2:3{n} PM] {line}" for n, line in enumerate(LINES)).encode()
    telegram.files["picture"] = b"\x89PNG\x00\xff\xfe"
    chatter(group, 1)
    for who, file in [("Eve", "export"), ("Mina", "export"), ("Mina", "picture"), ("Mina", "huge")]:
        group.write_privately(who, None, document={"file_id": file})
    assert "only for members" in group.private_posts("Eve")[0].text
    digest, unreadable, too_large = (post.text for post in group.private_posts("Mina"))
    assert "5 messages" in digest and "KakaoTalk" in unreadable and "20 MB" in too_large
    assert len(stored(group)) == 1
    telegram.down = {"getFile"}
    group.write_privately("Mina", None, document={"file_id": "export"})
    assert "send it again" in group.private_posts("Mina")[-1].text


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


def test_turning_privacy_mode_off_and_adding_the_bot_again_needs_no_restart(telegram, start):
    telegram.privacy_mode = True
    group = start()
    group.add_bot()
    telegram.privacy_mode = False
    group.remove_bot()
    group.add_bot()
    chatter(group, 3)
    group.wait(DAY)
    assert ["privacy mode" in post.text for post in group.posts] == [True, False, False]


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


def test_moving_to_opt_in_reaches_a_waiting_summary_and_later_edits(start):
    group = start(consent="")
    group.command(ADMIN, "consent notice")
    _, by_joon, *_ = chatter(group, 9)
    group.command("Mina", "optin")
    group.break_posting()
    group.command("Mina", "summary")
    group.command(ADMIN, "consent opt-in")
    group.break_posting(False)
    group.wait(60)
    assert digests(group) == [3]
    group.edit(by_joon, "new words without consent")
    assert len(stored(group)) == 8 and "new words without consent" not in stored(group)


def test_the_operators_move_to_opt_in_holds_before_anyone_speaks(start):
    group = start()
    chatter(group, 9)
    group.command("Mina", "optin")
    group = start(consent="opt-in")
    group.wait(DAY)
    assert digests(group) == [3]
    assert "only members who agreed" in group.posts[-1].text


def test_in_private_the_bot_says_what_works_there_and_which_group_has_no_news(group):
    group.say("Noor", "good night")
    group.write_privately("Noor", "/start")
    group.write_privately("Noor", "/catchup")
    welcome, answer = (post.text for post in group.private_posts("Noor"))
    assert "KakaoTalk" in welcome and "KakaoTalk" not in group.command("Noor", "help").text
    assert "Hiking club" in answer and "Nothing new" in answer


def test_in_a_forum_the_question_and_the_notice_go_where_people_are_writing(start):
    group = start(consent="")
    group.chat["is_forum"] = True
    in_topic = {"message_thread_id": 900, "is_topic_message": True}
    question = group.command("Mina", "summary", **in_topic)
    notice = group.command(ADMIN, "consent opt-in", **in_topic)
    assert "Agree" in notice.buttons and (question.thread, notice.thread) == (900, 900)


def test_in_a_forum_a_notice_for_a_closed_room_follows_the_conversation(start):
    group = start()
    group.chat["is_forum"] = True
    group.forbid_posting()
    group.add_bot()
    for _ in range(10):
        group.wait(HOUR)
    group.wait(120)
    group.forbid_posting(False)
    chatter(group, 1, message_thread_id=900, is_topic_message=True)
    group.settle()
    assert [post.thread for post in group.posts] == [900]


def test_a_waiting_notice_that_the_operator_has_made_untrue_is_replaced(start):
    group = start()
    group.forbid_posting()
    chatter(group, 1)
    group.settle()
    group.bot.stop()
    group.forbid_posting(False)
    group = start(consent="opt-in")
    group.wait(HOUR)
    assert ["Agree" in post.buttons for post in group.posts] == [True]


def test_newcomers_bring_one_silent_reminder_a_day_and_meanwhile_a_line_in_summaries(group):
    group.command(ADMIN, "digest off")
    for who in ("Noor", "Ivy"):
        group.enter(who)
        group.say(who, LINES[0])
    group.say("Robot", None, new_chat_members=[user("Robot") | {"is_bot": True}])
    assert "New here?" in group.command("Mina", "summary").text
    [reminder] = [post for post in group.posts if post.text.startswith("New here?")]
    assert reminder.request["disable_notification"]
    group.wait(DAY)
    group.say("Ivy", LINES[1])
    assert "New here?" not in group.command("Mina", "summary").text
    assert sum(post.text.startswith("New here?") for post in group.posts) == 2


def test_with_opt_in_a_newcomer_and_every_summary_offer_the_button(start):
    group = start(consent="opt-in")
    group.add_bot()
    members = {f"{age}_chat_member": {"user": user("Noor"), "status": status} for age, status in JOINING}
    group.telegram.push(("chat_member", {"chat": group.chat, **members}))
    group.say("Noor", "hello all")
    group.settle()
    group.press("Noor", group.posts[1], "Agree")
    group.say("Noor", LINES[0])
    group.press("Joon", group.command("Joon", "summary"), "Agree: use my messages too")
    group.say("Joon", LINES[1])
    assert stored(group) == list(LINES[:2])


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


@pytest.mark.parametrize("met_before", [False, True])
def test_late_news_of_a_move_from_an_unserved_group_changes_nothing(start, telegram, met_before):
    grown = start(chats="", consent="")
    basic = TelegramGroup(telegram, grown.bot, -1005, type="group")
    if met_before:
        chatter(basic, 1)
    for command in (f"start {secret_code(grown.bot)}", "consent notice", "digest 21:00"):
        grown.command(ADMIN, command)
    chatter(grown, 3)
    before = len(grown.posts)
    grown.say(ADMIN, None, migrate_from_chat_id=basic.id)
    chatter(grown, 3)
    grown.wait(10 * HOUR)
    assert [covered(post) for post in grown.posts[before:]] == [6]


def test_a_move_keeps_a_notice_that_has_yet_to_go_out_ahead_of_summaries(start, telegram):
    grown = start()
    basic = TelegramGroup(telegram, grown.bot, -1005, type="group")
    basic.forbid_posting()
    chatter(basic, 3)
    basic.say(ADMIN, None, migrate_to_chat_id=grown.id)
    grown.command("Mina", "summary")
    grown.wait(HOUR)
    assert [covered(post) for post in grown.posts] == [None, 3]


def test_a_korean_title_decides_the_language_of_the_notice(start):
    group = start()
    group.chat["title"] = "북한산 산악회"
    group.add_bot()
    assert "지금부터" in group.posts[0].text


def test_a_private_catchup_on_ten_groups_counts_as_one_request(group, telegram):
    for number in range(9):
        TelegramGroup(telegram, group.bot, -1003000000000 - number).say("Noor", "good night")
    group.say("Noor", "good night")
    group.write_privately("Noor", "/catchup")
    assert ["Nothing new" in post.text for post in group.private_posts("Noor")] == [True] * 10
