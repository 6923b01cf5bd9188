"""Summarises an export that someone sent to the bot in private. Neither it nor its summary is stored."""

import asyncio
import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.chats.language import language_of_app
from bot.chats.rules import Rules
from bot.commands.call import Effect
from bot.exports import Problem, choose_chat, read_upload
from bot.jobs.window import MOST_MESSAGES
from bot.locales import LANGUAGES, say
from bot.platforms.base import Platform, TryLater, Undeliverable
from bot.render.document import Document, Line, Section, Span, text_document, text_section
from bot.render.layout import LONGEST_TITLE, lay_out, one_line
from summarizer.pipeline import Summarizer

log = logging.getLogger(__name__)

MOST_LISTED_CHATS = 30
TRIES, RETRY_SECONDS = 12, 5


@dataclass(frozen=True, slots=True)
class FileDesk:
    summarizer: Summarizer
    rules: Mapping[str, Rules]
    deadline: float
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def summarize(self, platform: Platform, effect: Effect) -> None:
        command = effect.command
        assert command is not None and command.attachment is not None
        language = language_of_app(command.language)
        caption = command.text.partition(" ")[2].strip()
        try:
            async with self._one_at_a_time:
                data = await platform.download(command.attachment)
                rules = self.rules[platform.name]
                document = await asyncio.to_thread(self._digest, rules, data, caption, language)
        except (TryLater, Undeliverable) as error:
            key = "file_too_large" if "too big" in str(error) else "file_failed"
            document = text_document(say(language, key))
        except Exception:
            log.exception("Could not summarise a file.")
            document = text_document(say(language, "summary_failed"))
        await _answer(platform, effect, document)

    def _digest(self, rules: Rules, data: bytes, caption: str, language: str) -> Document:
        try:
            chats = read_upload("file", data, rules.default_timezone)
        except Problem as problem:
            return Document((_plain("text", [problem.in_language(language)]),))
        try:
            chat = choose_chat(chats, caption if len(chats) > 1 and caption else None)
        except Problem:
            names = [one_line(chat.name, LONGEST_TITLE) for chat in chats[:MOST_LISTED_CHATS]]
            return Document((text_section(say(language, "file_choose_chat")), _plain("text", names)))
        messages, deadline = chat.messages[-MOST_MESSAGES:], time.monotonic() + self.deadline
        digest = self.summarizer.digest(messages, stop=lambda: time.monotonic() > deadline)
        language = digest.language if digest.language in LANGUAGES else language
        document = lay_out(digest, messages, language, rules.default_timezone)
        notes = [note.in_language(language) for note in chat.notes]
        if len(chat.messages) > MOST_MESSAGES:
            notes.append(say(language, "note_capped", count=MOST_MESSAGES))
        return replace(document, sections=(*document.sections, *(_plain("note", [note]) for note in notes)))


async def _answer(platform: Platform, effect: Effect, document: Document) -> None:
    """It is not stored, so it cannot wait in line as other posts do."""
    for _ in range(TRIES):
        try:
            await platform.post_in_turn(effect.chat, effect.destination, document)
        except TryLater as error:
            await asyncio.sleep(error.wait or RETRY_SECONDS)
        else:
            return
    log.error("Gave up on the answer to a file.")


def _plain(kind: Literal["text", "note"], lines: list[str]) -> Section:
    """Not the bot's own wording, since it can hold words from the file."""
    return Section(kind, tuple(Line((Span(line),)) for line in lines))
