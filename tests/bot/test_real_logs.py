"""Whole chats through the real `yoyak serve`, with the default models where the hub serves them."""

from itertools import count

import pytest

from tests.support.running import wait_for, yoyak
from tests.support.talk import covered, digests
from tests.support.telegram_group import ADMIN, TelegramGroup


def test_each_shared_chat_gets_a_summary_and_the_english_ones_come_from_the_model(serve, telegram, shared):
    english = [shared / "data/irc/2009-03-03_10.jsonl", shared / "data/group_chats/en_product_slack.jsonl"]
    korean = sorted(shared.glob("data/group_chats/ko_*.jsonl"))
    warmed = yoyak("summarize", english[1], "--last", "20", "--engine", "model")
    if warmed.returncode:
        pytest.skip(warmed.stderr.splitlines()[-1])

    serve(engine="auto", deadline=100)
    for number, path in enumerate(english + korean):
        group = TelegramGroup(telegram, id=-1003000000000 - number)
        group.send(ADMIN, "threshold off")
        sent = group.replay(path)
        # Until the model has loaded, the answer is quotations.
        for asked in count(1):
            group.send(f"Asker {asked}", "summary 1000")
            wait_for(lambda group=group, asked=asked: len(digests(group)) == asked)
            post = [post for post in group.posts if covered(post)][-1]
            assert covered(post) == sent and post.links
            if path in korean or "Reads wrong? Show quotations" in post.buttons:
                break
            assert asked < 14, "the model never wrote"
