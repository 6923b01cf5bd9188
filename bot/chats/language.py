"""Which language the bot speaks in a chat."""

import re

from storage.chat import Chat

_HANGUL = re.compile("[ㄱ-ㅣ가-힣]")


def note_language(chat: Chat, text: str) -> None:
    """Korean chats are full of links, numbers and English words, so one Korean message in five is enough."""
    korean = _HANGUL.search(text) is not None
    if chat.korean is None:
        chat.korean = 0.6 if korean else 0.4
    else:
        chat.korean = round(0.8 * chat.korean + 0.2 if korean else 0.95 * chat.korean, 3)


def note_title(chat: Chat, title: str) -> None:
    """Many Koreans keep their app in English, and the notice comes before any message could tell."""
    if chat.korean is None and _HANGUL.search(title):
        note_language(chat, title)


def language_of(chat: Chat, app_language: str | None = None) -> str:
    """The chat's setting, else what its members write, else what the asker's app speaks."""
    if chat.preferences.language:
        return chat.preferences.language
    if chat.korean is not None:
        return "ko" if chat.korean >= 0.5 else "en"
    return language_of_app(app_language)


def language_of_app(app_language: str | None) -> str:
    return "ko" if (app_language or "ko").startswith("ko") else "en"
