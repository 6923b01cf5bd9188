"""How much room a text takes on a screen."""

import re

_WIDE = re.compile(r"[\u1100-\u115f\u2e80-\ud7a3\uff00-\uff60\U0001f300-\U0001faff]")
_GAP = " … "


def width(text: str) -> int:
    """In Latin letters; a Korean, Japanese or Chinese character takes two."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def clip(text: str, room: int) -> str:
    """The middle is what gives way, since a Korean sentence is negated or affirmed at its end."""
    if width(text) <= room:
        return text
    keep = (room - len(_GAP)) * len(text) // width(text)
    head, tail = text[: keep * 3 // 5], text[len(text) - keep * 2 // 5 :]
    return f"{head.rpartition(' ')[0] or head}{_GAP}{tail.partition(' ')[2] or tail}"
