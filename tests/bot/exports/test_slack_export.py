import json
import zipfile

import pytest

from bot.exports import Problem, choose_chat, read_chats
from tests.support.exports import SAMPLES, SEOUL, read, turns, zipped

USERS = [{"id": "U1", "real_name": "가"}, {"id": "U2", "real_name": "나"}, {"id": "U3", "is_bot": True}]


def entry(number, text="안녕", **fields):
    return {"type": "message", "ts": f"174951720{number}.000200", "user": "U1", "text": text} | fields


def export(*entries):
    return zipped({"out/users.json": USERS, "out/general/2025-06-10.json": entries})


def test_a_channel_keeps_its_korean_name_ids_and_threads():
    chat = choose_chat(read_chats([SAMPLES / "slack_export.zip"], SEOUL), "#개발-공지")
    root, *replies, _ = chat.messages
    assert (chat.id, root.id, root.speaker_id) == ("C0AAAAAA01", "1749517205.000200", "U0AAAAAA01")
    assert root.text == "@인규빈 검색 & 필터 QA 언제 끝나요? 티켓 (https://example.com/t/12)"
    assert [reply.thread for reply in replies] == [root.id, root.id]


def test_the_unpacked_folder_reads_like_the_zip(tmp_path):
    with zipfile.ZipFile(SAMPLES / "slack_export.zip", metadata_encoding="utf-8") as archive:
        archive.extractall(tmp_path / "out")
    assert read_chats([tmp_path / "out"], SEOUL) == read_chats([SAMPLES / "slack_export.zip"], SEOUL)


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
@pytest.mark.parametrize("name", ["공지", "팀", "개발-잡담", "dev-배포"])
def test_a_zip_need_not_say_how_its_names_are_encoded(name, encoding):
    raw = name.encode(encoding)
    data = zipped({f"{'Z' * len(raw)}/2025-06-10.json": [entry(1)]})
    assert read(data.replace(b"Z" * len(raw) + b"/", raw + b"/"))[0].name == name


def test_one_channels_folder_or_day_can_be_read_alone():
    day = [entry(1, user_profile={"display_name": "", "real_name": "가"}), entry(2, user="U9")]
    assert turns(day) == turns(zipped({"방/2025-06-10.json": day})) == [("가", "안녕"), ("U9", "안녕")]


def test_bots_notices_and_deleted_roots_are_not_speech():
    others = [
        entry(2, subtype="tombstone"),
        entry(3, subtype="bot_add"),
        entry(4, bot_id="B1"),
        entry(5, user="U3"),
        entry(6, user="USLACKBOT"),
        entry(7, None),
    ]
    [chat] = read(export(entry(1), *others))
    assert (len(chat.messages), chat.not_speech) == (1, 6)


def test_of_an_old_upload_only_the_comment_is_speech():
    uploaded = "<@U1|ga> uploaded a file: <https://example.com/f|a.png>"
    entries = [
        entry(1, uploaded, subtype="file_share"),
        entry(2, f"{uploaded} and commented: 시안이에요", subtype="file_share"),
        entry(3, "…", subtype="file_comment", user=None, comment={"user": "U2", "comment": "좋네요"}),
        entry(4, "새 시안", subtype="file_share"),
    ]
    assert turns(export(*entries)) == [("가", "시안이에요"), ("나", "좋네요"), ("가", "새 시안")]


def test_blocks_stand_in_for_a_missing_text():
    with zipfile.ZipFile(SAMPLES / "slack_export.zip", metadata_encoding="utf-8") as archive:
        files = {
            name: json.loads(archive.read(name)) for name in archive.namelist() if name.endswith(".json")
        }
    whole = read(zipped(files))
    removed = [item.pop("text") for items in files.values() for item in items if "blocks" in item]
    assert removed
    assert read(zipped(files)) == whole


def test_a_direct_conversation_is_named_for_its_members():
    files = {"users.json": USERS, "dms.json": [{"id": "D1", "members": ["U1", "U2"]}]}
    assert read(zipped(files | {"D1/2025-06-10.json": [entry(1)]}))[0].name == "가, 나"


def test_a_damaged_day_is_not_passed_over():
    with pytest.raises(Problem, match=r"general/2025-06-11\.json, line 1"):
        read(zipped({"general/2025-06-10.json": [entry(1)], "general/2025-06-11.json": "[{"}))
    with pytest.raises(Problem, match=r"general/2025-06-10\.json, line 1"):
        read(zipped({"general/2025-06-10.json": "[{", "general/2025-06-11.json": [entry(1)]}))
