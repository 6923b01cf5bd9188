"""A member's private chat with the bot on Telegram."""

import pytest

from tests.support.talk import LINES, chatter, covered, stored
from tests.support.telegram_group import TelegramGroup


@pytest.fixture
def group(telegram_group):
    return telegram_group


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


def test_in_private_the_bot_says_what_works_there_and_which_group_has_no_news(group):
    group.say("Noor", "good night")
    group.write_privately("Noor", "/start")
    group.write_privately("Noor", "/catchup")
    welcome, answer = (post.text for post in group.private_posts("Noor"))
    assert "KakaoTalk" in welcome and "KakaoTalk" not in group.command("Noor", "help").text
    assert "Hiking club" in answer and "Nothing new" in answer


def test_a_private_catchup_on_ten_groups_counts_as_one_request(group, telegram):
    for number in range(9):
        TelegramGroup(telegram, group.bot, -1003000000000 - number).say("Noor", "good night")
    group.say("Noor", "good night")
    group.write_privately("Noor", "/catchup")
    assert ["Nothing new" in post.text for post in group.private_posts("Noor")] == [True] * 10
