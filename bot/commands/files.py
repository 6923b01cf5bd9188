"""Summarises an export that someone sent to the bot in private. Neither it nor its summary is stored."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.chats.language import language_of_app
from bot.chats.rules import Rules
from bot.commands.call import Effect
from bot.exports import choose_chat, read_upload
from bot.jobs.window import MOST_MESSAGES
from bot.locales import LANGUAGES, say
from bot.platforms.base import Platform, Undeliverable
from bot.render.document import Document, Line, Section, Span, text_document, text_section
from bot.render.layout import LONGEST_TITLE, lay_out, one_line
from summarizer.errors import YoyakError
from summarizer.pipeline import Summarizer

MOST_LISTED_CHATS = 30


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
        async with self._one_at_a_time:
            try:
                data = await platform.download(command.attachment)
            except Undeliverable:
                document = text_document(say(language, "file_too_large"))
            else:
                caption = command.text.partition(" ")[2].strip()
                document = await asyncio.to_thread(
                    self._digest, self.rules[platform.name], data, caption, language
                )
        await platform.post(effect.chat, effect.destination, document)

    def _digest(self, rules: Rules, data: bytes, caption: str, language: str) -> Document:
        try:
            chats = read_upload("file", data, rules.default_timezone)
        except YoyakError as error:
            return Document((Section("text", (Line((Span(str(error)),)),)),))
        try:
            chat = choose_chat(chats, caption if len(chats) > 1 and caption else None)
        except YoyakError:
            names = tuple(Line((Span(one_line(c.name, LONGEST_TITLE)),)) for c in chats[:MOST_LISTED_CHATS])
            return Document((text_section(say(language, "file_choose_chat")), Section("text", names)))
        messages, deadline = chat.messages[-MOST_MESSAGES:], time.monotonic() + self.deadline
        digest = self.summarizer.digest(messages, stop=lambda: time.monotonic() > deadline)
        language = digest.language if digest.language in LANGUAGES else language
        return lay_out(digest, messages, language, rules.default_timezone)
