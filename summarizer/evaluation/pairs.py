"""Reads dialogues with their reference summaries: pair lines, AI Hub's JSON, or CSV."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from summarizer.decoding import composed, decode
from summarizer.errors import YoyakError
from summarizer.message import Message
from summarizer.tables import BadRow, find_header, rows_under

MAX_BYTES = 1024**3
"""After unpacking."""

_GZIP = b"\x1f\x8b"
_TURN = re.compile(r"([^:：]{1,60})[:：](?!//)(?!(?<=\d:)\d\d\b)(.*)")


@dataclass(frozen=True, slots=True)
class Pair:
    id: str
    messages: Sequence[Message]
    summaries: Sequence[str]
    topic: str | None = None


def read_pairs(path: Path, *, need_summaries: bool = True) -> list[Pair]:
    """The format is told from the content, so the file may have any name."""
    try:
        text = decode(_read_bytes(path))
        read = _read_json if text.lstrip().startswith(("{", "[")) else _read_csv
        pairs = []
        for place, pair in read(text):
            if not pair.messages:
                raise YoyakError(f"{place} has an empty dialogue; fill it in or remove it.")
            if need_summaries and not pair.summaries:
                raise YoyakError(f"{place} has no summary; add one or remove the dialogue.")
            pairs.append(pair)
        if not pairs:
            raise YoyakError("it holds no dialogues; give pair lines, AI Hub's JSON or a CSV file.")
    except YoyakError as error:
        raise YoyakError(f"{path}: {error}") from None
    return pairs


def parse_dialogue(dialogue: str) -> list[Message]:
    """`Name: text` lines. A line without a name continues the turn before it."""
    turns: list[tuple[str, list[str]]] = []
    for line in filter(None, map(str.strip, dialogue.splitlines())):
        if turn := _TURN.fullmatch(line):
            turns.append((turn[1], [turn[2]]))
        elif turns:
            turns[-1][1].append(line)
        else:
            raise YoyakError("the dialogue must be written as `Name: text` lines.")
    return _messages((speaker, "\n".join(lines)) for speaker, lines in turns)


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file).read(
                MAX_BYTES + 1
            )
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise YoyakError("the gzip file is damaged or cut short; copy it again.") from None
    except OSError as error:
        raise YoyakError(f"{error.strerror}; give the path of a readable file.") from None
    if len(data) > MAX_BYTES:
        raise YoyakError(f"it holds more than {MAX_BYTES // 1024**2} MiB; split it into smaller files.")
    return data


def _read_json(text: str) -> Iterator[tuple[str, Pair]]:
    for line, value in _json_values(text):
        records = value.get("data") if isinstance(value, dict) else value
        if isinstance(records, list):
            for number, record in enumerate(records, 1):
                place = f"dialogue {number}" if line == 1 else f"dialogue {number} from line {line}"
                yield _record(place, str(number), record)
        else:
            yield _record(f"line {line}", str(line), value)


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value with its first line. One reader serves JSON Lines and a whole, indented document."""
    decoder, visible = json.JSONDecoder(), re.compile(r"[^\s\ufeff]")
    line, counted, end = 1, 0, 0
    while found := visible.search(text, end):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        try:
            value, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            # A line that was cut short only fails at the start of the next one.
            indented = text[counted : error.pos].partition("\n")[0].strip() in ("{", "[")
            wrong = error.lineno if indented else line
            raise YoyakError(f"line {wrong} is not valid JSON ({error.msg}); correct or remove it.") from None
        except (RecursionError, ValueError):
            raise YoyakError(
                f"line {line} is nested too deeply or has an endless number; remove it."
            ) from None
        yield line, value


def _record(place: str, default_id: str, record: Any) -> tuple[str, Pair]:
    keys = record if isinstance(record, dict) else {}
    if "body" in keys and not isinstance(keys.get("dialogue"), str):
        read = _ai_hub_pair
        shape = "`body.dialogue`, a list with `participantID` and `utterance`, and a text in `body.summary`"
    elif "dialogue" in keys and "turns" not in keys:
        read, shape = _row_pair, "a text in `dialogue` and one in `summary`"
    else:
        read, shape = _line_pair, '{"id": "…", "turns": [{"speaker": "…", "text": "…"}], "summaries": ["…"]}'
    try:
        return place, read(record, default_id)
    except (KeyError, TypeError, AttributeError):
        raise YoyakError(f"{place} is not a pair; it needs {shape}.") from None
    except YoyakError as error:
        raise YoyakError(f"{place}: {error}") from None


def _row_pair(record: Any, default_id: str) -> Pair:
    """A CSV row, or the same as JSON, as SAMSum and DialogSum are published."""
    # DialogSum's test split has summary1 to summary3.
    summaries = [text for name, text in record.items() if re.fullmatch(r"summary\d*", name)]
    messages = parse_dialogue(record["dialogue"])
    return _pair(
        record.get("id") or record.get("fname"), default_id, messages, summaries, record.get("topic")
    )


def _line_pair(record: Any, default_id: str) -> Pair:
    messages = _messages((turn["speaker"], turn["text"]) for turn in record["turns"])
    summaries = record.get("summaries") or record.get("summary")
    return _pair(record.get("id"), default_id, messages, summaries, record.get("topic"))


def _ai_hub_pair(record: Any, default_id: str) -> Pair:
    """The summary set nests its turns under `body.dialogue`; in the SNS set, `body` is the turns."""
    body, about = record["body"], (record.get("header") or {}).get("dialogueInfo") or {}
    turns, summary = (body, None) if isinstance(body, list) else (body["dialogue"], body.get("summary"))
    messages = _messages((turn["participantID"], turn["utterance"]) for turn in turns)
    return _pair(about.get("dialogueID"), default_id, messages, summary, about.get("topic"))


def _read_csv(text: str) -> Iterator[tuple[str, Pair]]:
    if not text.strip():
        return
    lines = io.StringIO(text, newline=None)
    header = find_header(lines, ["dialogue"])
    if header is None:
        raise YoyakError(
            "it is neither pair lines, AI Hub's JSON nor CSV with a `dialogue` column; convert it to one."
        )
    lines.seek(0)
    try:
        for number, (line, row) in enumerate(rows_under(header, lines), 1):
            yield _record(f"line {line}", str(number), dict(zip(header.names, row, strict=True)))
    except BadRow as bad:
        raise YoyakError(
            f"line {bad.line} is not valid CSV ({bad}); put each text in double quotes."
        ) from None


def _pair(pair_id: Any, default_id: str, messages: list[Message], summaries: Any, topic: Any) -> Pair:
    listed = summaries if isinstance(summaries, list) else [summaries or ""]
    return Pair(
        id=default_id if pair_id is None else _clean(str(pair_id)),
        messages=messages,
        summaries=[summary for summary in map(_clean, listed) if summary],
        topic=_clean(topic) or None if isinstance(topic, str) else None,
    )


def _messages(turns: Iterable[tuple[Any, Any]]) -> list[Message]:
    spoken = [
        (_clean(str(speaker) if type(speaker) is int else speaker), _clean(text)) for speaker, text in turns
    ]
    return [
        Message(str(number), None, speaker, text) for number, (speaker, text) in enumerate(spoken, 1) if text
    ]


def _clean(text: str) -> str:
    # JSON escapes hide decomposed Hangul and halves of emoji from `decode`.
    return composed(text).encode(errors="ignore").decode().strip()
