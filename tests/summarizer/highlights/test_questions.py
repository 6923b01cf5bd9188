import pytest

from summarizer.highlights import find_highlights
from summarizer.message import Message
from tests.support.highlights import highlights_of, texts

QUESTION = "주차권은 어디서 받아요?"


@pytest.mark.parametrize(
    "question",
    [
        QUESTION,
        "주차권도 나오나요",
        "창고 열쇠 누가 갖고 있어",
        "와이파이 비번 아시는 분",
        "does anyone have the gate code",
        "Is the car park open on Sundays?",
    ],
)
def test_a_question_with_or_without_its_mark_is_open_when_the_talk_moves_on(question):
    assert texts(highlights_of(f"가은: {question}\n...\n태민: 고양이 사진 구경 Cat photos").questions) == [
        question
    ]


@pytest.mark.parametrize(
    "sequel",
    [
        "태민: 1층 안내데스크요",
        "---\n태민: 저녁 메뉴 추천 받습니다\n---\n소율>1: 안내데스크요",
        "---\n태민: 저녁 메뉴 추천 받습니다\n---\n소율: 주차권 안내데스크에 있어요",
        "---\n태민: 가은님 안내데스크로 가세요",
        "...\n태민: 안내데스크",
        "가은: 아 찾았어요",
    ],
)
def test_any_likely_answer_closes_it(sequel):
    assert highlights_of(f"가은: {QUESTION}\n{sequel}").questions == ()


def test_a_reply_to_somebody_else_is_no_answer():
    script = f"소율: 사진 올렸어요\n가은: {QUESTION}\n태민>1: 멋지네요"
    assert texts(highlights_of(script).questions) == [QUESTION]


@pytest.mark.parametrize(
    "text",
    [
        "월요일은 왜 또 오는 걸까",
        "이 날씨 실화냐",
        "엥?",
        "내 우산 어디갔냐ㅋㅋㅋ",
        "why do i even own a printer?",
        "> 주차권 있나요?",
    ],
)
def test_musings_and_quoted_questions_wait_for_nobody(text):
    assert highlights_of(f"가은: {text}").questions == ()


def test_a_question_asked_twice_is_listed_once():
    assert [q.sources for q in highlights_of(f"가은: {QUESTION}\n...\n가은: {QUESTION}").questions] == [
        ("2",)
    ]


def test_an_answer_in_its_thread_closes_it():
    question = Message("1", None, "Ann", "Is the car park open on Sundays?")
    answer = Message("9", None, "Bo", "Only until noon", thread="1")
    between = [Message(str(n), None, "Ann", "photo") for n in range(2, 9)]
    assert find_highlights([[question], between], "en", 5).questions
    assert not find_highlights([[question], between, [answer]], "en", 5).questions


def test_other_languages_go_by_the_question_mark():
    found = find_highlights([[Message("1", None, "Aki", "駐車場は日曜日も開いていますか？")]], "ja", 5)
    assert texts(found.questions) == ["駐車場は日曜日も開いていますか？"]


def test_a_question_about_something_else_is_no_answer_but_a_question_back_is():
    other = "강당 마이크 건전지 있나요?"
    assert texts(highlights_of(f"가은: {QUESTION}\n태민: {other}").questions) == [QUESTION, other]
    assert QUESTION not in texts(highlights_of(f"가은: {QUESTION}\n태민: 방문객 주차권 말이에요?").questions)
