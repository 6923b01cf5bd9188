"""What the bot remembers about one chat. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field, replace
from datetime import time
from typing import Literal

from summarizer.options import Length

Consent = Literal["opt-in", "notice"]

DAY = 86_400


@dataclass(slots=True)
class Preferences:
    """What the chat's admins choose."""

    language: str | None = None
    timezone: str | None = None
    length: Length = Length.NORMAL
    threshold: int | None = 300
    cooldown_minutes: int = 60
    quiet_hours: tuple[time, time] | None = None
    digest_time: time | None = time(9)
    digest_weekday: int | None = None
    retention_days: int | None = 30
    consent: Consent | None = None


@dataclass(slots=True)
class Unsummarized:
    """The messages that count towards the next threshold post."""

    count: int
    since: float
    after_arrival: int


@dataclass(slots=True)
class Quiet:
    """Waits for a burst of messages to end, but not for ever."""

    first_at: float
    last_at: float

    def ends_at(self, silence: float, patience: float) -> float:
        return min(self.last_at + silence, self.first_at + patience)


@dataclass(slots=True)
class Erasure:
    """An admin's erasure that waits to be confirmed."""

    token: str
    asked_at: float
    through_arrival: int
    last: int | None = None
    user: str | None = None


@dataclass(slots=True)
class Chat:
    key: str
    """The platform and its id for the chat, such as `telegram:-100123`."""
    preferences: Preferences = field(default_factory=Preferences)
    title: str = ""
    forum: bool = False
    """Its threads are rooms of their own, each summarised and answered separately."""
    korean: float | None = None
    """From 0 to 1, how much its recent messages lean to Korean."""

    invited: bool = False
    """Activated from inside the chat rather than by the operator's list."""
    inviter: str | None = None
    announced: str | None = None
    """The last thing said about storing messages here, so that each is said once."""
    notice_job: int | None = None
    """The job that has yet to say it. Until then nothing is summarised."""
    newcomers: list[str] = field(default_factory=list)
    """Members who joined after it was said, and have not been told since."""
    reminded_at: float | None = None
    active_since: float | None = None
    joined_at: float | None = None
    removed_at: float | None = None
    blind: bool = False
    """The platform hides ordinary messages from the bot."""
    former_key: str | None = None
    moved_to: str | None = None

    read_until: float | None = None
    """Up to when its history has been fetched, on a platform that hands it out."""
    behind_since: float | None = None
    """Set while messages that the bot missed are being fetched."""
    expired_before: float | None = None
    erased_before: dict[str, float] = field(default_factory=dict)
    """By user, or empty for everyone: what was sent before then is not fetched after all."""

    arrivals: int = 0
    """Numbers the messages in the order in which they were stored."""
    revisions: int = 0
    """Counts edits and erasures, to tell a summary in progress that what it read may be out of date."""
    unsummarized: dict[str, Unsummarized] = field(default_factory=dict)
    """By forum room; the key of a chat without rooms is empty."""
    over_threshold: Quiet | None = None
    unprepared: Quiet | None = None
    automatic_post_at: float | None = None
    digested_until: float | None = None
    next_digest_at: float | None = None
    digest_prepared: bool = False
    wake_at: float | None = None
    purge_at: float | None = None

    recent_requests: list[tuple[float, str]] = field(default_factory=list)
    slowed_at: float | None = None
    erasure: Erasure | None = None
    failure: tuple[float, str] | None = None
    """When and why a post last could not be delivered."""

    @property
    def platform(self) -> str:
        return platform_of(self.key)

    @property
    def was_served(self) -> bool:
        return self.active_since is not None or self.announced == "undecided"

    def kept_since(self, now: float) -> float | None:
        days = self.preferences.retention_days
        return None if days is None else now - days * DAY


def merged(old: Chat, new: Chat) -> Chat:
    """A chat after its move. The bot may have met it under either id, or under both."""
    erasures = sorted([*old.erased_before.items(), *new.erased_before.items()])
    return replace(
        old if old.was_served else new,
        key=new.key,
        former_key=old.former_key or old.key,
        invited=old.invited or new.invited,
        erased_before=dict(erasures),
        arrivals=max(old.arrivals, new.arrivals),
    )


def platform_of(key: str) -> str:
    return key.partition(":")[0]


def native_id(key: str) -> str:
    return key.partition(":")[2]
