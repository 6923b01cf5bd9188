"""The connection to Redis, and what must be true of the server behind it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from redis import Redis
from redis.exceptions import AuthenticationError, NoPermissionError, RedisError, ResponseError

from storage.cipher import Cipher
from storage.errors import StoreUnavailable
from summarizer.errors import YoyakError

OLDEST_VERSION = (6, 2)
"""The first with XAUTOCLAIM."""


class RedisServer:
    """Thread-safe and blocking, like the store."""

    def __init__(self, url: str, cipher: Cipher) -> None:
        self.url = url
        # Job ids and sealed entries mean nothing to another store that shares the server.
        self.prefix = f"yoyak:{cipher.tag('redis')[:12]}"
        try:
            self._client = Redis.from_url(url)
            parts = urlsplit(url)
        except ValueError:
            raise YoyakError("YOYAK_REDIS_URL must look like redis://:password@host:6379/0.") from None
        self.place = f"{parts.hostname}:{parts.port or 6379}" if parts.hostname else parts.path
        self._unguarded = parts.hostname not in (None, "localhost", "127.0.0.1", "::1") and not (
            self._client.get_connection_kwargs().get("password")
        )

    @contextmanager
    def client(self) -> Iterator[Redis]:
        try:
            yield self._client
        except RedisError as error:
            # Redis repeats the arguments of a command that it does not know, passwords too.
            cause = str(error).partition(", with args")[0].rstrip(".")
            raise StoreUnavailable(
                f"Cannot use Redis at {self.place} ({cause}): check YOYAK_REDIS_URL, "
                "and that Redis is running and has free memory and disk space.",
                misconfigured=isinstance(error, AuthenticationError | NoPermissionError),
            ) from None

    def ping(self) -> None:
        with self.client() as redis:
            redis.ping()

    def is_in_use(self) -> bool:
        """Whether a process is on duty for this store."""
        with self.client() as redis:
            return any(redis.scan_iter(f"{self.prefix}:duty:*", count=1000))

    def risks(self) -> list[str]:
        """The ways in which this server could lose or expose what the bot has acknowledged."""
        with self.client() as redis:
            info, config = redis.info(), {}
            with suppress(ResponseError):  # Hosted services hide CONFIG.
                config = redis.config_get("appendfsync")
        version = str(info["redis_version"])
        if tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
            raise YoyakError(f"Redis {version} is too old: upgrade it to 6.2 or later.")
        risks = []
        if not info.get("aof_enabled"):
            risks.append(
                "Redis has no append-only file, so its crash loses buffered messages: "
                "set `appendonly yes` and `appendfsync always`."
            )
        elif config.get("appendfsync", "always") != "always":
            risks.append(
                "Redis answers before its append-only file is on disk, so a crash can lose the last "
                "seconds of messages: set `appendfsync always`."
            )
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            risks.append("Redis may evict buffered messages and jobs: set `maxmemory-policy noeviction`.")
        if self._unguarded:
            risks.append(
                "Redis has no password, and whoever can write to it can run code in the bot: "
                "set `requirepass`, and put the password in YOYAK_REDIS_URL."
            )
        return risks

    def close(self) -> None:
        self._client.close()
