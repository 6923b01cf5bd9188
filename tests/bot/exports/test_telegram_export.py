import json

import pytest

from bot.exports import Problem, read_chats
from tests.support.exports import SAMPLES, SEOUL, clocks, messages, read, turns


def entry(id, text="안녕", **fields):
    usual = {"id": id, "type": "message", "date": "2025-05-12T09:00:00", "from": "가", "from_id": "user7"}
    return usual | {"text": text} | fields


def export(*entries, **fields):
    return {"name": "방", "type": "private_supergroup", "id": 2100000001, "messages": entries} | fields


def test_a_forum_keeps_its_ids_threads_and_links():
    [chat] = read_chats([SAMPLES / "telegram_forum_result.json"], SEOUL)
    assert chat.id == "-1002100000001"
    assert [(m.id, m.reply_to, m.thread, m.speaker_id) for m in chat.messages[:3]] == [
        ("4", None, "3", "7000000101"),
        ("5", "4", "3", "7000000102"),
        ("8", "6", None, "7000000103"),
    ]
    assert chat.messages[1].text.endswith("체크리스트 (https://example.com/list) 봐 주세요")


@pytest.mark.parametrize(
    ("exported", "live"),
    [("user7", "7"), ("channel2100000001", "-1002100000001"), ("chat41", "-41"), (7, "7")],
)
def test_an_author_has_the_id_that_the_bot_would_see(exported, live):
    assert messages(export(entry(1, from_id=exported)))[0].speaker_id == live


def test_the_epoch_time_wins_over_the_exporters_clock():
    assert clocks(export(entry(1), entry(2, date_unixtime="0"))) == ["2025-05-12 09:00", "1970-01-01 09:00"]


def test_a_thread_runs_through_a_photo_but_not_into_another_chat():
    found = messages(
        export(
            entry(1, "", type="service", action="topic_created"),
            entry(2, "", reply_to_message_id=1),
            entry(3, reply_to_message_id=2),
            entry(4, reply_to_message_id=3, reply_to_peer_id="channel9"),
        )
    )
    assert [(message.reply_to, message.thread) for message in found] == [("2", "1"), (None, None)]


def test_a_rich_message_has_blocks_instead_of_text():
    rich = entry(
        1, rich_message={"blocks": [{"type": "paragraph", "text": {"type": "plain", "text": "회의"}}]}
    )
    del rich["text"]
    assert turns(export(rich)) == [("가", "회의")]


def test_a_bots_side_of_a_private_chat_is_not_speech():
    chat = export(entry(1, "질문"), entry(2, "답", from_id="user99"), type="bot_chat", id=99)
    assert turns(chat) == [("가", "질문")]


def test_two_chats_of_one_name_stay_apart():
    chats = read({"chats": {"list": [export(entry(1)), export(entry(1), id=5)]}})
    assert [chat.messages[0].chat for chat in chats] == ["방", "방 (2)"]


def test_half_an_emoji_does_not_spoil_the_export():
    assert turns(export(entry(1, "끝 \ud83d", **{"from": "\udc00가"}))) == [("\ufffd가", "끝 \ufffd")]


def test_a_bad_value_is_named_with_its_place():
    with pytest.raises(Problem, match="entry 2: 'date' is missing or not valid"):
        read(export(entry(1), entry(2, date="yesterday")))


def test_the_attachments_in_an_export_folder_are_not_chats(tmp_path):
    (tmp_path / "out/files").mkdir(parents=True)
    (tmp_path / "out/result.json").write_bytes((SAMPLES / "telegram_forum_result.json").read_bytes())
    (tmp_path / "out/files/agenda.txt").write_text("when: noon\nwhere: here")
    assert [chat.name for chat in read_chats([tmp_path / "out"], SEOUL)] == ["사이드 프로젝트 방"]


def test_a_control_character_is_read_as_telegram_desktop_escapes_it():
    document = json.dumps(export(entry(1, "a\x1bb C:\\x1B"))).replace("\\u001b", "\\x1B")
    assert turns(document) == [("가", "a\x1bb C:\\x1B")]
