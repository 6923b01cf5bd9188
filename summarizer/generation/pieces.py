"""Cuts a topic into pieces that fit a model's input, without losing a word."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from summarizer.errors import YoyakError
from summarizer.generation.engine import Ids
from summarizer.generation.formatter import Formatter
from summarizer.message import Message


@dataclass(frozen=True, slots=True)
class Piece:
    messages: Sequence[Message]
    ids: Ids
    """Empty when nothing of these messages is left for the model to read."""


def split(topic: Sequence[Message], formatter: Formatter) -> list[Piece]:
    """In order, and of about equal size: a last piece of two leftover lines would get a silly summary."""
    lines = formatter.lines(topic)
    ids = formatter.encode_lines(lines) if lines else []
    limit = formatter.profile.max_input_tokens
    if len(ids) <= limit:
        return [Piece(topic, ids)]
    frame = len(formatter.encode_lines([]))
    if len(topic) == 1:
        return list(_split_text(topic[0], formatter, math.ceil(len(ids) / limit)))
    sizes = [len(formatter.encode_text("".join(formatter.lines([message])))) + 1 for message in topic]
    # Sizes taken one by one are estimates, so each run is measured again.
    count = max(2, math.ceil((len(ids) - frame) / max(1, limit - frame) / 0.95))
    return [piece for run in _even_runs(topic, sizes, count) for piece in split(run, formatter)]


def _even_runs(topic: Sequence[Message], sizes: list[int], count: int) -> list[list[Message]]:
    """At least two runs: each message goes to the share in which its middle lies."""
    runs: list[list[Message]] = [[] for _ in range(count)]
    total = sum(sizes)
    for message, size, end in zip(topic, sizes, accumulate(sizes), strict=True):
        runs[int((end - size / 2) * count / total)].append(message)
    return [run for run in runs if run]


def _split_text(message: Message, formatter: Formatter, count: int) -> Iterator[Piece]:
    """One message that is too long by itself. Every piece still names the whole message as its source."""
    if len(message.text) < 2:
        raise YoyakError(
            "The model's input is too short for its prompt; raise max_input_tokens in its profile."
        )
    for part in _cut(message.text, count):
        for piece in split([replace(message, text=part)], formatter):
            yield Piece([message], piece.ids)


def _cut(text: str, count: int) -> Iterator[str]:
    """After a sentence where one ends nearby, else after a word."""
    start, step = 0, len(text) / count
    for index in range(1, count):
        aim = max(start + 1, round(index * step))
        earliest = aim - int(step / 4)
        ends = [
            max(text.rfind(mark, earliest, aim) for mark in marks)
            for marks in ((". ", "? ", "! ", "\n"), " ")
        ]
        end = next((at + 1 for at in ends if at >= start), aim)
        yield text[start:end]
        start = end
    yield text[start:]
