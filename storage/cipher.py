"""Encryption of whatever rests in SQL or Redis."""

import hashlib
import os

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

NONCE_BYTES = 12


class Cipher:
    """AES-256-GCM, and a keyed hash for values that must be looked up. Both keys come from one passphrase."""

    def __init__(self, passphrase: str, salt: bytes) -> None:
        keys = Scrypt(salt=salt, length=64, n=2**15, r=8, p=1).derive(passphrase.encode())
        self._aes = AESGCM(keys[:32])
        self._tag_key = keys[32:]

    def seal(self, plain: bytes) -> bytes:
        nonce = os.urandom(NONCE_BYTES)
        return nonce + self._aes.encrypt(nonce, plain, None)

    def open(self, sealed: bytes) -> bytes:
        return self._aes.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None)

    def tag(self, value: str) -> str:
        return hashlib.blake2b(value.encode(), key=self._tag_key, digest_size=12).hexdigest()
