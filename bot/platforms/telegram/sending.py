"""Sends a document to a group, or to one of its members in private."""

from dataclasses import replace

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, Forbidden

from bot.platforms.base import Audience, Destination, PrivateChatClosed
from bot.platforms.telegram.markup import to_html
from bot.render.document import Document

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


async def send(bot: Bot, chat_id: str, destination: Destination, document: Document) -> None:
    text, keyboard = to_html(document, chat_id), _keyboard(document)
    if destination.audience is not Audience.PRIVATE:
        await _put(bot, int(chat_id), destination, text, keyboard)
        return
    assert destination.asker is not None
    room = f"_{destination.thread}" if destination.thread else ""
    closed = PrivateChatClosed(f"https://t.me/{bot.username}?start=catchup_{chat_id}{room}")
    if destination.asker.startswith("-"):
        raise closed  # Someone writing as the group, or as a channel.
    try:
        await _put(
            bot, int(destination.asker), replace(destination, thread=None, reply_to=None), text, keyboard
        )
    except (Forbidden, BadRequest) as error:
        if isinstance(error, Forbidden) or "chat not found" in error.message.lower():
            raise closed from None
        raise


def number_of(id: str | None) -> int | None:
    return int(id) if id and id.isdigit() else None


def _keyboard(document: Document) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(b.label, url=b.url or None, callback_data=b.command or None) for b in row]
        for row in document.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None


async def _put(
    bot: Bot, to: int, destination: Destination, text: str, keyboard: InlineKeyboardMarkup | None
) -> None:
    if destination.replaces:
        try:
            await bot.edit_message_text(
                text,
                to,
                int(destination.replaces),
                parse_mode="HTML",
                reply_markup=keyboard,
                link_preview_options=_NO_PREVIEW,
            )
            return
        except BadRequest as error:
            if "not modified" in error.message:
                return
            # The post is gone or too old to edit, so a new one takes its place.
    reply_to = number_of(destination.reply_to)
    await bot.send_message(
        to,
        text,
        parse_mode="HTML",
        reply_markup=keyboard,
        link_preview_options=_NO_PREVIEW,
        message_thread_id=number_of(destination.thread),
        reply_parameters=ReplyParameters(reply_to, allow_sending_without_reply=True) if reply_to else None,
        # What nobody asked for should not make everybody's phone ring.
        disable_notification=destination.asker is None,
    )
