"""Invented exports, and a short way to read them."""

import io
import json
import zipfile
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.exports import read_upload

SEOUL = ZoneInfo("Asia/Seoul")
SAMPLES = Path(__file__).parents[1] / "bot" / "exports" / "samples"
TRIP = Path(__file__).parents[2] / "examples" / "ko_uni_trip.jsonl"


def read(content, name="file"):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read_upload(name, content.encode() if isinstance(content, str) else content, SEOUL)


def messages(content):
    [chat] = read(content)
    return chat.messages


def turns(content):
    return [(message.speaker, message.text) for message in messages(content)]


def clocks(content):
    return [message.time and f"{message.time:%Y-%m-%d %H:%M}" for message in messages(content)]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str | bytes) else json.dumps(content))
    return buffer.getvalue()


def trip_repeated(times, days_apart):
    """The example chat of 88 messages, again and again, as message lines. It begins on 19 November 2026."""
    lines = [json.loads(line) for line in TRIP.read_text(encoding="utf-8").splitlines()]
    return "\n".join(
        json.dumps(
            {
                "speaker": line["speaker"],
                "text": line["text"],
                "time": (datetime.fromisoformat(line["time"]) + timedelta(round * days_apart)).isoformat(),
            }
        )
        for round in range(times)
        for line in lines
    )
