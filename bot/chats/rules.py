"""What differs between platforms in whom the bot serves, and in how it speaks there."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.locales import say
from bot.settings import Settings
from storage.chat import Chat, Consent, native_id
from storage.consents import Choice


def was_forgotten(chat: Chat, user: str | None, sent_at: float) -> bool:
    """Whether an earlier erasure covers a message that is only now fetched or imported."""
    return any(sent_at < chat.erased_before.get(whose or "", 0) for whose in (None, user))


@dataclass(frozen=True, slots=True)
class Rules:
    default_timezone: ZoneInfo
    listed: frozenset[str] = frozenset("*")
    consent: Consent | None = "notice"
    """The operator's choice for every chat; None leaves it to each chat's admins."""
    command_prefix: str = "/"
    reports_deletions: bool = True
    inviter_is_admin: bool = False
    whispers: bool = False
    """A post in the chat can be shown to one member alone."""
    moved_id_prefix: str = ""
    """Marks the ids from before a chat moved, where the platform numbers the new chat's messages afresh."""
    reads_history: bool = False
    own_id: str | None = None
    """The bot's own user id, where an export does not tell its posts from members' messages."""
    takes_files: bool = False
    personal: bool = False
    """One person at a terminal: no notices, no rate limits, and no timed posts or expiry unless asked for."""

    def serves(self, chat: Chat) -> bool:
        ids = ("*", native_id(chat.key), native_id(chat.former_key or ""))
        return chat.removed_at is None and (chat.invited or not self.listed.isdisjoint(ids))

    def consent_in(self, chat: Chat) -> Consent | None:
        return self.consent or chat.preferences.consent

    def needs_agreement(self, chat: Chat) -> bool:
        """Whether only the messages of members who agreed may be used, whatever was stored earlier."""
        return self.consent_in(chat) != "notice"

    def may_store(self, chat: Chat, choice: Choice | None, sent_at: float) -> bool:
        """Whether a message may be kept, given its author's own choice."""
        consent = self.consent_in(chat)
        if consent is None or choice is None:
            return consent == "notice"
        return choice.agreed and sent_at >= (choice.refused_until or sent_at)

    def timezone(self, chat: Chat) -> ZoneInfo:
        return ZoneInfo(name) if (name := chat.preferences.timezone) else self.default_timezone

    def say(self, language: str, key: str, **values: object) -> str:
        return say(language, key, cmd=self.command_prefix, summary="/summary", **values)


def rules_from(settings: Settings) -> Mapping[str, Rules]:
    """By platform."""
    token = settings.telegram_token
    return {
        "telegram": Rules(
            settings.timezone,
            listed=frozenset(re.findall(r"\*|-?\d+", settings.telegram_chats)),
            consent=settings.telegram_consent,
            reports_deletions=False,
            moved_id_prefix="old-",
            own_id=token.get_secret_value().strip().partition(":")[0] if token else None,
            takes_files=True,
        ),
        "slack": Rules(
            settings.timezone,
            command_prefix="/summary ",
            inviter_is_admin=True,
            whispers=True,
            reads_history=True,
        ),
        "console": Rules(settings.timezone, personal=True),
    }
