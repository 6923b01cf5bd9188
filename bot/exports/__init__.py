"""Reads exported and pasted chats. The content decides which reader is used, never the file's name."""

from bot.exports.chat import Chat, choose_chat
from bot.exports.problems import Problem
from bot.exports.reading import read_chats, read_upload, read_uploads

__all__ = ["Chat", "Problem", "choose_chat", "read_chats", "read_upload", "read_uploads"]
