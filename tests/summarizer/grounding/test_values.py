import pytest

from summarizer.grounding.values import allowed, stated


def supports(message, sentence):
    claimed = stated(sentence)
    assert claimed
    return all(any(map(value.fits, allowed(message))) for value in claimed)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("twenty-five", "25"),
        ("two hundred and one", "201"),
        ("three thousand five hundred", "3,500"),
        ("$84k", "84,000 dollars"),
        ("1.5 million", "1,500,000"),
        ("the twenty-first", "the 21st"),
        ("at 7.30", "7:30"),
        ("19:30", "7.30pm"),
        ("ten percent", "10%"),
        ("December 21", "12월 21일"),
        ("열두 시 반", "12:30"),
        ("오후 두 시", "14시"),
        ("스물다섯 명", "25명"),
        ("만오천원", "15,000원"),
        ("만 5천 원", "1.5만원"),
        ("1억 2천만 원", "120,000,000원"),
        ("십오 분", "15분"),
        ("이틀", "2일"),
        ("일주일", "1주"),
        ("next week", "다음주"),
    ],
)
def test_two_spellings_support_each_other(one, other):
    assert supports(one, other)
    assert supports(other, one)


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ("회비 15씩", "15만 원"),
        ("만오천이 본전", "15,000원"),
        ("21일(토)", "토요일"),
        ("금토일 돼요", "일요일"),
        ("11-12월", "11월"),
        ("see you at 19", "7 pm"),
        ("noon", "12 pm"),
        ("in dec", "December"),
        ("this evening", "today"),
    ],
)
def test_a_terse_message_supports_the_full_form(message, sentence):
    assert supports(message, sentence)


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ("15 people", "5 people"),
        ("3명", "3시"),
        ("3시간", "3시"),
        ("9시, 10시 22분", "9시 22분"),
        ("15만원", "15원"),
        ("5 of them", "in May"),
        ("the first one", "1 pm"),
        ("both of us", "$2"),
        ("version 2.6.38", "2.6.39"),
        ("ann@example.com", "ann@example.org"),
        ("지난주", "다음 주"),
    ],
)
def test_a_look_alike_is_no_support(message, sentence):
    assert not supports(message, sentence)


@pytest.mark.parametrize(
    "text",
    [
        "a new one",
        "she may come",
        "wait a second",
        "한번 해 보자",
        "네 알겠어요",
        "이 분이 오셨다",
        "만일 늦으면",
        "열이 난다",
    ],
)
def test_everyday_words_are_not_numbers(text):
    assert not stated(text)
