import csv
import io
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.exports import Problem
from tests.support.exports import SEOUL, clocks, read, turns

HEADER = "Date,User,Message\n"


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-04-20 15:05:00", "2026-04-20 15:05", "2026-04-20T15:05:00", "2026-04-20 3:05:00 PM"),
        *("2026/4/20 15:05", "2026. 4. 20. 오후 3:05:00", "2026.4.20 15:05", "2026년 4월 20일 오후 3:05"),
        *("4/20/2026 15:05", "4/20/26 3:05 PM", "20/04/2026 15:05", "20.04.2026 15:05", "20 Apr 2026 15:05"),
        "46132.628472",
    ],
)
def test_a_spreadsheets_spelling_of_a_time_is_read(cell):
    assert clocks(f"{HEADER}{cell},가,안녕") == ["2026-04-20 15:05"]


def test_one_unambiguous_date_decides_the_whole_column():
    rows = "03/04/2026 10:00,가,하나\n13/04/2026 10:00,가,사진"
    assert clocks(HEADER + rows) == ["2026-04-03 10:00"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("03/04/2026 10:00,가,하나", "line 2: '03/04/2026 10:00' could be day first or month first"),
        ("2026-04-20 10:00,가,하나\n########,가,둘", "line 3: '########' is not a date"),
        ("13/04/2026 10:00,가,하나\n04/13/2026 10:00,가,둘", "line 3"),
        ('2026-04-20 10:00,가,"닫히지 않은\n2026-04-20 10:01,나,둘', "line 2: a quotation mark"),
        ("2026-04-20 10:00,가,하나,둘", "line 2: a quotation mark or a column"),
    ],
)
def test_a_doubtful_row_is_named_rather_than_guessed(rows, cause):
    with pytest.raises(Problem, match=cause):
        read(HEADER + rows)


def test_only_a_row_about_a_member_is_a_notice():
    said = [
        "가님이 들어왔습니다.",
        "나님을 내보냈습니다.",
        "말없던 회원님을 내보냈습니다.",
        "방장이 나님에서 가님으로 변경되었습니다.",
        "사장님이 나갔습니다.",
        "가 invited 나.",
        "가 left early",
    ]
    rows = ["2026-04-20 10:00,나,나 joined this chatroom.", *(f"2026-04-20 10:01,가,{text}" for text in said)]
    rows.append("2026-04-20 10:02,,다님이 나갔습니다.")
    assert turns(HEADER + "\n".join(rows)) == [("가", "사장님이 나갔습니다."), ("가", "가 left early")]


def test_a_row_without_author_or_date_is_reported():
    [chat] = read(f"{HEADER}2026-04-20 10:00,가,하나\n,,메모")
    assert "the first at line 3" in str(chat.notes[0])


def test_the_room_is_named_by_the_file():
    name = "KakaoTalk_Chat_배포_팀_2026-05-16-15-03-41.csv"
    assert read(f"{HEADER}2026-04-20 10:00,가,하나", name)[0].name == "배포_팀"


WORDS = st.text('가a,;"\n\t1:', max_size=20).map(lambda text: f"말{text}끝")


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_rows_are_read_back(said, delimiter):
    buffer = io.StringIO()
    rows = [("2026-04-20 10:00:03", *turn) for turn in said]
    csv.writer(buffer, delimiter=delimiter).writerows([("Date", "User", "Message"), *rows])
    [chat] = read(buffer.getvalue())
    assert [(message.speaker, message.text) for message in chat.messages] == said
    assert chat.messages[0].time == datetime(2026, 4, 20, 10, 0, 3, tzinfo=SEOUL)
