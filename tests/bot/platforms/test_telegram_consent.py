"""Which Telegram groups are served, and what their members are told and asked."""

import pytest

from bot.chats.invitations import unused_code
from tests.support.talk import DAY, HOUR, LINES, chatter, covered, digests, stored
from tests.support.telegram_group import ADMIN, TelegramGroup, user

JOINING = (("old", "left"), ("new", "member"))


@pytest.fixture
def group(telegram_group):
    return telegram_group


def secret_code(bot):
    with bot.store.writing() as store:
        return unused_code(store)


def test_an_unlisted_group_is_told_once_and_nothing_is_stored(start):
    group = start(chats="-1009999999999")
    group.add_bot()
    chatter(group, 5)
    group.command("Mina", "summary")
    group.command("Mina", "start wrong-code")
    group.wait(HOUR)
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
    group.wait(HOUR)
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


def test_privacy_mode_is_named_until_the_bot_can_see(telegram, start, caplog):
    telegram.privacy_mode = True
    group = start()
    group.add_bot()
    assert "privacy mode" in group.posts[0].text and "Privacy mode" in caplog.text
    assert "privacy mode" in group.command("Mina", "summary").text
    group.add_bot(status="administrator")
    assert "privacy mode" not in group.command("Mina", "summary").text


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
