"""Times the real `yoyak serve` against the tests' fake Slack on loopback: `python -m benchmarks.slack`."""

import os
import re
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.fake_slack import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET, FakeSlack
from tests.support.running import Process, wait_for
from tests.support.slack_group import SlackGroup
from tests.support.talk import LINES, covered

CHANNELS, SPEAKERS, EVENTS, HISTORY = 10, 800, 5000, 10_000


def start(slack: FakeSlack, folder: Path, transport: str) -> Process:
    os.environ["XDG_CONFIG_HOME"] = str(folder / "config")
    way = (
        {"slack_app_token": APP_TOKEN} if transport == "socket" else {"slack_signing_secret": SIGNING_SECRET}
    )
    process = Process(folder, "serve").start(
        data_dir=folder / "data",
        engine="textrank",
        http_port=0,
        webhook_port=0,
        slack_bot_token=BOT_TOKEN,
        slack_api_url=slack.api_url,
        **way,
    )
    wait_for(lambda: slack.calls["users.conversations"])
    if found := re.search(r"platforms at (http://[\d.]+:\d+)", process.output):
        slack.request_url = f"{found[1]}/slack/events"
    return process


def time_summary(channel: SlackGroup, words: str) -> float:
    time.sleep(0.2)  # So that the pace of posting is not what is measured.
    before, began = len(channel.posts), time.monotonic()
    channel.send("Mina", f"summary {words}")
    return wait_for(lambda: [post for post in channel.posts[before:] if covered(post)])[0].at - began


def cpu_seconds(process: Process) -> float:
    """Unlike the clock, this is little changed by other work on the machine. Linux only."""
    user, system = Path(f"/proc/{process.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(slack: FakeSlack, process: Process) -> dict[str, float]:
    channels = [SlackGroup(slack, id=f"C{number}") for number in range(CHANNELS)]
    for channel in channels:
        channel.add_bot()
    wait_for(lambda: all(channel.posts for channel in channels) and not slack.unacknowledged)

    began, spent = time.monotonic(), cpu_seconds(process)
    for number in range(EVENTS):
        channels[number % CHANNELS].say(f"Member {number % SPEAKERS}", f"{LINES[number % 5]} {number}")
    wait_for(lambda: not slack.unacknowledged)
    figures = {"events stored and acknowledged a second": EVENTS / (time.monotonic() - began)}
    figures["the same, for each second of the bot's CPU"] = EVENTS / (cpu_seconds(process) - spent)

    wait_for(lambda: all(covered(channel.posts[-1]) for channel in channels))
    time.sleep(1)  # Slack allows a channel one post a second, and each has just had its threshold post.
    times = [time_summary(channel, "200") for channel in channels[:9]]
    figures["ms from /summary 200 to its post, median of 9"] = 1000 * statistics.median(times)

    old = SlackGroup(slack, id="C0OLD")
    for number in range(HISTORY):
        old.write(f"Member {number % SPEAKERS}", LINES[number % 5], ago=number)
    began = time.monotonic()
    old.add_bot()
    wait_for(
        lambda: sum(c["channel"] == old.id for c in slack.calls["conversations.history"]) > HISTORY // 999
    )
    figures["messages backfilled a second"] = HISTORY / (time.monotonic() - began)
    figures["users.info calls"] = len(slack.calls["users.info"])
    return figures


def main() -> None:
    for transport in ("socket", "http"):
        slack = FakeSlack()
        slack.page_size, slack.in_flight = 999, 50
        with tempfile.TemporaryDirectory() as folder:
            process = start(slack, Path(folder), transport)
            try:
                for name, figure in measure(slack, process).items():
                    print(f"{transport:6} {figure:8,.0f}  {name}", flush=True)
            finally:
                process.kill()
                slack.close()


if __name__ == "__main__":
    main()
