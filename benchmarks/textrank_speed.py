"""Speed and memory of digests made without a model.

    python benchmarks/textrank_speed.py DATA summa|scaling|shapes|start

DATA holds irc/ and dialogsum_ko/. The long chats are their lines, shuffled by conversation, with fresh
numbers in them so that no remembered analysis is used twice.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from summarizer.message import Message
from summarizer.options import Engine
from summarizer.pipeline import Summarizer

LANGUAGES = ("en", "ko")
SHAPES: dict[str, Callable[[list[Message]], list[Message]]] = {
    "as it is": lambda chat: chat,
    "one speaker": lambda chat: [replace(m, speaker="me") for m in chat],
    "800 speakers": lambda chat: [replace(m, speaker=f"user{at * 7 % 800}") for at, m in enumerate(chat)],
    "no times": lambda chat: [replace(m, time=None) for m in chat],
    "no gaps": lambda chat: [replace(m, time=chat[0].time) for m in chat],
    "one thread": lambda chat: [replace(m, thread=chat[0].id) for m in chat],
    "4,000 characters": lambda chat: [
        replace(chat[at], text=" ".join(m.text for m in chat[at : at + 150])[:4000])
        for at in range(0, len(chat), 100)
    ],
}


def conversations(data: Path, language: str) -> list[list[tuple[str, str]]]:
    def rows(path: Path) -> list[dict[str, Any]]:
        return [json.loads(line) for line in path.read_text("utf-8").splitlines()]

    if language == "en":
        return [
            [(row["speaker"], row["text"]) for row in rows(path)] for path in sorted(data.glob("irc/*.jsonl"))
        ]
    pairs = rows(data / "dialogsum_ko/dev.jsonl")
    return [[(turn["speaker"], turn["text"]) for turn in pair["turns"]] for pair in pairs]


def long_chat(data: Path, language: str, count: int) -> list[Message]:
    pool, chance = conversations(data, language), random.Random(0)
    chat: list[Message] = []
    now = datetime(2026, 1, 1, tzinfo=UTC)
    for round_number in range(count):
        for conversation in chance.sample(pool, len(pool)):
            now += timedelta(minutes=chance.uniform(1, 60))
            for speaker, text in conversation:
                if len(chat) == count:
                    return chat
                now += timedelta(seconds=chance.uniform(2, 30))
                chat.append(Message(str(len(chat)), now, speaker, f"{text} {round_number or ''}".rstrip()))
    return chat


def measure(data: Path, language: str, count: int, shape: str) -> tuple[float, float]:
    chat = SHAPES[shape](long_chat(data, language, count))
    Summarizer(Engine.TEXTRANK).digest([Message("0", None, "me", "사전을 미리 연다")])
    started = time.process_time()
    Summarizer(Engine.TEXTRANK).digest(chat)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return time.process_time() - started, megabytes


def in_fresh_process(data: Path, language: str, count: int, shape: str = "as it is") -> tuple[float, float]:
    """Processor seconds and peak resident megabytes, with nothing remembered from an earlier run."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, data, language, count, shape).result()


def against_summa(data: Path) -> None:
    from summa.summarizer import summarize

    for language in LANGUAGES:
        ours = median(in_fresh_process(data, language, 1000)[0] for _ in range(3))
        text = "\n".join(f"{message.speaker}: {message.text}" for message in long_chat(data, language, 1000))
        started = time.process_time()
        summarize(text)
        theirs = time.process_time() - started
        print(f"{language} 1,000 messages: {ours:.3f} s, summa {theirs:.1f} s, {theirs / ours:.0f}x")


def scaling(data: Path) -> None:
    for language in LANGUAGES:
        (small, small_memory), (large, large_memory) = (
            in_fresh_process(data, language, count) for count in (10_000, 100_000)
        )
        print(
            f"{language} 10,000: {small:.2f} s, {small_memory:.0f} MB; 100,000: {large:.1f} s, "
            f"{large_memory:.0f} MB; {large / small:.1f}x the time, "
            f"{large_memory / small_memory:.1f}x the memory"
        )


def shapes(data: Path) -> None:
    for shape in SHAPES:
        results = (in_fresh_process(data, language, 10_000, shape) for language in LANGUAGES)
        print(f"{shape:<18}", *(f"{seconds:5.2f} s {megabytes:4.0f} MB " for seconds, megabytes in results))


def cold_start(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for language in LANGUAGES:
            path = Path(folder, f"{language}.jsonl")
            path.write_text("\n".join(json.dumps(m.to_json()) for m in long_chat(data, language, 100)))
            command = [
                str(Path(sys.executable).with_name("yoyak")),
                "summarize",
                str(path),
                "--engine",
                "textrank",
            ]
            wall, processor = map(min, zip(*(_timed(command) for _ in range(5)), strict=True))
            megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
            print(
                f"{language} 100 messages: {wall:.2f} s, {processor:.2f} s of processor, {megabytes:.0f} MB"
            )


def _timed(command: list[str]) -> tuple[float, float]:
    started, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started, sum(os.times()[2:4]) - used


def main() -> None:
    parts = {"summa": against_summa, "scaling": scaling, "shapes": shapes, "start": cold_start}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.data)


if __name__ == "__main__":
    main()
