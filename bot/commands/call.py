"""One command being carried out."""

from dataclasses import dataclass, field
from typing import Literal

from bot.chats.desk import Desk
from bot.events import Command
from bot.platforms.base import Audience, Destination
from bot.render.document import Document, text_document

MOST_WAITING_POSTS = 20
"""Past this, replies are left unsaid: at a platform's pace they would bury the summaries."""


class Refusal(Exception):
    """Ends a command with one of the bot's sentences, by its key, and no change."""


@dataclass(frozen=True, slots=True)
class Effect:
    """Something to do at once after the commit, which is not worth repeating after a crash."""

    kind: Literal["working", "pressed", "file"]
    chat: str
    destination: Destination
    text: str = ""
    command: Command | None = None


@dataclass(slots=True)
class Call:
    desk: Desk
    command: Command
    words: list[str]
    """Those after the command's name."""
    effects: list[Effect] = field(default_factory=list)
    told_presser: str = ""
    counted: bool = False
    """Towards the rate limit. One catch-up in private asks for a summary of each group, and counts once."""

    def destination(self, audience: Audience, overwrite: bool = False) -> Destination:
        command = self.command
        replaces = command.pressed if overwrite else None
        return Destination(audience, command.thread, command.user, command.message_id, replaces, command.via)

    def tell(self, text: str) -> None:
        """Says something that concerns only the asker."""
        if self.command.pressed:
            self.told_presser = text
        else:
            self.show(text_document(text))

    def show(self, document: Document, audience: Audience = Audience.ASKER) -> None:
        """Answers a typed command with a new post, and a button by overwriting its post."""
        if self.desk.store.jobs.waiting(self.desk.chat.key) < MOST_WAITING_POSTS:
            self.desk.post(document, self.destination(audience, overwrite=True))

    def require_admin(self) -> None:
        if self.command.admin or self.command.user == self.desk.chat.inviter:
            return
        raise Refusal("admin_unknown" if self.command.admin is None else "admins_only")
