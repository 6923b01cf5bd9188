"""Real `yoyak serve` and `yoyak worker` processes."""

import json
import re
import resource
import sys
import time

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.settings import load_settings
from bot.stores import open_store
from tests.support.fake_telegram import TOKEN, Refused
from tests.support.running import wait_for, yoyak
from tests.support.stored import texts
from tests.support.talk import chatter, digests
from tests.support.telegram_group import TelegramGroup


@pytest.fixture
def group(telegram):
    return TelegramGroup(telegram)


def get(process, path, **headers):
    address = wait_for(lambda: re.search(r"http://127\.0\.0\.1:\d+", process.output))[0]
    return httpx.get(address + path, headers=headers, timeout=60)


def metric(process, name, **labels):
    families = text_string_to_metric_families(get(process, "/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(s.value for s in samples if s.name == f"yoyak_{name}" and labels.items() <= s.labels.items())


def test_a_worker_without_tokens_writes_what_the_bot_then_posts(
    postgres, redis, serve, worker, group, telegram
):
    bot = serve(embedded_worker=False)
    chatter(group, 5)
    group.send("Mina", "summary")
    wait_for(lambda: group.posts and metric(bot, "queue_depth", stage="write", lane="request") == 1)
    assert metric(bot, "events_total") == 6

    telegram.failures["sendMessage"].append(Refused(502, "Bad Gateway"))
    helper = worker("--port", "0")
    assert wait_for(lambda: digests(group)) == [5]
    wait_for(lambda: metric(bot, "summary_latency_seconds_count", lane="request") == 1)
    assert metric(bot, "failed_deliveries_total", platform="telegram", outcome="retried") == 1
    assert metric(helper, "topics_total", outcome="quoted") > 0
    assert get(helper, "/healthz").json() == {"database": "ok", "redis": "ok"}
    assert get(helper, "/metrics", Host="elsewhere.example").status_code == 403

    assert [helper.terminate(), bot.terminate()] == [0, 0]
    records = [json.loads(line) for line in helper.output.splitlines()]
    assert records[-1]["message"] == "Stopped." and {record["level"] for record in records} == {"INFO"}
    assert not [leak for leak in ("Traceback", TOKEN, "ridge", "Mina") if leak in bot.output]


def test_two_bots_share_one_token_and_one_digest_and_one_takes_over(postgres, redis, serve, group, telegram):
    first = serve()
    wait_for(lambda: "On duty" in first.output)
    second = serve()
    wait_for(lambda: "stands by" in second.output)
    chatter(group, 5)
    with open_store(load_settings()) as store:
        wait_for(lambda: len(texts(store, group.key)) == 5)
        with store.writing() as transaction:
            chat = transaction.chats.find(group.key)
            chat.next_digest_at = chat.wake_at = time.time()
        wait_for(lambda: digests(group) and metric(first, "queue_depth") == 0)
        assert "Conflict" not in first.output + second.output

    first.kill()
    chatter(group, 2)
    group.send("Mina", "summary")
    wait_for(lambda: len(digests(group)) > 1)
    assert digests(group) == [5, 7]


def test_health_names_the_part_that_is_down_and_the_buffer_carries_on(
    postgres, redis, serve, group, telegram
):
    bot = serve()
    wait_for(lambda: get(bot, "/healthz").status_code == 200 and "On duty" in bot.output)
    postgres.kill()
    chatter(group, 5)
    group.send("Mina", "summary")
    wait_for(lambda: not telegram.updates)
    answer = wait_for(lambda: (answer := get(bot, "/healthz")).json()["database"] == "failing" and answer)
    assert (answer.status_code, answer.json()["redis"]) == (503, "ok")
    wait_for(lambda: metric(bot, "buffer_entries") > 0 and metric(bot, "ingest_lag_seconds") > 0)

    redis.kill()
    wait_for(lambda: get(bot, "/healthz").json()["redis"] == "failing")
    redis.start()
    postgres.start()
    assert wait_for(lambda: digests(group)) == [5]
    wait_for(lambda: get(bot, "/healthz").status_code == 200)


def test_both_wait_for_redis_at_start_warn_of_its_risks_and_stop_without_it(redis, serve, worker, telegram):
    redis.kill()
    redis.options = ("--appendonly", "no")
    processes = [serve(), worker()]
    wait_for(lambda: all("Cannot use Redis" in process.output for process in processes))
    redis.start()
    wait_for(lambda: "On duty" in processes[0].output and "Waiting for summaries" in processes[1].output)
    assert all("no append-only file" in process.output for process in processes)
    redis.kill()
    assert [process.terminate() for process in processes] == [0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_confirms_nothing_and_the_bot_recovers_unaided(serve, group, telegram):
    bot = serve()
    group.say("Mina", "first")
    wait_for(lambda: group.posts)
    # Room for the log, but not for a commit, which fails as it would on a full disk.
    limit = 12_000
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
    chatter(group, 200)
    wait_for(lambda: "free space" in bot.output and metric(bot, "ingest_lag_seconds") > 0)
    assert len(telegram.updates) == 200
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    group.send("Mina", "summary 500")
    assert wait_for(lambda: digests(group)) == [201]


def test_the_terminal_chat_never_uses_redis():
    settings = {"redis_url": "redis://127.0.0.1:9", "secret_key": "s" * 16, "engine": "textrank"}
    done = yoyak("chat", typed="Mina: the ridge trail opens on Saturday\n/summary\n", **settings)
    assert (done.returncode, done.stderr) == (0, "") and "1 message" in done.stdout


def test_a_worker_without_redis_says_what_it_needs():
    done = yoyak("worker")
    assert done.returncode == 1 and "YOYAK_REDIS_URL" in done.stderr and "Traceback" not in done.stderr


def test_a_database_that_does_not_exist_is_not_waited_for(postgres):
    done = yoyak("serve", database_url=postgres.url("misspelt"))
    assert done.returncode == 1
    [sentence] = done.stderr.splitlines()
    assert "misspelt" in sentence and "YOYAK_DATABASE_URL" in sentence
