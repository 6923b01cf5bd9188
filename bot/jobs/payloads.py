"""What a job's row holds. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from bot.platforms.base import Destination
from bot.render.document import Document
from storage.messages import Selection
from summarizer.options import Length


@dataclass(frozen=True, slots=True)
class Request:
    """A summary to write."""

    occasion: Literal["asked", "catchup", "threshold", "daily", "weekly", "ahead"]
    selection: Selection
    asked_at: float
    length: Length
    at_least: int = 0
    """The selection reaches further back until it holds this many messages."""
    from_id: str | None = None
    """Cuts off what was sent earlier within the same second as this message."""
    quotations_only: bool = False
    member: str | None = None
    """Whom a catch-up is for."""
    member_names: tuple[str, ...] = ()
    app_language: str | None = None


REQUEST = TypeAdapter(Request)
DESTINATION = TypeAdapter(Destination)
DOCUMENT = TypeAdapter(Document)
