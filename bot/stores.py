"""Opens the store that the settings name."""

import logging
from contextlib import closing

import platformdirs

from bot.settings import Settings
from storage.store import Store
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)


def open_store(settings: Settings) -> closing[Store]:
    if settings.redis_url and not settings.secret_key:
        raise YoyakError("Set YOYAK_SECRET_KEY to a long passphrase: with Redis it is required.")
    key_file = platformdirs.user_config_path("yoyak") / "secret.key"
    if not settings.secret_key and key_file.resolve().is_relative_to(
        settings.data_dir.expanduser().resolve()
    ):
        log.warning("The key %s lies inside YOYAK_DATA_DIR, so a copy of that folder can be read.", key_file)
    return closing(
        Store(
            settings.data_dir,
            settings.database_url.get_secret_value() if settings.database_url else None,
            settings.secret_key.get_secret_value() if settings.secret_key else None,
            key_file,
        )
    )
