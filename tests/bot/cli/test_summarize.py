import json
import os
import subprocess
import sys
from contextlib import suppress
from datetime import datetime, timedelta
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from summarizer.errors import YoyakError
from tests.support.exports import SAMPLES, SEOUL, TRIP, trip_repeated


@pytest.fixture(autouse=True)
def no_model(private_home, monkeypatch):
    monkeypatch.setenv("YOYAK_ENGINE", "textrank")


def run(*arguments, stdin=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def digest(*arguments, stdin=None):
    return json.loads(run("summarize", "--json", *arguments, stdin=stdin).stdout)


def test_convert_prints_every_chat_and_says_what_it_left_out():
    result = run("convert", SAMPLES / "slack_export.zip")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line["chat"] for line in lines] == ["random"] + ["개발-공지"] * 4
    assert list(lines[0]) == ["id", "time", "speaker", "text", "reply_to", "thread", "chat"]
    assert "bots): 4." in result.stderr
    assert len(run("convert", SAMPLES / "slack_export.zip", "--chat", "random").stdout.splitlines()) == 1


def test_the_version_is_the_packages():
    assert run("--version").stdout == f"yoyak {version('yoyak')}\n"


def test_convert_reads_a_zip_from_standard_input():
    path = SAMPLES / "kakao_ios_ko_24h_split.zip"
    assert run("convert", "-", stdin=path.read_bytes()).stdout == run("convert", path).stdout


def test_convert_keeps_control_characters_but_prints_none():
    text = "a\x1b[2J\x9b\u2028b"
    printed = run("convert", stdin=json.dumps({"speaker": "가", "text": text})).stdout
    assert printed.strip().isprintable()
    assert json.loads(printed)["text"] == text


def test_a_zone_says_where_the_export_was_made():
    printed = run("convert", SAMPLES / "kakao_windows_ko.txt", "--timezone", "America/New_York").stdout
    assert json.loads(printed.splitlines()[0])["time"] == "2024-10-07T09:02:00-04:00"


def test_the_json_digest_covers_every_message_once():
    found = digest(TRIP)
    ids = [id for topic in found["topics"] for id in topic["message_ids"]]
    assert (found["language"], sorted(map(int, ids))) == ("ko", list(range(1, 89)))


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ([], 264),
        (["--last", "10"], 10),
        (["--last", "999"], 264),
        (["--since", "2026-11-20"], 176),
        (["--until", "2026-11-20"], 176),
        (["--since", "2026. 11. 20.", "--until", "2026/11/20"], 88),
        (["--until", "2026-11-19 10:13:19"], 2),
        (["--since", "2026-11-21 9:00"], 88),
        (["--until", "2026년 11월 19일 오전 10:12"], 1),
        (["--until", "2026-11-19T10:12"], 1),
        (["--until", "2026-11-19T01:13:19Z", "--last", "1"], 1),
    ],
)
def test_the_window_selects_messages(options, count):
    assert digest(*options, stdin=trip_repeated(3, days_apart=1))["messages"] == count


def test_a_span_counts_back_from_now():
    times = [datetime.now(SEOUL) - timedelta(hours=hours) for hours in (1, 100, 2)]
    lines = "\n".join(json.dumps({"speaker": "가", "text": "회의", "time": t.isoformat()}) for t in times)
    assert digest("--since", "3h", stdin=lines)["messages"] == 2
    assert digest("--since", "yesterday", stdin=lines)["messages"] == 2
    assert digest("--since", "yesterday 0:00", "--until", "23:59:59", stdin=lines)["messages"] == 2
    assert digest("--last", "1", stdin=lines)["first"] == times[0].isoformat()


@pytest.mark.parametrize(
    ("days_apart", "options", "headings"),
    [
        (1, [], []),
        (1, ["--by", "day"], ["2026년 11월 19일(목)", "2026년 11월 20일(금)", "2026년 11월 21일(토)"]),
        (7, [], [f"2026년 11월 {day}일(월)부터 한 주" for day in (16, 23, 30)]),
        (7, ["--by", "all"], []),
        (60, ["--language", "en"], ["Nov 2026", "Jan 2027", "Mar 2027"]),
        (400, [], ["2026년", "2027년", "2029년"]),
    ],
)
def test_a_long_chat_is_digested_period_by_period(days_apart, options, headings):
    printed = run("summarize", "--markdown", *options, stdin=trip_repeated(3, days_apart)).stdout
    assert [line[2:] for line in printed.splitlines() if line.startswith("# ")] == headings


def test_json_is_one_digest_however_long_the_chat():
    assert digest(stdin=trip_repeated(3, days_apart=60))["messages"] == 264


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([SAMPLES / "slack_export.zip"], r"Choose one with --chat.*\n  1\. random"),
        ([TRIP, "--since", "01/02/2026"], "'01/02/2026' is not a time"),
        ([TRIP, "--since", "2030-01-01"], "The chat runs from 2026-11-19 10:12 to 2026-11-19 22:42"),
        ([SAMPLES / "kakao_clipboard_undated.txt", "--since", "3h"], "holds no dates"),
        ([TRIP, "--timezone", "Mars"], "not a time zone"),
        ([TRIP, "--json", "--markdown"], "leave out --markdown"),
        ([TRIP, "-"], "not both"),
    ],
)
def test_a_mistake_is_explained(arguments, cause):
    with pytest.raises(YoyakError, match=cause):
        run("summarize", *arguments)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_progress_and_colour_and_a_pipe_gets_neither():
    Path("long.jsonl").write_text(trip_repeated(3, days_apart=7))
    command = [Path(sys.executable).with_name("yoyak"), "summarize", "long.jsonl"]
    screen, terminal = os.openpty()
    shown = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        with suppress(OSError):  # Linux ends a closed terminal with an error.
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    assert all(part in shown.decode() for part in ("Summarising", "67%", "\x1b[3m“"))
    piped = run("summarize", "long.jsonl")
    assert "\x1b" not in piped.output
    assert "메시지 88개" in piped.stdout
