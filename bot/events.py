"""What adapters tell the bot. `chat` is a key, times are Unix seconds, and any event may come twice."""

from dataclasses import dataclass

from summarizer.message import Message

FORWARDED = "↪ "
"""Begins the `speaker` of words that a member passed on. A channel's title may follow, but no person's name,
since that person never agreed. The `speaker_id` stays the member's, whose consent and erasures cover it."""


@dataclass(slots=True)
class Said:
    chat: str
    message: Message
    title: str = ""
    forum: bool = False
    past: bool = False
    """Fetched or imported later: it brings no threshold post, and does not show that the bot is there."""
    missed: bool = False
    """Past, but sent while the bot was away, so it counts towards the threshold after all."""


@dataclass(slots=True)
class Edited:
    chat: str
    message: Message
    time: float


@dataclass(slots=True)
class Deleted:
    chat: str
    message_id: str
    sent_at: float


@dataclass(slots=True)
class Replied:
    id: str
    time: float
    user: str | None


@dataclass(slots=True)
class Command:
    """Typed, or sent by a button."""

    chat: str
    id: str
    """The same on every delivery."""
    time: float
    user: str
    text: str
    """Without the slash, such as `summary 200`."""
    names: tuple[str, ...] = ()
    """What others may call the user: names and handles."""
    language: str | None = None
    """That of the user's app."""
    message_id: str | None = None
    thread: str | None = None
    forum: bool = False
    replied: Replied | None = None
    mentioned_user: str | None = None
    attachment: str | None = None
    """What `Platform.download` needs to fetch a file that came with it."""
    private: bool = False
    """Sent in a one-to-one chat with the bot."""
    pressed: str | None = None
    """The id of the post whose button sent it."""
    via: str | None = None
    """The platform's handle for answering this very command. It comes back in `Destination.via`."""
    admin: bool | None = None
    """Left unset by adapters unless the payload proves it; the inbox asks when it matters."""
    blind: bool | None = None


@dataclass(slots=True)
class Joined:
    """The bot was added to a chat, or its rights there changed."""

    chat: str
    time: float
    inviter: str | None = None
    language: str | None = None
    blind: bool = False
    title: str = ""


@dataclass(slots=True)
class Entered:
    """People became members."""

    chat: str
    users: tuple[str, ...]


@dataclass(slots=True)
class Removed:
    chat: str
    time: float


@dataclass(slots=True)
class Moved:
    """The chat goes on under another id."""

    chat: str
    to: str


Event = Said | Edited | Deleted | Command | Joined | Entered | Removed | Moved
