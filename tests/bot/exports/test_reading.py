import json
import os
import unicodedata
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.exports import Problem, choose_chat, read_chats, read_uploads
from bot.exports.limits import MAX_BYTES, MAX_CHARACTERS, MAX_LINES, MAX_UPLOAD_BYTES
from tests.support.exports import SAMPLES, SEOUL, clocks, messages, read, turns, zipped


def lines(*objects):
    return "\n".join(json.dumps({"speaker": "가", "text": "안녕"} | fields) for fields in objects)


def kakao(room, *said):
    head = f"{room} 님과 카카오톡 대화\n저장한 날짜 : 2024-10-09 13:05:41\n\n--- 2024년 10월 7일 월요일 ---\n"
    return (head + "\n".join(f"[가] [오전 9:0{minute}] {text}" for minute, text in said)).encode()


def test_message_lines_need_only_a_speaker_and_a_text():
    found = messages(lines({}, {"id": 1, "time": "2026-11-03 11:14"}, {"time": "2026-11-03T03:00:00Z"}))
    assert [message.id for message in found] == ["2", "1", "3"]
    assert [message.time and message.time.isoformat() for message in found] == [
        None,
        "2026-11-03T11:14:00+09:00",
        "2026-11-03T03:00:00+00:00",
    ]


def test_escaped_hangul_and_accents_are_composed():
    assert turns(lines({"text": unicodedata.normalize("NFD", "한글 Việt")})) == [("가", "한글 Việt")]


def test_a_files_name_does_not_decide_its_format():
    assert read(lines({}), "2026-11-03.json")[0].source == "lines"
    assert read(kakao("방", (0, "안녕")), "result.json")[0].source == "kakao"


def test_message_lines_may_come_as_one_array():
    assert turns([{"speaker": "가", "text": "안녕"}]) == [("가", "안녕")]


def test_named_lines_keep_their_later_lines():
    text = "Ann: at 10:30\nhttps://example.com/a\nBring:\n- item: one\n김 철수 : 네\n민지：응"
    assert turns(text) == [
        ("Ann", "at 10:30\nhttps://example.com/a\nBring:\n- item: one"),
        ("김 철수", "네"),
        ("민지", "응"),
    ]
    assert clocks(text) == [None] * 3


def test_a_known_name_may_stand_alone_above_its_text():
    text = "A1: hi\nBob: when?\nA1:\nat noon\nBob: ok\nA1:3 then"
    assert turns(text)[2:] == [("A1", "at noon"), ("Bob", "ok"), ("A1", "3 then")]


def test_named_lines_may_quote_kakaotalk():
    assert len(turns("Ann: look\nBob: what\nAnn: this\n[가] [오전 9:00] 안녕\nBob: ok")) == 4


def test_a_chat_that_opens_with_a_bracket_or_brace_is_not_json():
    assert turns("[[방장] 가] [19:04] 안녕") == [("[방장] 가", "안녕")]
    assert turns("[{나}] [19:04] 안녕") == [("{나}", "안녕")]


BAD = {
    "empty": (" \n", "is empty"),
    "prose": ("Dear all,\nthe plan is this: we go.\nSee you.\nBye.", "Export chat history, format JSON"),
    "WhatsApp": ("12/31/23, 9:00 PM - Bob: hi\n12/31/23, 9:01 PM - Ann: yo", "not a chat in a known format"),
    "other JSON": ('{"a": 1}', "not a chat in a known format"),
    "HTML": ("<!DOCTYPE html><html>", "format set to JSON"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "save it as UTF-8"),
    "cut JSON": ('{"name": "a",\n"messages": [', "line 2: the JSON is damaged"),
    "cut line": (lines({}, {})[:-5], "line 2: the JSON is damaged"),
    "bad time": (lines({}, {"time": "noon"}), "line 2: 'time'"),
    "year 1": (lines({"time": "0001-01-01T00:00:00+09:00"}), "line 1: 'time'"),
    "same id": (lines({"id": "1"}, {"id": "1", "text": "b"}), "line 2: another message already has"),
    "only photos": ("[가] [오전 9:00] 사진", "holds no typed messages"),
    "deep": ('{"messages": ' + "[" * 100_000, "nested"),
    "deep array": ("[" * 100_000, "nested"),
    "long line": ("a: " + "b" * MAX_CHARACTERS, "more than 100,000 characters"),
    "long message": ("[가] [9:00] a" + ("\n" + "b" * 999) * 101, "more than 100,000 characters"),
    "cut zip": (zipped({"a.txt": "a: b"})[:-10], "damaged"),
    "zip in zip": (zipped({"a.zip": zipped({"a.txt": "a: b"})}), "holds another zip"),
    "only media": (zipped({"a.jpg": ""}), "holds no .txt"),
    "workbook": (zipped({"[Content_Types].xml": ""}), "save it as CSV"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_names_its_cause_in_both_languages(case):
    content, cause = BAD[case]
    with pytest.raises(Problem, match=cause) as raised:
        read(content)
    assert "요" in raised.value.in_language("ko")


def test_too_many_lines_are_refused():
    with pytest.raises(Problem, match="more than 20,000,000 lines"):
        read("a: b" + "\n" * (MAX_LINES + 1))


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "chat.txt"
    path.touch()
    os.truncate(path, MAX_BYTES + 1)
    with pytest.raises(Problem, match="more than 512 MB"):
        read_chats([path], SEOUL)


@pytest.mark.parametrize(("name", "refused"), [("b.txt", True), ("film.mp4", False)])
def test_only_text_counts_towards_a_zips_unpacked_size(tmp_path, name, refused):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", "a: b")
        archive.writestr(name, "")
        archive.getinfo(name).file_size = MAX_UPLOAD_BYTES
    data = (tmp_path / "a.zip").read_bytes()
    if refused:
        with pytest.raises(Problem, match="more than 128 MB"):
            read(data)
    else:
        assert turns(data) == [("a", "b")]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Problem, match=r"Cannot read .*nowhere\.txt: No such file"):
        read_chats([tmp_path / "nowhere.txt"], SEOUL)


def test_attachments_beside_a_chat_are_reported_and_not_taken_for_chats():
    files = {"chat.txt": kakao("방", (0, "안녕")), "notes.txt": "memo", "plan.txt": "when: noon\nwhere: here"}
    [chat] = read(zipped(files | {"__MACOSX/._chat.txt": b"\0\5"}))
    assert "Left out 2 other file(s)" in str(chat.notes[0])


def test_a_damaged_part_of_a_split_export_is_not_passed_over():
    with pytest.raises(Problem, match=r"Talk-1\.txt is not text"):
        read(zipped({"Talk-1.txt": b"\xff\0\0", "Talk-2.txt": kakao("방", (0, "안녕"))}))


@pytest.mark.parametrize("names", [("a.txt", "b.txt"), ("방 2024-10-08.txt", "방 2024-10-09.txt")])
def test_overlapping_exports_of_a_room_double_nothing(names):
    earlier = kakao("방", (0, "하나"), (1, "ㅋ"), (1, "ㅋ")).replace(b"10-09", b"10-08")
    later = kakao("방", (1, "ㅋ"), (1, "ㅋ"), (2, "둘"))
    [chat] = read_uploads([(names[1], later), (names[0], earlier)], SEOUL)
    assert [(message.id, message.text) for message in chat.messages] == [
        *(("1", "하나"), ("2", "ㅋ"), ("3", "ㅋ"), ("4", "둘"))
    ]


def test_the_same_telegram_export_twice_doubles_nothing():
    path = SAMPLES / "telegram_forum_result.json"
    assert read_chats([path, path], SEOUL)[0].messages == read_chats([path], SEOUL)[0].messages


def test_numbered_files_of_different_rooms_stay_apart():
    chats = read_uploads(
        [("a-1.txt", kakao("산", (0, "하나"))), ("a-2.txt", kakao("바다", (0, "둘")))], SEOUL
    )
    assert [chat.name for chat in chats] == ["산", "바다"]


@pytest.mark.parametrize(
    ("wanted", "name"), [("dev", "dev"), ("#DEV", "dev"), ("ops", "dev-ops"), ("2", "dev-ops"), ("1", "1")]
)
def test_a_chat_is_chosen_by_name_number_or_part(wanted, name):
    assert choose_chat(read(lines({"chat": "dev"}, {"chat": "dev-ops"}, {"chat": "1"})), wanted).name == name


@pytest.mark.parametrize("wanted", [None, "de", "nothing"])
def test_an_unclear_choice_lists_the_chats_harmlessly(wanted):
    with pytest.raises(Problem, match=r"1\. dev \(1\)\n  2\. de \[2Jv \(1\)"):
        choose_chat(read(lines({"chat": "dev"}, {"chat": "de\x1b[2Jv"})), wanted)


SEEDS = [path.read_bytes() for path in sorted(SAMPLES.glob("*_*"))]
SPLICES = st.binary(max_size=4) | st.sampled_from(
    [b"\n", b'"', b"[", b"]", b"{}", b"null", b"9" * 30, b"-1", b" : ", b"\\ud800", b"\r", b",", b"1e999"]
)


def read_or_refuse(content):
    with suppress(Problem):
        for chat in read(content):
            assert len({message.id for message in chat.messages}) == len(chat.messages) > 0
            for message in chat.messages:
                assert message.text.strip()
                assert json.dumps(message.to_json(), ensure_ascii=False).encode()
                assert message.time is None or message.time.astimezone(SEOUL)


@settings(max_examples=400)
@given(st.sampled_from(SEEDS), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), SPLICES), max_size=4))
def test_a_damaged_sample_is_read_or_refused(data, edits):
    for place, cut, splice in edits:
        at = int(place * len(data))
        data = data[:at] + splice + data[at + cut :]
    read_or_refuse(data)


KEYS = st.sampled_from(
    [
        "id",
        "ts",
        "text",
        "type",
        "date",
        "date_unixtime",
        "from",
        "user",
        "speaker",
        "time",
        "rich_message",
        "blocks",
        "cells",
        "href",
        "caption",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["1", "a", "", "2025-01-01"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=150)
@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_json_with_any_values_is_read_or_refused(fields):
    entry = {"id": 1, "ts": "1.0", "speaker": "가", "text": "안녕"} | fields
    for document in ({"messages": [entry]}, [entry], entry):
        read_or_refuse(document)
