"""From `/summary` to its post, through the real `yoyak serve` and a fake Bot API on loopback.

python -m benchmarks.latency FILE... [--engine textrank] [--messages 1000]

The files' messages are strung together into one day.
"""

import argparse
import time
from itertools import cycle, islice
from pathlib import Path
from zoneinfo import ZoneInfo

from benchmarks.rig import rig
from bot.exports import read_chats
from summarizer.message import Message
from tests.support.fake_telegram import TOKEN, FakeTelegram
from tests.support.running import Process, wait_for
from tests.support.talk import covered
from tests.support.telegram_group import ADMIN, TelegramGroup

DAY = 23 * 3600
LONGEST_PAUSE = 1800


def talk(telegram: FakeTelegram, number: int, messages: list[Message]) -> TelegramGroup:
    group = TelegramGroup(telegram, id=-1004000000000 - number)
    group.send(ADMIN, "threshold off")
    pauses = [
        min(abs((later.time - earlier.time).total_seconds()), LONGEST_PAUSE)
        if later.time and earlier.time
        else 30
        for earlier, later in zip(messages, [*messages[1:], messages[-1]], strict=True)
    ]
    scale = min(1, DAY / (sum(pauses) or 1))
    ago = sum(pauses) * scale
    for message, pause in zip(messages, pauses, strict=True):
        group.say(message.speaker, message.text, ago=ago)
        ago -= pause * scale
    wait_for(lambda: not telegram.updates and len(group.posts) == 2)
    time.sleep(1.1)  # A chat takes one post a second.
    return group


def ask(group: TelegramGroup, label: str) -> float:
    before, began = len(group.posts), time.monotonic()
    group.send("Asker", "summary")
    post = wait_for(lambda: next(filter(covered, group.posts[before:]), None), patience=600)
    wording = "generated" if post.buttons else "quoted"
    print(f"{label}: {post.at - began:.2f} s for {covered(post):,} messages, {wording}", flush=True)
    return post.at - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--messages", type=int, default=1000)
    parser.add_argument("--quiet", type=float, default=60, help="seconds of silence before the last request")
    options = parser.parse_args()
    every = [
        m for file in options.files for chat in read_chats([file], ZoneInfo("UTC")) for m in chat.messages
    ]
    messages = list(islice(cycle(every), options.messages))

    telegram = FakeTelegram()
    with rig("alone") as place:
        bot = Process(place.folder, "serve").start(
            telegram_token=TOKEN, telegram_api_url=telegram.url, engine=options.engine, deadline=600
        )
        try:
            ask(talk(telegram, 0, every[-40:]), "The first request, on a small chat")
            time.sleep(15 if options.engine == "auto" else 0)  # For the model to load.
            cold = ask(talk(telegram, 1, messages), "Nothing prepared")
            group = talk(telegram, 2, messages)
            time.sleep(options.quiet)
            prepared = ask(group, f"After {options.quiet:.0f} quiet seconds")
            print(f"Ratio: {cold / prepared:.1f}x")
            status = Path(f"/proc/{bot.process.pid}/status")
            if status.exists():
                print(
                    *(line for line in status.read_text().splitlines() if line.startswith(("VmRSS", "VmHWM")))
                )
        finally:
            bot.kill()
            telegram.close()


if __name__ == "__main__":
    main()
