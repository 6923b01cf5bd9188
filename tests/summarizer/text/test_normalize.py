import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.text.normalize import normalize


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("ㅇㅋㅋㅋ 낼 봐ㅋㅋㅋ", "오케이 내일 봐"),
        ("담주 토욜까지 ㄱㄱ", "다음 주 토요일까지 가자"),
        ("낼까지 낼게", "내일까지 낼게"),
        ("회비 낼 수 있어", "회비 낼 수 있어"),
        ("언제 낼까", "언제 낼까"),
        ("넵 걍 두세요ㅠㅠ", "네 그냥 두세요"),
        ("넘어가자 머리 아파", "넘어가자 머리 아파"),
        ("i’ll do it tmrw lol", "i will do it tomorrow"),
        ("Dont worry, we can't w/o u", "do not worry, we can not without you"),
        ("sooooo goood!!!!!", "soo goood!!"),
        ("see https://example.com/u/lol?q=ㅋㅋ pls", "see https://example.com/u/lol?q=ㅋㅋ please"),
        ("mail u@example.com about u-boot", "mail u@example.com about u-boot"),
        ("1000000원\n입금\u200b", "1000000원 입금"),
        (unicodedata.normalize("NFD", "담주 회의"), "다음 주 회의"),
    ],
)
def test_chat_spelling_becomes_plain(typed, plain):
    assert normalize(typed) == plain


@given(st.text(st.characters()))
def test_any_text_becomes_one_encodable_line(text):
    plain = normalize(text)
    assert plain == " ".join(plain.encode().decode().split())
