import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from summarizer.decoding import decode
from summarizer.errors import YoyakError

CHAT = "수아: ㅋㅋㅋㅋㅋㅋㅋㅋ 똠방각하 ★☆★☆ ~~!!\r\nBob: <meta charset=cp949> ok\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_each_encoding_gives_the_same_text(encoding):
    assert decode(CHAT.encode(encoding)) == CHAT


@example("촽☆")
@example("° c")
@given(st.text("가촽쳒ㅋ a:°§«é☆😀\x1b", max_size=6))
def test_utf_8_is_never_taken_for_cp949(text):
    assert decode(text.encode()) == text


def test_hangul_is_composed():
    assert decode(unicodedata.normalize("NFD", CHAT).encode()) == CHAT


def test_a_long_pile_of_accents_is_left_unsorted():
    pile = "\u0301\u0316" * 100
    assert decode(f"e\u0301 {pile}".encode()) == f"é {pile}"


def test_a_stray_nul_does_not_spoil_a_file():
    assert decode(f"{CHAT}\0".encode()) == CHAT


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xff", b"PK\x03\x04\0\0\0"])
def test_other_bytes_are_refused(data):
    with pytest.raises(YoyakError, match="save it as UTF-8"):
        decode(data)
