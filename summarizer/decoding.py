"""Bytes to text, for every file that the product reads."""

import re
import unicodedata

from summarizer.errors import YoyakError

_WORD = re.compile(r"\w+[^\w\s]{0,8}")


def decode(data: bytes) -> str:
    """The text in NFC, without a byte order mark or a stray NUL."""
    from charset_normalizer import from_bytes  # Not at start-up, where only `composed` is needed.

    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp949"],
        # No sample is judged by its looks, which ㅋㅋㅋ and symbols spoil. So valid UTF-8 is always UTF-8.
        steps=1,
        chunk_size=0,
        # A pasted `charset=` in a message says nothing about the file.
        preemptive_behaviour=False,
    ).best()
    if match is None or (text := str(match)).count("\0") * 10 > len(text):
        raise YoyakError("This file is not text in UTF-8, UTF-16 or CP949; save it as UTF-8 and try again.")
    return composed(text.replace("\0", ""))


def composed(text: str) -> str:
    """In NFC. It goes word by word, since sorting one long pile of accents takes quadratic time."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return _WORD.sub(lambda word: unicodedata.normalize("NFC", word[0]), text)
