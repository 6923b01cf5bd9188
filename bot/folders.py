"""The user's own folders, by the conventions of their system."""

from pathlib import Path

import platformdirs


def default_data_dir() -> Path:
    # On macOS the key's folder is the same one, so the store goes a level down.
    return platformdirs.user_data_path("yoyak") / "data"


def key_path() -> Path:
    return platformdirs.user_config_path("yoyak") / "secret.key"


def cache_dir() -> Path:
    return platformdirs.user_cache_path("yoyak")
