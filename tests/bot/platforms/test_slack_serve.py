"""The real `yoyak serve`, and what is checked when it starts."""

import json
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from bot.platforms.slack import check
from bot.platforms.slack.installation import SCOPES
from bot.settings import load_settings
from tests.support.fake_slack import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET, http_body, signed
from tests.support.running import history, wait_for
from tests.support.slack_group import SlackGroup
from tests.support.slack_workspace import Refused
from tests.support.talk import chatter, digests
from tests.support.telegram_group import TelegramGroup

HTTP = {"slack_app_token": "", "slack_signing_secret": SIGNING_SECRET, "webhook_port": 0}


def start(serve, slack, transport):
    if transport == "socket":
        return serve()
    process = serve(**HTTP)
    address = wait_for(lambda: re.search(r"platforms at (http://[\d.]+:\d+)", process.output))[1]
    slack.request_url = f"{address}/slack/events"
    return process


@pytest.mark.parametrize("transport", ["socket", "http"])
def test_one_process_serves_both_platforms_and_loses_nothing_to_kill_9(serve, slack, telegram, transport):
    channel, group = SlackGroup(slack), TelegramGroup(telegram)
    slack.down["conversations.history"] = Refused("not_allowed")  # Backfill would hide a loss.
    process = start(serve, slack, transport)
    channel.add_bot(), group.add_bot()
    chatter(channel, 6), chatter(group, 4)
    channel.send("Mina", "summary"), group.send("Mina", "summary")
    wait_for(lambda: (digests(channel), digests(group)) == ([6], [4]))

    slack.in_flight = 50
    slack.on_acknowledged = lambda: len(slack.acknowledged) == 300 and process.kill()
    sent = [channel.say("Joon", f"secret words {number}") for number in range(1200)]
    process.wait()
    assert slack.unacknowledged
    process = start(serve, slack, transport)
    wait_for(lambda: not slack.unacknowledged)
    assert process.terminate() == 0
    assert [line["id"] for line in history(channel.id)][6:] == sent
    assert not re.search(f"secret words|{BOT_TOKEN}|{APP_TOKEN}|Traceback|Unclosed", process.output)


def test_nothing_is_acknowledged_before_it_is_stored(slack_group, slack, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data/yoyak.db", timeout=60)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        slack_group.say("Mina", "waits for the store")
        wait_for(lambda: slack_group.bot.service.inbox.lag > 0.3)
        assert slack.unacknowledged
    wait_for(lambda: not slack.unacknowledged)


def test_http_takes_only_fresh_signed_requests(serve, slack):
    channel = SlackGroup(slack)
    process = start(serve, slack, "http")
    channel.add_bot()

    def send(body, headers):
        return httpx.post(slack.request_url, content=body, headers=headers, timeout=60, trust_env=False)

    def event(text):
        return http_body(
            {"event": {"channel": channel.id, **channel.channel.messages.pop(channel.write("Mina", text))}}
        )

    forged, retried = event("forged"), event("retried")
    for headers in (
        {},
        signed(forged, secret="another"),
        signed(forged, at=time.time() - 600),
        signed(retried),
        signed(forged) | {"X-Slack-Request-Timestamp": "soon"},
    ):
        assert send(forged, headers).status_code == 401
    assert send("{broken", signed("{broken")).status_code == 400
    challenge = json.dumps({"type": "url_verification", "challenge": "abc"})
    assert send(challenge, signed(challenge)).json() == {"challenge": "abc"}
    for body in (retried, retried, http_body({"event": {"type": "something_new"}}), "ssl_check=1"):
        assert send(body, signed(body) | {"X-Slack-Retry-Num": "1"}).status_code == 200
    elsewhere = http_body(SlackGroup(slack, id="C0ELSE").slash("Mina", ""))
    # On a busy machine the look-up can be too slow, and the answer says to try again.
    wait_for(lambda: "/invite" in send(elsewhere, signed(elsewhere)).json()["text"])
    assert [line["text"] for line in history(channel.id)] == ["retried"]
    assert "YOYAK_SLACK_SIGNING_SECRET" in process.output and "forged" not in process.output


@pytest.mark.parametrize("setting", ["slack_bot_token", "slack_app_token"])
def test_a_wrong_token_ends_the_start_with_its_name(serve, slack, setting):
    process = serve(**{setting: "wrong-token"})
    assert process.wait() != 0
    assert f"YOYAK_{setting.upper()}" in process.output
    assert not re.search("Traceback|wrong-token", process.output)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"BOT_TOKEN": APP_TOKEN}, "holds no bot token"),
        ({"BOT_TOKEN": ""}, "holds no bot token"),
        ({"BOT_TOKEN": "xoxb-토큰"}, "holds no bot token"),
        ({"BOT_TOKEN": "xoxb-wrong"}, "rejected YOYAK_SLACK_BOT_TOKEN"),
        ({"APP_TOKEN": BOT_TOKEN}, "holds no app token"),
        ({"APP_TOKEN": "xapp-wrong"}, "rejected YOYAK_SLACK_APP_TOKEN"),
        ({"APP_TOKEN": ""}, "YOYAK_SLACK_SIGNING_SECRET"),
        ({"API_URL": "127.0.0.1/api"}, "YOYAK_SLACK_API_URL"),
    ],
)
async def test_the_check_names_each_wrong_setting(slack, monkeypatch, settings, named):
    for name, value in settings.items():
        monkeypatch.setenv(f"YOYAK_SLACK_{name}", value)
    [problem] = await check(load_settings())
    assert named in problem


async def test_the_check_names_missing_scopes_an_uninstalled_app_and_an_outage(slack):
    settings = load_settings()
    assert await check(settings) == []
    slack.scopes = slack.scopes.replace("users:read,", "")
    assert "lacks the scope users:read:" in (await check(settings))[0]
    slack.scopes = None
    assert await check(settings) == []
    slack.down = {"users.conversations": Refused("missing_scope", needed="groups:read")}
    assert "lacks the scope groups:read:" in (await check(settings))[0]
    slack.down = {"auth.test": Refused("account_inactive")}
    assert "install the app again" in (await check(settings))[0]
    slack.down = {"*": Refused("service_unavailable", 503)}
    assert ["try again" in problem for problem in await check(settings)] == [True]


def test_the_manifest_asks_for_just_the_scopes_that_are_checked():
    manifest = (Path(__file__).parents[3] / "docs/slack-manifest.yaml").read_text()
    scopes = manifest.partition("    bot:\n")[2].partition("settings:")[0]
    assert re.findall(r"- (\S+)", scopes) == sorted(SCOPES)
