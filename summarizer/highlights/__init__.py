"""Decisions, tasks, unanswered questions and links, always in their authors' words."""

from summarizer.highlights.finder import find_highlights
from summarizer.highlights.mentions import waiting_for

__all__ = ["find_highlights", "waiting_for"]
