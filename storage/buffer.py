"""A Redis Stream of sealed entries on their way to SQL, and the lease on reading it.

An entry is deleted when it is acknowledged, so the stream holds exactly what is not yet committed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cryptography.exceptions import InvalidTag

from storage.cipher import Cipher
from storage.redis_server import RedisServer

# Scripts, because a Redis that is out of memory refuses transactions, but lets a script go on once it has
# made a write that needs none. So a full buffer can still be drained.
_HOLD = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
"""
_RELEASE = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"
_TAKE = """
if redis.call('XLEN', KEYS[1]) == 0 then return {} end
local claimed = redis.pcall('XAUTOCLAIM', KEYS[1], 'sql', 'on-duty', 0, '0', 'COUNT', ARGV[1])
if claimed.err then
  redis.call('XGROUP', 'CREATE', KEYS[1], 'sql', '0')
elseif #claimed[2] > 0 then
  return claimed[2]
end
local new = redis.call('XREADGROUP', 'GROUP', 'sql', 'on-duty', 'COUNT', ARGV[1], 'STREAMS', KEYS[1], '>')
return new and new[1][2] or {}
"""
_ACKNOWLEDGE = """
redis.call('XACK', KEYS[1], 'sql', unpack(ARGV))
redis.call('XDEL', KEYS[1], unpack(ARGV))
"""
_BACKLOG = """
local oldest = redis.call('XRANGE', KEYS[1], '-', '+', 'COUNT', 1)[1]
if not oldest then return {0, 0} end
local now = redis.call('TIME')
return {redis.call('XLEN', KEYS[1]), now[1] * 1000 + now[2] / 1000 - string.match(oldest[1], '%d+')}
"""


@dataclass(frozen=True, slots=True)
class Entry:
    id: bytes
    content: bytes
    """As it was found, if it cannot be opened."""
    opened: bool


class Buffer:
    def __init__(self, server: RedisServer, cipher: Cipher, name: str) -> None:
        self._server = server
        self._cipher = cipher
        self._stream = f"{server.prefix}:buffer:{name}"
        self._lease = f"{server.prefix}:duty:{name}"

    def push(self, contents: Sequence[bytes]) -> None:
        # All or none: after a refusal in the middle, a second try would put the rest out of order.
        with self._server.client() as redis, redis.pipeline(transaction=True) as pipeline:
            for content in contents:
                pipeline.xadd(self._stream, {"sealed": self._cipher.seal(content)})
            pipeline.execute()

    def wait(self, seconds: float) -> bool:
        """Whether there is an entry, or one came within this time."""
        with self._server.client() as redis:
            return bool(redis.xread({self._stream: "0"}, count=1, block=int(seconds * 1000)))

    def take(self, most: int) -> list[Entry]:
        """The oldest entries, including those that any reader took and never acknowledged."""
        taken = self._run(_TAKE, self._stream, most)
        return [self._open(entry_id, fields[-1]) for entry_id, fields in taken]

    def acknowledge(self, entries: Sequence[Entry]) -> None:
        self._run(_ACKNOWLEDGE, self._stream, *(entry.id for entry in entries))

    def backlog(self) -> tuple[int, float]:
        """How many entries wait, and for how many seconds the oldest has."""
        count, milliseconds = self._run(_BACKLOG, self._stream)
        return count, max(milliseconds / 1000, 0)

    def hold(self, holder: str, seconds: float) -> bool:
        """Takes or renews the lease, unless another holder has it."""
        return bool(self._run(_HOLD, self._lease, holder, int(seconds * 1000)))

    def release(self, holder: str) -> None:
        self._run(_RELEASE, self._lease, holder)

    def _run(self, script: str, key: str, *arguments: bytes | str | int) -> Any:
        with self._server.client() as redis:
            return redis.eval(script, 1, key, *arguments)

    def _open(self, entry_id: bytes, sealed: bytes) -> Entry:
        try:
            return Entry(entry_id, self._cipher.open(sealed), opened=True)
        except (InvalidTag, ValueError):
            return Entry(entry_id, sealed, opened=False)
