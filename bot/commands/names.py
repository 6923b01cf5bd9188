"""The commands' names. Adapters use them to tell a command from talk, and to fill menus."""

import re
import unicodedata

FOR_MEMBERS = ("summary", "catchup", "settings", "optout", "optin", "forget", "privacy", "help")
FOR_ADMINS = (
    "threshold", "cooldown", "quiet", "digest", "timezone", "language", "length", "retention", "consent",
)  # fmt: skip
IN_PRIVATE = ("catchup", "forget", "privacy", "help")

TYPED_COMMAND = re.compile(r"/([^\s@/]+)(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
"""The word, the bot to which it is addressed, and the rest."""

_KNOWN = {name: name for name in (*FOR_MEMBERS, *FOR_ADMINS, "start")} | {
    "요약": "summary",
    "설정": "settings",
    "도움말": "help",
}


def words_of(text: str) -> list[str]:
    # NFKC reads decomposed Hangul and a phone's full-width digits as what they stand for.
    return unicodedata.normalize("NFKC", text).split()


def command_named(word: str) -> str | None:
    return _KNOWN.get("".join(words_of(word)).lower())


def split_command(text: str) -> tuple[str, list[str]]:
    """The command's name, however it was spelt, and the words after it."""
    first, *words = words_of(text) or [""]
    return command_named(first) or first, words
