"""Everything that writing one summary needs, read in one transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.chats.language import language_of
from bot.chats.rules import Rules
from bot.jobs.forwards import Forwards
from bot.jobs.gaps import gaps_within
from bot.jobs.payloads import REQUEST, Request
from bot.jobs.window import Window, read_window
from bot.locales import LANGUAGES
from storage.chat import Chat
from storage.jobs import Job, Stage
from storage.messages import Selection, sent_at
from storage.store import Transaction
from summarizer.text.language import detect_language

OWN_MESSAGES = 500


@dataclass(frozen=True, slots=True)
class Assignment:
    job: Job
    chat: Chat
    rules: Rules
    request: Request
    window: Window
    language: str
    """That of the bot's own words around the summary."""
    forwards: Forwards
    gaps: Sequence[tuple[float, float]]
    own_ids: frozenset[str]
    """The member's earlier messages, for a catch-up."""

    @property
    def timezone(self) -> ZoneInfo:
        return self.rules.timezone(self.chat)

    def say(self, key: str, **values: object) -> str:
        return self.rules.say(self.language, key, **values)


def read_assignment(
    store: Transaction, job_id: int, rules: Mapping[str, Rules], now: float
) -> Assignment | None:
    """None once the job no longer waits to be written."""
    job = store.jobs.find(job_id)
    chat = job and store.chats.find(job.chat)
    if not (job and chat and job.request and job.stage is Stage.WRITE) or chat.notice_job:
        return None
    request = REQUEST.validate_json(job.request)
    window = read_window(store, chat, request, now, rules[chat.platform].needs_agreement(chat))

    language = chat.preferences.language or detect_language(message.text for message in window.messages)
    if language not in LANGUAGES:
        language = language_of(chat, request.app_language)
    starts = [request.selection.since or request.asked_at, *map(sent_at, window.messages[:1])]
    since = max(min(starts), chat.active_since or 0, chat.kept_since(now) or 0)
    gaps = gaps_within(store, chat.platform, since, request.selection.until or request.asked_at)
    own = (
        store.messages.read(chat.key, Selection(user=request.member, last=OWN_MESSAGES))
        if request.member
        else []
    )
    own_ids = frozenset(message.id for message in own)
    forwards = Forwards((*window.before, *window.messages), language)
    return Assignment(job, chat, rules[chat.platform], request, window, language, forwards, gaps, own_ids)
