"""The work behind the API and the page. It blocks, so it runs in a thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from bot.exports import Chat, choose_chat, read_uploads
from bot.exports.merging import in_order
from bot.periods import read_window, read_zone, select, split, unit_for
from bot.render.layout import lay_out
from bot.render.plain import to_plain
from bot.web.uploads import Options, Upload
from bot.web.view import chat_view, conversation_view, document_view, periods_view
from summarizer.digest import Digest
from summarizer.message import Message
from summarizer.pipeline import Summarizer
from summarizer.writer import Stop


@dataclass(frozen=True, slots=True)
class Answers:
    summarizer: Summarizer
    timezone: ZoneInfo

    def digest(self, upload: Upload, stop: Stop) -> dict[str, Any]:
        options, zone, chats = self._read(upload)
        messages = _selected(choose_chat(chats, options.chat), options, zone)
        return self._summarize(messages, options, stop).to_json()

    def page(self, upload: Upload, stop: Stop) -> dict[str, Any]:
        """Only the list of chats, while there are several and none is chosen."""
        options, zone, chats = self._read(upload)
        listing = {"chats": [chat_view(chat, zone) for chat in chats]}
        if len(chats) > 1 and options.chat is None:
            return listing
        chat = choose_chat(chats, options.chat)
        messages = _selected(chat, options, zone)
        digest = self._summarize(messages, options, stop)
        document = lay_out(digest, messages, options.language, zone, title=messages[0].chat or "")
        return listing | {
            "chat": chat.name,
            "periods": periods_view(in_order(chat.messages), options.language, zone),
            "sections": document_view(document, digest, messages),
            "messages": conversation_view(messages, digest, zone),
            "plain": to_plain(document),
            "generated": any(topic.generated for topic in digest.topics),
            "not_speech": chat.not_speech,
            "notes": [note.in_language(options.language) for note in chat.notes],
        }

    def _read(self, upload: Upload) -> tuple[Options, ZoneInfo, list[Chat]]:
        options = upload.options()
        zone = read_zone(options.timezone, self.timezone)
        return options, zone, read_uploads(upload.files, zone)

    def _summarize(self, messages: Sequence[Message], options: Options, stop: Stop) -> Digest:
        return self.summarizer.digest(messages, length=options.length, stop=stop)


def _selected(chat: Chat, options: Options, zone: ZoneInfo) -> list[Message]:
    messages = select(chat.messages, read_window(options.since, options.until, options.last, zone), zone)
    return split(messages, unit_for(messages), zone)[-1].messages if options.period == "latest" else messages
