import csv
import io
import json
import unicodedata

import pytest

from bot.exports import read_chats
from tests.support.exports import SAMPLES, SEOUL, read

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
TEXT_SAMPLES = [name for name in EXPECTED if not name.endswith(".zip")]


def text_of(name):
    return (SAMPLES / name).read_text(encoding="utf-8-sig")


def found_in(content):
    return [message for chat in read(content) for message in chat.messages]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_expected_messages(name):
    chats = read_chats([SAMPLES / name], SEOUL)
    messages = [message for chat in chats for message in chat.messages]
    times = [f"{message.time:%Y-%m-%dT%H:%M:%S}" for message in messages if message.time]
    assert {
        "messages": len(messages),
        "speakers": sorted({message.speaker for message in messages}),
        "first": min(times, default=None),
        "last": max(times, default=None),
    } == EXPECTED[name]
    assert not any(chat.notes for chat in chats)


RESAVED = {
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "LF": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \n"),
}


@pytest.mark.parametrize("how", RESAVED)
@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_a_file_saved_again_reads_the_same(name, how):
    assert found_in(RESAVED[how](text_of(name))) == found_in((SAMPLES / name).read_bytes())


@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_cp949_reads_the_same(name):
    legacy = text_of(name).encode("cp949", "replace")
    assert found_in(legacy) == found_in(legacy.decode("cp949"))


@pytest.mark.parametrize("name", [name for name in TEXT_SAMPLES if name.startswith("kakao")])
def test_a_title_above_the_header_changes_nothing(name):
    assert found_in(f"지난주 대화 모음\n\n{text_of(name)}") == found_in(text_of(name))


@pytest.mark.parametrize("delimiter", [";", "\t", ","])
def test_a_spreadsheet_may_change_delimiter_quoting_and_columns(delimiter):
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter)
    for date, user, text in csv.reader(io.StringIO(text_of("kakao_macos.csv"))):
        writer.writerows([[user, date, text, ""], ["", "", "", ""]])
    assert found_in(f"sep={delimiter}\n{buffer.getvalue()}") == found_in(text_of("kakao_macos.csv"))


@pytest.mark.parametrize("name", EXPECTED)
def test_message_lines_of_a_sample_read_back_the_same(name):
    lines = [message.to_json() for message in found_in((SAMPLES / name).read_bytes())]
    assert [message.to_json() for message in found_in("\n".join(map(json.dumps, lines)))] == lines
