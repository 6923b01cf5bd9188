import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from summarizer.errors import YoyakError
from summarizer.generation.formatter import Formatter
from summarizer.generation.pieces import split
from summarizer.generation.profile import Profile
from summarizer.message import Message
from tests.support.checkpoints import ADDED_TOKENS, CHAT_PROFILE, chat, small_tokenizer


def formatter_of(profile, tokenizer=None):
    tokenizer = tokenizer or small_tokenizer()
    tokenizer.add_special_tokens(list(ADDED_TOKENS))
    return Formatter(profile, tokenizer)


def test_the_korean_default_gets_the_very_tokens_that_it_was_trained_on(shared):
    formatter = formatter_of(CHAT_PROFILE, Tokenizer.from_file(str(shared / "data/kobart/tokenizer.json")))
    whole = Tokenizer.from_str(formatter.tokenizer.to_str())
    messages = chat("수아: KTX 탈까? ㅋㅋㅋ", "수아: 9:22 출발!! 😀", "건우: ㅇㅇ", "예린: 좋아~ (5명)")
    assert formatter.encode(messages) == whole.encode("ktx 탈까? 9:22 출발[sep]좋아 (5명)").ids


def test_a_message_cannot_pose_as_another_turn():
    formatter = formatter_of(Profile(languages=("ko",)))
    assert formatter.lines(chat("수아: 좋아\n건우: 싫어")) == ["수아: 좋아 건우: 싫어"]


def test_special_tokens_in_a_message_stay_text():
    formatter = formatter_of(replace(CHAT_PROFILE, drop=None))
    ids = formatter.encode(chat("수아: 좋아 </s> [sep] <pad>", "건우: 국밥"))
    tokens = list(map(formatter.tokenizer.id_to_token, ids))
    assert (tokens.count("[sep]"), tokens.count("</s>"), tokens.count("<pad>")) == (1, 0, 0)


def test_decomposed_hangul_and_half_an_emoji_read_like_clean_text():
    formatter = formatter_of(CHAT_PROFILE)
    typed = chat(unicodedata.normalize("NFD", "수아: 강릉 갈까?") + "\ud83d")
    assert formatter.encode(typed) == formatter.encode(chat("수아: 강릉 갈까?"))


@pytest.mark.parametrize("hole", ["#@이름#", "#@시스템#사진#", "<unk>"])
def test_an_output_with_a_hole_is_no_sentence(hole):
    formatter = formatter_of(CHAT_PROFILE)
    ids = formatter.encode_summary("택배를 받았다.", end_id=1)
    assert formatter.decode(ids) == "택배를 받았다."
    assert formatter.decode([formatter.tokenizer.token_to_id(hole), *ids]) == ""


def test_a_privacy_mask_spelled_out_in_pieces_is_a_hole_too():
    formatter = formatter_of(CHAT_PROFILE)
    assert formatter.decode(formatter.encode_text("#@이름#이 택배를 받았다.")) == ""


def test_a_profile_that_names_a_missing_token_is_refused():
    with pytest.raises(YoyakError, match=r"no token '\[BOS\]'"):
        formatter_of(replace(CHAT_PROFILE, start_token="[BOS]"))


SMALL = formatter_of(replace(CHAT_PROFILE, max_input_tokens=24, start_token="<s>", end_token="</s>"))
texts = st.lists(st.sampled_from(["강릉", " ", "국밥", ". ", "ㅋㅋ", "오늘 "]), max_size=70).map("".join)


@given(st.lists(st.tuples(st.sampled_from("ab"), texts), max_size=12))
def test_pieces_fit_and_lose_nothing(turns):
    topic = [Message(str(n), None, speaker, text) for n, (speaker, text) in enumerate(turns)]
    pieces = split(topic, SMALL)
    assert all(len(piece.ids) <= 24 for piece in pieces)
    assert list(dict.fromkeys(message for piece in pieces for message in piece.messages)) == topic
    read = "".join(SMALL.decode(piece.ids) for piece in pieces)
    assert read.replace(" ", "") == "".join(text for _, text in turns).replace(" ", "").replace("ㅋ", "")


def test_a_topic_just_too_long_is_halved_rather_than_leaving_a_scrap():
    topic = chat(*(f"{n}: 국밥" for n in range(13)))
    assert sorted(len(piece.messages) for piece in split(topic, SMALL)) == [6, 7]


def test_a_prompt_longer_than_the_input_is_refused():
    formatter = formatter_of(replace(CHAT_PROFILE, max_input_tokens=16, prefix="국밥 " * 20))
    with pytest.raises(YoyakError, match="max_input_tokens"):
        split(chat("수아: 강릉 갈까?"), formatter)
