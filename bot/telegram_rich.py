"""Telegram's formatted text as plain text. The Bot API and Telegram Desktop's export share this shape."""

from typing import Any

# Both name a block's parts alike, so block types that are added later are read too.
_PARTS = ("title", "summary", "text", "expression", "source", "block", "blocks", "items", "rows", "cells")
_AFTERWORDS = ("caption", "credit")
_LISTS_OF_BLOCKS = {"blocks", "items", "rows"}


def rich_message_text(rich_message: object) -> str:
    """A `rich_message` object's words: a line for each block, list item or table row."""
    return "\n".join(_lines(rich_message))


def inline_text(node: object) -> str:
    """A string, an entity, or a list of those. A link keeps its address: `label (address)`."""
    if isinstance(node, list):
        return "".join(map(inline_text, node))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    text = inline_text(
        node.get("text") or node.get("alternative_text") or node.get("expression") or node.get("source")
    )
    address = node.get("href") or node.get("url")
    return f"{text} ({address})" if address and address != text else text


def _lines(block: object) -> list[str]:
    if isinstance(block, list):
        return [line for child in block for line in _lines(child)]
    if not isinstance(block, dict):
        return []
    lines = [line for key in (*_PARTS, *_AFTERWORDS) if key in block for line in _part(key, block[key])]
    if lines and isinstance(marker := block.get("label") or block.get("num"), str):
        lines[0] = f"{marker} {lines[0]}"
    return lines


def _part(key: str, value: Any) -> list[str]:
    is_caption_block = key == "caption" and isinstance(value, dict) and "type" not in value
    if key in _LISTS_OF_BLOCKS or key == "block" or is_caption_block:
        return _lines(value)
    if key == "cells" and isinstance(value, list):
        # The Bot API gives a whole table here, and the export one row.
        rows = value if all(isinstance(row, list) for row in value) else [value]
        return [" | ".join(map(inline_text, row)) for row in rows]
    text = inline_text(value)
    return [text] if text.strip() else []
