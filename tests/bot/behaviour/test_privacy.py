from sqlalchemy import func, select

from storage import schema
from tests.support.running import wait_for
from tests.support.talk import DAY, HOUR, chatter, covered, digests, stored
from tests.support.telegram_group import ADMIN


def rows(group, table):
    with group.bot.store.database.transaction(write=False) as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_joining_posts_one_notice(group):
    chatter(group, 3)
    group.settle()
    [notice] = group.posts
    assert "optout" in notice.text and "30" in notice.text


def test_optout_erases_the_past_and_stops_storing_until_optin(group):
    group.say("Mina", "before")
    group.say("Joon", "someone else")
    group.command("Mina", "optout")
    meanwhile = group.say("Mina", "meanwhile")
    assert stored(group) == ["someone else"]
    assert "not being stored" in group.command("Mina", "privacy").text
    group.command("Mina", "optin")
    group.say("Mina", "after")
    group.redeliver(meanwhile)
    assert stored(group) == ["someone else", "after"]


def test_forget_erases_mine_or_my_last_few(group):
    for who, text in [("Mina", "one"), ("Mina", "two"), ("Joon", "three"), ("Mina", "four")]:
        group.say(who, text)
    assert "Erased 2 messages" in group.command("Mina", "forget 2").text
    assert stored(group) == ["one", "three"]
    group.command("Mina", "forget")
    assert stored(group) == ["three"]


def test_neither_a_redelivery_nor_an_edit_brings_an_erased_message_back(group):
    secret = group.say("Mina", "my door code is 4711")
    group.command("Mina", "forget")
    group.redeliver(secret)
    group.edit(secret, "my door code is 4712")
    assert stored(group) == []


def test_members_cannot_erase_other_peoples_messages(group):
    chatter(group, 6)
    for command in ("forget all", "forget chat 2", "forget member Joon", "forget confirm"):
        assert "Only admins" in group.command("Mina", command).text
    assert len(stored(group)) == 6


def test_an_admins_erasure_waits_for_confirmation_and_spares_later_messages(group):
    chatter(group, 6)
    question = group.command(ADMIN, "forget all")
    assert "Only admins" in group.press("Mina", question, "Erase")
    group.say("Joon", "said after the question")
    assert len(stored(group)) == 7
    group.press(ADMIN, question, "Erase")
    assert stored(group) == ["said after the question"]


def test_an_admin_erases_the_last_few_or_one_member_or_cancels(group):
    for who, text in [("Mina", "one"), ("Joon Ho", "two"), ("Mina", "three"), ("Tess", "four")]:
        group.say(who, text)
    group.press(ADMIN, group.command(ADMIN, "forget all"), "Cancel")
    group.press(ADMIN, group.command(ADMIN, "forget chat 2"), "Erase")
    assert stored(group) == ["one", "two"]
    assert "could not tell which member" in group.command(ADMIN, "forget member Nobody").text
    question = group.command(ADMIN, "forget member joon ho")
    assert "Joon Ho" in question.text
    group.press(ADMIN, question, "Erase")
    assert stored(group) == ["one"]


def test_an_old_question_cannot_confirm_a_newer_erasure(group):
    chatter(group, 6)
    old = group.command(ADMIN, "forget chat 1")
    group.command(ADMIN, "forget all")
    assert "nothing waiting" in group.press(ADMIN, old, "Erase")
    assert len(stored(group)) == 6


def test_erasure_reaches_a_summary_that_waits_to_be_delivered(group):
    chatter(group, 9)
    group.break_posting()
    group.command("Joon", "summary")
    group.command("Mina", "forget")
    group.break_posting(False)
    group.wait(60)
    assert digests(group) == [6]
    assert not any("Mina" in post.text for post in group.posts)


def test_messages_expire_after_the_retention(group):
    group.command(ADMIN, "digest off")
    group.say("Mina", "old")
    group.wait(29 * DAY)
    group.say("Mina", "new")
    assert stored(group) == ["old", "new"]
    group.wait(DAY + 2 * HOUR)
    wait_for(lambda: rows(group, schema.messages) == 1)
    group.command(ADMIN, "retention 1")
    assert rows(group, schema.messages) == 0


def test_removal_stops_everything_and_erases_after_72_hours(group):
    chatter(group, 5)
    group.command("Mina", "optout")
    group.remove_bot()
    before = len(group.posts)
    group.wait(71 * HOUR)
    assert len(stored(group)) == 3
    group.wait(HOUR + 60)
    wait_for(lambda: rows(group, schema.chats) == 0)
    assert [rows(group, table) for table in (schema.messages, schema.consents, schema.jobs)] == [0, 1, 0]
    assert len(group.posts) == before
    group.add_bot()
    group.say("Mina", "the opt-out still holds")
    assert "the opt-out still holds" not in stored(group)


def test_adding_the_bot_again_keeps_the_history(group):
    chatter(group, 5)
    group.remove_bot()
    group.wait(HOUR)
    group.add_bot()
    group.wait(5 * DAY)
    assert covered(group.command("Mina", "summary")) == 5
