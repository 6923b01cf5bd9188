import os
from contextlib import closing

import pytest

from storage.buffer import Buffer
from storage.cipher import Cipher
from storage.errors import StoreUnavailable
from storage.redis_server import RedisServer
from summarizer.errors import YoyakError
from tests.support.running import wait_for

CIPHER = Cipher("a passphrase", b"salt")


@pytest.fixture
def server(redis):
    with closing(RedisServer(redis.url, CIPHER)) as server:
        yield server


@pytest.fixture
def buffer(server):
    return Buffer(server, CIPHER, "telegram")


def contents(entries):
    return [entry.content for entry in entries]


def test_entries_come_again_in_order_until_they_are_acknowledged(buffer):
    assert buffer.take(2) == [] and not buffer.wait(0.01)
    buffer.push([b"one", b"two", b"three"])
    assert buffer.wait(0.01)
    first = buffer.take(2)
    assert contents(first) == contents(buffer.take(2)) == [b"one", b"two"]
    buffer.acknowledge(first)
    assert buffer.backlog()[0] == 1
    buffer.acknowledge(last := buffer.take(2))
    assert contents(last) == [b"three"]
    assert buffer.backlog() == (0, 0)


def test_entries_rest_encrypted_and_outlive_a_crash(buffer, redis):
    buffer.push([b"a secret plan", b"two"])
    buffer.take(1)
    redis.kill()
    with pytest.raises(StoreUnavailable, match="YOYAK_REDIS_URL"):
        buffer.push([b"refused"])
    on_disk = b"".join(path.read_bytes() for path in redis.folder.rglob("*.aof"))
    assert b"buffer:telegram" in on_disk and b"secret plan" not in on_disk
    redis.start()
    buffer.acknowledge(taken := buffer.take(9))
    assert contents(taken + buffer.take(9)) == [b"a secret plan", b"two"]


def test_it_goes_on_after_redis_has_lost_everything(buffer, redis):
    buffer.push([b"one"])
    taken = buffer.take(1)
    redis.client.flushall()
    buffer.acknowledge(taken)
    buffer.push([b"two"])
    assert contents(buffer.take(9)) == [b"two"]


def test_a_redis_that_is_out_of_memory_refuses_more_but_can_be_drained(buffer, redis):
    buffer.push([os.urandom(2**20)])
    redis.client.config_set("maxmemory", 1)
    with pytest.raises(StoreUnavailable, match="memory"):
        buffer.push([b"refused"])
    assert buffer.hold("me", 5)
    assert buffer.backlog()[0] == 1
    buffer.acknowledge(buffer.take(9))
    assert buffer.backlog() == (0, 0)


def test_a_foreign_entry_is_handed_over_unopened(buffer, redis):
    buffer.push([b"one"])
    [stream] = redis.client.keys()
    redis.client.xadd(stream, {"anything": b"?"})
    assert [(entry.content, entry.opened) for entry in buffer.take(9)] == [(b"one", True), (b"?", False)]


def test_stores_that_share_a_server_do_not_meet(buffer, redis):
    other = Cipher("a passphrase", b"another salt")
    buffer.push([b"one"])
    with closing(RedisServer(redis.url, other)) as server:
        assert Buffer(server, other, "telegram").take(9) == []


def test_the_lease_has_one_holder_until_it_is_released_or_runs_out(buffer):
    assert [buffer.hold(holder, 600) for holder in "aba"] == [True, False, True]
    buffer.release("b")
    assert not buffer.hold("b", 600)
    buffer.release("a")
    assert buffer.hold("b", 0.05)
    wait_for(lambda: buffer.hold("a", 600))


@pytest.mark.parametrize(
    ("setting", "fix"),
    [
        ("appendonly no", "appendonly yes"),
        ("appendfsync everysec", "appendfsync always"),
        ("maxmemory-policy allkeys-lru", "noeviction"),
    ],
)
def test_each_way_of_losing_messages_is_named(server, redis, setting, fix):
    assert server.risks() == []
    redis.client.config_set(*setting.split())
    [risk] = server.risks()
    assert fix in risk


def test_a_wrong_password_is_not_waited_for_or_repeated(redis):
    redis.client.config_set("requirepass", "right")
    with pytest.raises(StoreUnavailable) as raised:
        RedisServer(redis.url.replace("//", "//:hunter2@"), CIPHER).ping()
    assert raised.value.misconfigured and "hunter2" not in str(raised.value)


@pytest.mark.parametrize("url", ["localhost:6379", "redis://127.0.0.1:port", "memory://", "redis://[::1"])
def test_a_malformed_address_is_named(url):
    with pytest.raises(YoyakError, match="must look like"):
        RedisServer(url, CIPHER)
