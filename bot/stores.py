"""Opens the store, and the Redis, that the settings name."""

import logging
from contextlib import closing

from bot.folders import key_path
from bot.settings import Settings
from storage.database import Database, sqlite_file
from storage.redis_server import RedisServer
from storage.store import Store
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)


def open_store(settings: Settings) -> closing[Store]:
    key_file = key_path()
    if not settings.secret_key and key_file.resolve().is_relative_to(
        settings.data_dir.expanduser().resolve()
    ):
        log.warning("The key %s lies inside YOYAK_DATA_DIR, so a copy of that folder can be read.", key_file)
    database = open_database(settings)
    return closing(Store(database, secret_key_of(settings, database), key_file))


def open_database(settings: Settings) -> Database:
    """It connects on first use."""
    if settings.database_url:
        return Database(settings.database_url.get_secret_value())
    folder = settings.data_dir.expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise YoyakError(
            f"Cannot create the data folder {folder} ({error.strerror}): "
            "set YOYAK_DATA_DIR to a writable folder."
        ) from None
    return sqlite_file(folder / "yoyak.db")


def open_redis(settings: Settings, store: Store) -> RedisServer | None:
    """It connects on first use."""
    return RedisServer(settings.redis_url.get_secret_value(), store.cipher) if settings.redis_url else None


def secret_key_of(settings: Settings, database: Database) -> str | None:
    """None stands for the key file, which processes on other machines could not share."""
    if settings.secret_key:
        return settings.secret_key.get_secret_value()
    if settings.redis_url or not database.is_sqlite:
        key = f"the line in {key_path()}" if key_path().exists() else "a long passphrase"
        raise YoyakError(f"Set YOYAK_SECRET_KEY to {key}: with Redis or PostgreSQL it is required.")
    return None
