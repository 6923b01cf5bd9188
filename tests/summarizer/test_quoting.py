from dataclasses import replace

import pytest

from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from summarizer.quoting import Quoter, quote
from summarizer.topics.lines import read_lines
from tests.support.analysis import chat


def quoted(messages, room, highlighted=None):
    quoter = Quoter(read_lines(messages), "", highlighted or {})
    quote([quoter], room)
    return [point.text for point in quoter.points()]


def test_an_answer_comes_with_its_question():
    messages = chat("""
        09:00 나연: 신메뉴 언제부터 팔아요?
        09:01 점장: 12월 1일부터요
        09:02 나연: 넵""")
    assert quoted(messages, 40) == ["신메뉴 언제부터 팔아요?", "12월 1일부터요"]


def test_an_exclamation_is_not_an_answer():
    assert quoted(chat("09:00 하늘: 결제 서버 배포 나간거 있나요\n09:01 도윤: 엥"), 25) == [
        "결제 서버 배포 나간거 있나요"
    ]


def test_a_sentence_typed_in_pieces_is_quoted_whole_and_cites_each():
    messages = chat("09:00 재혁: 10월 서버비 나왔는데\n09:00 재혁: 480만원\n09:01 태오: 헐")
    [point] = Summarizer(Engine.TEXTRANK).summarize_topics([messages])[0].points
    assert (point.text, point.sources, point.speaker) == ("10월 서버비 나왔는데 480만원", ("1", "2"), "재혁")


def test_the_same_thing_is_not_quoted_twice():
    messages = chat("\n".join(f"09:0{n} user{n}: the payment server is down again" for n in range(6)))
    assert quoted(messages, 500) == ["the payment server is down again"]


@pytest.mark.parametrize("room", [0, 30, 60, 200])
def test_a_day_that_was_moved_is_never_quoted_without_the_new_one(room):
    found = " ".join(
        quoted(
            chat("""
            09:00 관리실: 물탱크 청소로 12일 목요일 오전 10시부터 전 세대 단수됩니다
            15:30 관리실: 업체 사정으로 일정이 변경됐습니다
            15:31 라떼: 토요일은 어때요?
            15:50 관리실: 17일 화요일로 잡았습니다"""),
            room,
        )
    )
    assert "17일" in found or "12일" not in found


@pytest.mark.parametrize("room", [0, 50, 200])
def test_a_place_that_was_called_off_is_never_quoted_as_if_it_stood(room):
    messages = chat("""
        09:00 Carmen: the city lets us close Main for the festival parade, permit fee $150
        14:00 Carmen: bad news, Main is out""")
    assert "bad news, Main is out" in quoted(messages, room)


@pytest.mark.parametrize("room", [0, 500])
def test_neither_an_overturned_plan_nor_the_yes_to_it_is_quoted(room):
    lines = read_lines(
        chat("""
        09:00 Ann: the spring fundraiser needs a theme
        09:01 Bob: shall we do a car wash on April 10?
        09:02 Cy: yes perfect, count my brother in""")
    )
    lines[1].overturned = True
    quoter = Quoter(lines, "", {})
    quote([quoter], room)
    assert [point.sources for point in quoter.points()] == [("1",)]


def test_a_scrap_is_not_quoted_just_because_it_fits():
    messages = chat("09:00 Ann: the butcher quoted $19 a pound for short rib\n09:01 Bob: robbery")
    assert quoted(messages, 10) == quoted(messages, 500) == [messages[0].text]


def test_a_joke_keeps_its_retraction():
    assert quoted(chat("09:00 Bob: I deleted the production database. jk"), 20) == [
        "I deleted the production database. jk"
    ]


def test_a_highlight_is_not_repeated_while_something_else_can_be_said():
    messages = chat("""
        09:00 Ann: the venue wants a deposit of $300
        09:01 Bob: I will pay the venue deposit of $300 on Friday""")
    assert quoted(messages, 50, {"2": messages[1].text}) == [messages[0].text]


def test_a_wall_of_text_is_cut_in_the_middle_and_says_so():
    [message] = chat("09:00 수아: x")
    [text] = quoted([replace(message, text="숙소 예약은 " + "이런저런 사정 " * 400 + "안 했어")], 100)
    assert text.startswith("숙소 예약은")
    assert text.endswith("안 했어")
    assert " … " in text
    assert len(text) < 150


@pytest.mark.parametrize("text", ["ㅋㅋㅋ", "👍", "https://example.com/a", "<file_photo>"])
def test_a_topic_without_words_still_gets_a_quotation(text):
    assert quoted(chat(f"09:00 Ann: {text}"), 100) == [text]
