"""One chat within one writing transaction."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.chats.language import language_of
from bot.chats.rules import Rules
from bot.jobs.payloads import DESTINATION, DOCUMENT, REQUEST, Request
from bot.platforms.base import Destination
from bot.render.document import Document
from storage.chat import Chat
from storage.consents import Choice
from storage.jobs import HELD, Lane
from storage.store import Transaction


@dataclass(slots=True)
class Desk:
    """What is posted or asked for here becomes a job in the same transaction as the change that caused it."""

    store: Transaction
    chat: Chat
    rules: Rules
    now: float
    app_language: str | None = None

    @property
    def language(self) -> str:
        return language_of(self.chat, self.app_language)

    @property
    def timezone(self) -> ZoneInfo:
        return self.rules.timezone(self.chat)

    def choice_of(self, user: str | None) -> Choice | None:
        member = (self.chat.key, user or "")
        return self.store.consents.of([member]).get(member)

    def say(self, key: str, **values: object) -> str:
        return self.rules.say(self.language, key, **values)

    def say_retention(self) -> str:
        days = self.chat.preferences.retention_days
        return self.say("days", count=days) if days else self.say("forever")

    def post(
        self, document: Document, destination: Destination, key: str | None = None, delay: float = 0
    ) -> int:
        """Returns the job's id."""
        return self.store.jobs.add(
            self.chat.key,
            Lane.REQUEST,
            self.now,
            DESTINATION.dump_json(destination),
            document=DOCUMENT.dump_json(document),
            key=key,
            delay=delay,
        )

    def order(self, request: Request, destination: Destination, lane: Lane, key: str | None = None) -> None:
        self.store.jobs.add(
            self.chat.key,
            lane,
            self.now,
            DESTINATION.dump_json(destination),
            request=REQUEST.dump_json(request),
            key=key,
            delay=HELD if self.chat.notice_job else 0,
        )
