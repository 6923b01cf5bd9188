"""The work behind the API and the page. It blocks, so it runs in a thread."""

from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from bot.exports import Chat, choose_chat, read_uploads
from bot.exports.merging import in_order
from bot.periods import Window, browsing_periods, read_window, read_zone, select
from bot.render.layout import lay_out
from bot.render.plain import to_plain
from bot.web.uploads import Options, PageOptions, Upload
from bot.web.view import chat_view, conversation_view, document_view, periods_view
from summarizer.pipeline import Summarizer
from summarizer.writer import Stop


@dataclass(frozen=True, slots=True)
class Answers:
    summarizer: Summarizer
    timezone: ZoneInfo

    def digest(self, upload: Upload, stop: Stop) -> dict[str, Any]:
        options = upload.options(Options)
        zone, window, chats = self._read(upload, options)
        messages = select(choose_chat(chats, options.chat).messages, window, zone)
        return self.summarizer.digest(messages, length=options.length, stop=stop).to_json()

    def page(self, upload: Upload, stop: Stop) -> dict[str, Any]:
        """Only the list of chats, while there are several and none is chosen."""
        options = upload.options(PageOptions)
        zone, window, chats = self._read(upload, options)
        listing = {"chats": [chat_view(chat, zone) for chat in chats]}
        if len(chats) > 1 and options.chat is None:
            return listing
        chat = choose_chat(chats, options.chat)
        ordered = in_order(chat.messages)
        periods = browsing_periods(ordered, zone)
        messages = periods[-1].messages if options.latest else select(ordered, window, zone)
        digest = self.summarizer.digest(messages, length=options.length, stop=stop)
        document = lay_out(digest, messages, options.language, zone, title=messages[0].chat or "")
        return listing | {
            "chat": chat.name,
            "periods": periods_view(periods, options.language, zone),
            "sections": document_view(document, digest, messages),
            "messages": conversation_view(messages, digest, zone),
            "plain": to_plain(document),
            "generated": any(topic.generated for topic in digest.topics),
            "not_speech": chat.not_speech,
            "notes": [note.in_language(options.language) for note in chat.notes],
        }

    def _read(self, upload: Upload, options: Options) -> tuple[ZoneInfo, Window, list[Chat]]:
        zone = read_zone(options.timezone, self.timezone)
        window = read_window(options.since, options.until, options.last, zone)
        return zone, window, read_uploads(upload.files, zone)
