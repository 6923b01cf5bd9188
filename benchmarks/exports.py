"""Times the readers, `yoyak summarize` and the page on generated KakaoTalk exports.

    python benchmarks/exports.py read|peer|summarize|page

The messages are made by shuffling the words of the invented chat in examples/, so that no text repeats.
`peer` needs `pip install kakaotalk-msg-preprocessor`.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

EXAMPLE = Path(__file__).parents[1] / "examples" / "ko_uni_trip.jsonl"
YOYAK = str(Path(sys.executable).with_name("yoyak"))
READ_ONLY = (
    "import pathlib, sys, zoneinfo, bot.exports;"
    "bot.exports.read_chats([pathlib.Path(sys.argv[1])], zoneinfo.ZoneInfo('Asia/Seoul'))"
)


@dataclass(frozen=True)
class Shape:
    messages: int
    days: float
    layout: str = "windows"
    speakers: int = 12
    words: int = 6


READ = {
    "Windows, 100,000": Shape(100_000, 365),
    "Windows, 1,000,000": Shape(1_000_000, 3650),
    "Android, 1,000,000": Shape(1_000_000, 3650, "android"),
    "macOS CSV, 1,000,000": Shape(1_000_000, 3650, "csv"),
}
PEER = {"Windows, 200,000": Shape(200_000, 730), "Android, 200,000": Shape(200_000, 730, "android")}
SUMMARIZE = {
    "100 messages": Shape(100, 0.5),
    "1,000 messages in a day": Shape(1_000, 1),
    "10,000 in a week": Shape(10_000, 7),
    "10,000, one speaker": Shape(10_000, 7, speakers=1),
    "10,000, 800 speakers": Shape(10_000, 7, speakers=800),
    "10,000, no gaps": Shape(10_000, 0.01),
    "10,000, no times": Shape(10_000, 7, "text"),
    "500 of 4,000 characters": Shape(500, 7, words=1_000),
    "A year, 100,000": Shape(100_000, 365),
}


def lines(shape: Shape) -> Iterator[str]:
    chance = random.Random(1)
    texts = (json.loads(line)["text"] for line in EXAMPLE.read_text(encoding="utf-8").splitlines())
    words = [word for text in texts for word in text.split() if "://" not in word]
    moment, day = datetime(2016, 1, 1, 9, tzinfo=UTC), ""
    pause = shape.days * 86_400 / shape.messages
    if shape.layout != "text":
        yield (
            "Date,User,Message"
            if shape.layout == "csv"
            else "모임 님과 카카오톡 대화\n저장한 날짜 : 2027-01-01 09:00"
        )
    for _ in range(shape.messages):
        # People talk in bursts: one pause in twenty is long.
        moment += timedelta(seconds=chance.expovariate(1 / pause) * (18 if chance.random() < 0.05 else 0.1))
        name = f"회원{chance.randrange(shape.speakers)}"
        text = " ".join(chance.choices(words, k=chance.randint(shape.words // 2, shape.words * 3 // 2)))
        text += "\n" + chance.choice(words) if chance.random() < 0.05 else ""
        date = f"{moment.year}년 {moment.month}월 {moment.day}일"
        clock = f"{'오후' if moment.hour >= 12 else '오전'} {(moment.hour - 1) % 12 + 1}:{moment.minute:02}"
        if shape.layout == "windows":
            if day != date:
                yield f"--------------- {date} {'월화수목금토일'[moment.weekday()]}요일 ---------------"
            day = date
            yield f"[{name}] [{clock}] {text}"
        elif shape.layout == "android":
            yield f"{date} {clock}, {name} : {text}"
        elif shape.layout == "csv":
            yield f'{moment:%Y-%m-%d %H:%M:%S},"{name}","{text}"'
        else:
            yield f"{name}: {text}"


def written(shape: Shape, folder: Path) -> Path:
    path = folder / "chat.txt"
    with path.open("w", encoding="utf-8", newline="\r\n") as file:
        file.writelines(f"{line}\n" for line in lines(shape))
    return path


def measured(*command: str) -> str:
    """Wall-clock time, CPU time and peak resident memory of a fresh process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{wall:.1f} s ({cpu:.1f} s CPU), {usage.ru_maxrss / 1024:.0f} MB"


def read(folder: Path, shapes: dict[str, Shape]) -> None:
    print("| Messages | File | Read | `yoyak convert` |\n|---|---|---|---|")
    for name, shape in shapes.items():
        path = written(shape, folder)
        times = measured(sys.executable, "-c", READ_ONLY, str(path)), measured(YOYAK, "convert", str(path))
        print(f"| {name} | {path.stat().st_size / 2**20:.0f} MB | {times[0]} | {times[1]} |", flush=True)


def peer(folder: Path, shapes: dict[str, Shape]) -> None:
    """The two take turns, and each is given its best CPU time of five."""
    from bot.exports import read_chats

    other = import_module("kakaotalk_msg_preprocessor.kakaotalk_msg_preprocessor")
    print("| Messages | yoyak | kakaotalk-msg-preprocessor | Ratio |\n|---|---|---|---|")
    for name, shape in shapes.items():
        path = written(shape, folder)
        readers = (
            partial(read_chats, [path], ZoneInfo("Asia/Seoul")),
            partial(other.parse, other.check_export_file_type(path), path),
        )
        rounds = [[cpu_time_of(reader) for reader in readers] for _ in range(5)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        print(f"| {name} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f} |", flush=True)


def cpu_time_of(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def summarize(folder: Path, shapes: dict[str, Shape]) -> None:
    print("| Chat | `yoyak summarize` |\n|---|---|")
    for name, shape in shapes.items():
        print(f"| {name} | {measured(YOYAK, 'summarize', str(written(shape, folder)))} |", flush=True)


def page(folder: Path, shapes: dict[str, Shape]) -> None:
    from playwright.sync_api import sync_playwright

    print("| Chat | Digest shown | Citation followed | Slowest other request |\n|---|---|---|---|")
    with served() as (address, server_cpu), sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, shape in shapes.items():
            path = written(shape, folder)
            tab.goto(address)
            tab.wait_for_selector("#start:not([hidden])")
            with other_requests(address) as waits:
                start, cpu = time.perf_counter(), server_cpu()
                tab.set_input_files("#files", path)
                tab.wait_for_function("() => document.querySelector('.point') !== null", timeout=120_000)
                shown = f"{time.perf_counter() - start:.1f} s ({server_cpu() - cpu:.1f} s CPU)"
            followed = tab.evaluate(
                "() => { const start = performance.now();"
                "[...document.querySelectorAll('.point')].at(-1).click(); return performance.now() - start; }"
            )
            print(f"| {name} | {shown} | {followed:.0f} ms | {max(waits) * 1000:.0f} ms |", flush=True)


@contextmanager
def served() -> Iterator[tuple[str, Callable[[], float]]]:
    """The page's address, and a clock of the server's CPU time (on Linux)."""

    def cpu_seconds() -> float:
        user, system = Path(f"/proc/{server.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    with subprocess.Popen([YOYAK, "serve"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            words = (word for line in server.stdout for word in line.split())
            yield next(word for word in words if word.startswith("http://")), cpu_seconds
        finally:
            server.terminate()


@contextmanager
def other_requests(address: str) -> Iterator[list[float]]:
    """How long the event loop, which the bots share, keeps a small request waiting meanwhile."""
    waits: list[float] = []
    done = threading.Event()

    def ask() -> None:
        while not waits or not done.wait(0.05):
            start = time.perf_counter()
            urllib.request.urlopen(f"{address}/page/limits").read()
            waits.append(time.perf_counter() - start)

    thread = threading.Thread(target=ask)
    thread.start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def main() -> None:
    parts = {
        "read": (read, READ),
        "peer": (peer, PEER),
        "summarize": (summarize, SUMMARIZE),
        "page": (page, SUMMARIZE),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows whose name matches")
    arguments = parser.parse_args()
    part, shapes = parts[arguments.part]
    with TemporaryDirectory() as folder:
        # Away from the operator's settings and .env, so that no bot starts and no real store is opened.
        os.chdir(folder)
        for name in [name for name in os.environ if name.startswith("YOYAK_")]:
            del os.environ[name]
        os.environ.update(
            YOYAK_DATA_DIR=folder,
            YOYAK_SECRET_KEY="only for this benchmark",
            YOYAK_ENGINE="textrank",
            YOYAK_HTTP_PORT="0",
            YOYAK_TELEGRAM_API_URL="http://127.0.0.1:9",
            YOYAK_SLACK_API_URL="http://127.0.0.1:9/api/",
        )
        part(Path(folder), {name: shape for name, shape in shapes.items() if re.search(arguments.only, name)})


if __name__ == "__main__":
    main()
