"""One thing that somebody said."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

_CROWD = 4
# The longest chats that models are trained on.
_ONE_CONVERSATION = 30


@dataclass(frozen=True, slots=True)
class Message:
    id: str
    """Unique within its chat."""
    time: datetime | None
    """Always with an offset. None where the source holds no date."""
    speaker: str
    text: str
    reply_to: str | None = None
    thread: str | None = None
    """The id of the message that began its thread. That first message has it too, or has None."""
    chat: str | None = None
    speaker_id: str | None = None
    """The platform's id of the author, where it is known. Names are neither unique nor lasting."""

    def to_json(self) -> dict[str, Any]:
        """The message line, as documented."""
        return {
            "id": self.id,
            "time": self.time.isoformat() if self.time else None,
            "speaker": self.speaker,
            "text": self.text,
            "reply_to": self.reply_to,
            "thread": self.thread,
            "chat": self.chat,
        }


def is_crowd(messages: Sequence[Message], topics: int = 1) -> bool:
    """Many speakers, and more than one short conversation. There subjects cross, and models err more."""
    varied = topics > 1 or len(messages) > _ONE_CONVERSATION
    return varied and len({message.speaker for message in messages}) >= _CROWD
