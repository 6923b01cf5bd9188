"""Checks what a model wrote against the chat, and cites the messages behind each sentence."""

from summarizer.grounding.checker import ground

__all__ = ["ground"]
