"""What the bot needs of a chat platform."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from aiohttp.web import RouteDef

from bot.events import Event, Moved, Removed
from bot.platforms.pacing import Pace, Pacer
from bot.render.document import Document

Accept = Callable[[Sequence[Event]], Awaitable[None]]
"""Returns once the events are durable, waiting out any outage. Only then may they be acknowledged."""


class Audience(StrEnum):
    EVERYONE = "everyone"
    ASKER = "asker"
    """It concerns only the asker, but others may see it where the platform cannot hide it."""
    PRIVATE = "private"
    """Nobody but the asker may see it."""


@dataclass(frozen=True, slots=True)
class Destination:
    """Where, within or about a chat, a post goes."""

    audience: Audience = Audience.EVERYONE
    thread: str | None = None
    asker: str | None = None
    reply_to: str | None = None
    replaces: str | None = None
    """The id of the bot's own post, which this one overwrites."""
    via: str | None = None


class TryLater(Exception):
    """An outage, or a flood limit with its wait. The text is shown to admins, so it holds no secret."""

    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class Undeliverable(Exception):
    """Trying again will not help. The text is shown to admins, so it holds no secret."""


class ChatChanged(Exception):
    """A failed call revealed that the chat has moved, or that the bot is no longer in it."""

    def __init__(self, event: Moved | Removed) -> None:
        super().__init__()
        self.event = event


class PrivateChatClosed(Exception):
    """The user must open the private chat first, by this link, which then repeats their request."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url = url


class Platform(ABC):
    """Its calls time out by themselves, and fail only with the exceptions above."""

    name: str
    pace = Pace()
    holds_backlog_for: float | None = None
    """After an absence longer than this, the messages in between are gone for good."""
    listens_alone = False
    """Only one process may listen at a time, and no other can post. Listening may stop and begin again."""

    @cached_property
    def pacer(self) -> Pacer:
        return Pacer(self.pace)

    async def post_in_turn(self, chat: str, destination: Destination, document: Document) -> None:
        """The way in which everything is posted, so that all of it together keeps within the limits."""
        async with self.pacer.turn(chat):
            try:
                await self.post(chat, destination, document)
            except TryLater as error:
                self.pacer.hold(chat, error.wait or 0)
                raise

    @property
    @abstractmethod
    def caught_up(self) -> bool:
        """True while no backlog waits at the platform. Timed posts wait for it, so that they miss nothing."""

    @abstractmethod
    async def listen(self, accept: Accept) -> None:
        """Runs until cancelled. A fault that the operator must fix raises `YoyakError`."""

    @abstractmethod
    async def post(self, chat: str, destination: Destination, document: Document) -> None: ...

    @abstractmethod
    async def show_working(self, chat: str, destination: Destination, text: str) -> None:
        """Shows that a summary is on its way, in words if the platform has no sign for it."""

    @abstractmethod
    async def answer_press(self, chat: str, destination: Destination, text: str) -> None:
        """Called once for each pressed button. The text, which may be empty, is for the presser alone."""

    @abstractmethod
    async def is_admin(self, chat: str, user: str) -> bool: ...

    @abstractmethod
    async def is_member(self, chat: str, user: str) -> bool: ...

    async def close(self) -> None:  # noqa: B027
        """Called last, once the posts in flight have gone out."""

    def routes(self, accept: Accept) -> Sequence[RouteDef]:
        """What the platform calls on the webhook listener, if it pushes its events."""
        return ()

    async def download(self, attachment: str) -> bytes:
        raise Undeliverable("This platform hands over no files.")
