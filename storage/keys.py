"""Finds the store's passphrase, and proves it right before anything is written with it."""

import logging
import os
import secrets
from pathlib import Path

from cryptography.exceptions import InvalidTag
from filelock import FileLock
from sqlalchemy import Connection, insert, select

from storage.cipher import Cipher
from storage.schema import facts
from summarizer.errors import YoyakError

log = logging.getLogger(__name__)

SALT_BYTES = 16
_PROOF = select(facts.c.value).where(facts.c.name == "key")


def is_keyed(connection: Connection) -> bool:
    return connection.scalar(_PROOF) is not None


def unlock(connection: Connection, secret_key: str | None, key_file: Path) -> Cipher:
    """The first opening ties the store to its passphrase, by a salt followed by a sealed blank."""
    proof: bytes | None = connection.scalar(_PROOF)
    if proof is None:
        salt = os.urandom(SALT_BYTES)
        cipher = Cipher(secret_key or _read_or_create(key_file), salt)
        connection.execute(insert(facts).values(name="key", value=salt + cipher.seal(b"")))
        return cipher

    if not secret_key and not key_file.exists():
        raise YoyakError(
            f"The store is encrypted and its key is missing: set YOYAK_SECRET_KEY, or restore {key_file}."
        )
    cipher = Cipher(secret_key or _read_or_create(key_file), proof[:SALT_BYTES])
    try:
        cipher.open(proof[SALT_BYTES:])
    except InvalidTag:
        source = "YOYAK_SECRET_KEY" if secret_key else f"The key in {key_file}"
        raise YoyakError(
            f"{source} does not open this store: set YOYAK_SECRET_KEY to the key that it was created "
            "with (or unset it, if the store began with a key file)."
        ) from None
    return cipher


def _read_or_create(key_file: Path) -> str:
    try:
        if not key_file.exists():
            _create(key_file)
        return key_file.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise YoyakError(
            f"Cannot use the key file {key_file} ({error.strerror}): "
            "fix its permissions or set YOYAK_SECRET_KEY."
        ) from None


def _create(key_file: Path) -> None:
    key_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(key_file.with_suffix(".lock")):
        if key_file.exists():
            return
        # Written aside and synced first: a half-written key would lock the store for good.
        draft = key_file.with_suffix(".new")
        with open(
            draft, "w", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)
        ) as file:
            file.write(secrets.token_urlsafe(32) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(key_file)
    log.info("Created the encryption key %s. Back it up: the store cannot be read without it.", key_file)
