from bisect import bisect_left

from bot.platforms.telegram import Telegram
from tests.support.running import wait_for
from tests.support.talk import DAY, chatter, covered
from tests.support.telegram_group import TelegramGroup, user


def most_within(times, seconds):
    return max(bisect_left(times, time + seconds) - at for at, time in enumerate(times))


def test_a_thousand_digests_of_one_minute_each_come_once_within_the_flood_limit(telegram, telegram_bot):
    groups = [TelegramGroup(telegram, telegram_bot, -1002000000000 - number) for number in range(1000)]
    for group in groups:
        chatter(group, 3)
    telegram_bot.start()
    groups[0].settle()
    telegram_bot.stop()
    telegram.posts.clear()

    telegram_bot.pace = Telegram.pace
    telegram_bot.clock.advance(DAY - 3600)
    telegram_bot.start()
    wait_for(lambda: len(telegram.posts) >= len(groups), patience=400)
    groups[0].wait(3600)
    assert sorted((post.chat, covered(post)) for post in telegram.posts) == sorted((g.id, 3) for g in groups)
    assert most_within([post.at for post in telegram.posts], 1) <= 30


def test_one_chat_gets_at_most_a_post_a_second(telegram, telegram_bot):
    telegram_bot.pace = Telegram.pace
    telegram_bot.start()
    group = TelegramGroup(telegram, telegram_bot)
    for _ in range(3):
        group.send("Mina", "help")
    group.settle()
    assert len(group.posts) == 4
    assert most_within([post.at for post in group.posts], 1) == 1


def test_answers_to_files_wait_their_turn_with_the_other_posts(telegram, telegram_bot):
    telegram_bot.pace = Telegram.pace
    telegram_bot.start()
    group = TelegramGroup(telegram, telegram_bot)
    group.allow_private_posts("Mina")
    private = {"id": user("Mina")["id"], "type": "private"}
    for text, more in ((None, {"document": {"file_id": "huge"}}),) * 2 + (("/help", {}),):
        group.say("Mina", text, chat=private, **more)
    group.settle()
    assert len(telegram.posts) == 3
    assert most_within([post.at for post in telegram.posts], 1) == 1
