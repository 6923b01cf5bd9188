"""The real `yoyak serve` process against the fake Bot API."""

import random
import re
import socket
from pathlib import Path

import httpx
import pytest

from tests.support.fake_telegram import TOKEN, Refused
from tests.support.running import history, wait_for, yoyak
from tests.support.talk import chatter, digests
from tests.support.telegram_group import TelegramGroup

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def group(telegram):
    return TelegramGroup(telegram)


def assert_one_sentence(output, fix):
    assert fix in output.splitlines()[-1]
    assert "Traceback" not in output and TOKEN not in output


def test_a_group_talks_and_gets_its_summary_and_nothing_rests_or_is_logged_in_the_clear(
    serve, group, tmp_path
):
    bot = serve()
    sent = group.replay(EXAMPLES / "ko_uni_trip.jsonl")
    group.send("수아", "summary 500")
    assert wait_for(lambda: digests(group)) == [sent]
    assert re.search(r"https://t\.me/yoyak_test_bot\?startgroup=[\w-]{24}\n", bot.output)
    lines = history(group.id)
    assert len(lines) == sent
    assert lines[0] | {"time": ""} == {
        "id": "1", "time": "", "speaker": "건우", "text": "교수님 출석 부름?", "reply_to": None,
        "thread": None, "chat": str(group.id),
    }  # fmt: skip
    assert history("Hiking club") == history() == lines
    at_rest = b"".join(path.read_bytes() for path in (tmp_path / "data").iterdir()) + bot.output.encode()
    assert not [secret for secret in ("건우", "강릉", "Hiking", TOKEN) if secret.encode() in at_rest]
    assert bot.terminate() == 0
    assert "Traceback" not in bot.output


def test_five_kills_in_mid_backlog_lose_and_double_nothing(serve, group, telegram):
    texts = [f"message number {number}" for number in range(5000)]
    chance = random.Random(5)
    for start in range(0, 5000, 1000):
        for text in texts[start : start + 1000]:
            group.say("Mina", text)
        # Stalls the backlog partway, so that the kill falls inside it however fast the machine is.
        telegram.stall_at = telegram.updates[-1]["update_id"] - chance.randrange(100, 400)
        bot = serve()
        wait_for(lambda: telegram.updates[0]["update_id"] > telegram.stall_at - chance.randrange(100, 400))
        bot.kill()
        assert telegram.updates
    telegram.stall_at = None
    serve()
    wait_for(lambda: not telegram.updates)
    assert [line["text"] for line in history()] == texts


def test_a_summary_that_was_asked_for_before_a_kill_comes_after_it(serve, group, telegram):
    telegram.down = {"sendMessage"}
    bot = serve()
    chatter(group, 5)
    group.send("Mina", "summary")
    wait_for(lambda: not telegram.updates)
    bot.kill()
    telegram.down = set()
    serve()
    assert wait_for(lambda: digests(group)) == [5]


def test_a_model_that_cannot_load_is_logged_once_and_the_post_quotes(serve, group, tmp_path):
    (tmp_path / "broken").mkdir()
    bot = serve(engine="auto", model_en=tmp_path / "broken")
    chatter(group, 8)
    group.send("Mina", "summary")
    wait_for(lambda: digests(group) and "quoted meanwhile" in bot.output)
    group.send("Mina", "summary 7")
    wait_for(lambda: digests(group) == [8, 7])
    assert "“" in group.posts[-1].text
    assert bot.output.count("quoted meanwhile") == 1


def test_webhook_mode_takes_only_what_carries_its_secret(serve, group, telegram):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve(telegram_webhook_url="https://bot.example/", webhook_port=port)
    hook = wait_for(lambda: telegram.webhook)
    assert hook["url"] == "https://bot.example/telegram"

    def deliver(text, secret=hook["secret_token"], path="/telegram"):
        update = {"update_id": 1, "message": group.message("Mina", text)}
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        return httpx.post(
            f"http://127.0.0.1:{port}{path}", json=update, headers=headers, timeout=60
        ).status_code

    assert [deliver("forged", "guess"), deliver("forged", ""), deliver("page", path="/")] == [403, 403, 404]
    assert deliver("genuine") == 200
    assert [line["text"] for line in history()] == ["genuine"]
    assert deliver("/summary") == 200
    assert wait_for(lambda: digests(group)) == [1]
    assert not telegram.calls["getUpdates"]


def test_a_wrong_token_is_named(serve, telegram):
    bot = serve(telegram_token="123:wrong-secret")
    assert bot.wait() == 1
    assert_one_sentence(bot.output, "BotFather")
    assert "wrong-secret" not in bot.output


def test_a_second_poller_gives_up_and_says_why(serve, telegram):
    telegram.failures["getUpdates"] += [Refused(409, "Conflict: terminated by other getUpdates request")] * 9
    bot = serve()
    assert bot.wait() == 1
    assert_one_sentence(bot.output, "stop the other copy")


def test_the_first_poller_outlasts_a_stray_copy_and_an_outage(serve, group, telegram):
    bot = serve()
    for text in ("one", "two"):
        wait_for(lambda: telegram.calls["getUpdates"] and telegram.calls["getUpdates"][-1]["timeout"])
        group.say("Mina", text)
        wait_for(lambda: not telegram.updates)
    telegram.failures["getUpdates"] += [Refused(409, "Conflict")] * 3 + [Refused(502, "Bad Gateway")] * 2
    group.say("Mina", "three")
    wait_for(lambda: not telegram.failures["getUpdates"])
    group.send("Mina", "summary")
    assert wait_for(lambda: digests(group)) == [3]
    assert bot.output.count("409 Conflict") == 1


def test_without_a_token_it_says_how_to_get_one(serve):
    bot = serve()
    wait_for(lambda: "@BotFather" in bot.output and "http://127.0.0.1:" in bot.output)
    assert bot.terminate() == 0


def test_an_unwritable_data_folder_is_named(telegram, tmp_path):
    (tmp_path / "file").touch()
    done = yoyak("serve", data_dir=tmp_path / "file" / "data")
    assert done.returncode == 1
    assert_one_sentence(done.stderr, "YOYAK_DATA_DIR")


def test_a_wrong_setting_is_named_without_its_value(telegram):
    done = yoyak("serve", secret_key="hunter2")
    assert_one_sentence(done.stderr, "YOYAK_SECRET_KEY")
    assert "hunter2" not in done.stderr
