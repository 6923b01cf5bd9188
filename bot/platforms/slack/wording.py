"""What people type to the bot on Slack, as the text of a command."""

import re
from dataclasses import dataclass

from bot.commands.arguments import LENGTHS
from bot.commands.names import command_named, words_of
from bot.platforms.slack.entries import Speech

_ASKS = re.compile(r"(?i)\b(?:summar[yi]|tl;?dr|recap)|요약|정리")
_REQUEST = re.compile(r"(?i)\b(?:summari[sz]e|tl;?dr)\b|^summary$|(?:요약|정리) ?(?:좀|부탁|해 ?[줘주]|$)")
_PERIOD = re.compile(r"(?i)\d|today|yesterday|오늘|어제")
_REFERENCE = re.compile(r"<[^<>]*>")


@dataclass(frozen=True, slots=True)
class Mention:
    command: str | None = None
    is_talk: bool = True
    """Whether the message belongs to the conversation, and so is stored."""


def slash_command(text: str) -> str:
    """`/summary threshold 200` is the command `threshold 200`, and `/summary 200` is `summary 200`."""
    return text.strip() if command_named(next(iter(words_of(text)), "")) else f"summary {text}".strip()


def mention_in(speech: Speech, bot: str) -> Mention:
    """A message that begins with the bot's name is addressed to it. Elsewhere the name may be mere talk."""
    if f"<@{bot}" not in speech.markup:
        return Mention()
    before, *after = re.split(rf"<@{re.escape(bot)}(?:\|[^<>]*)?>[,:]?", speech.markup, maxsplit=1)
    if not after:
        return Mention()
    addressed, rest = not before.strip(), f"{before} {after[0]}".strip().removeprefix("/")
    words = words_of(rest)
    if addressed and words and command_named(words[0]) not in (None, "summary"):
        return Mention(rest, is_talk=False)
    others = [word for word in words_of(_REFERENCE.sub(" ", rest)) if not _ASKS.search(word)]
    asks = bool(_ASKS.search(_REFERENCE.sub(" ", rest)))
    # The command itself decides whether it understands a period, and explains it if not.
    narrows = len(others) <= 4 and any(word.lower() in LENGTHS or _PERIOD.match(word) for word in others)
    requests = asks and len(words) <= 8 if addressed else _REQUEST.search(rest) and len(words) <= 8
    if not words or requests or (addressed and narrows):
        return Mention(" ".join(["summary", *(others if narrows else [])]), is_talk=False)
    if not addressed:
        return Mention()
    return Mention("summary" if speech.thread or asks else "help")
