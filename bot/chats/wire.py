"""Events as a buffer's entry: a line for each, with its kind and its JSON.

Entries outlive an upgrade, so a new field of an event needs a default.
"""

from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter

from bot.events import Event


@cache
def _adapters() -> dict[bytes, TypeAdapter[Any]]:
    return {kind.__name__.encode(): TypeAdapter(kind) for kind in get_args(Event)}


def to_line(event: Event) -> bytes:
    kind = type(event).__name__.encode()
    return b"%s %s" % (kind, _adapters()[kind].dump_json(event, warnings="error"))


def from_line(line: bytes) -> Event | None:
    kind, _, content = line.partition(b" ")
    try:
        event: Event = _adapters()[kind].validate_json(content)
    except (KeyError, ValueError):
        return None
    return event
