"""The real defaults. Each is skipped, with the reason, when the hub does not serve it."""

import platformdirs
import pytest

from summarizer.errors import YoyakError
from summarizer.generation.hub import fetch
from summarizer.generation.models import Models
from summarizer.options import DEFAULT_MODELS
from tests.support.checkpoints import chat


def real_writer(language):
    cache = platformdirs.user_cache_path("yoyak")
    try:
        fetch(DEFAULT_MODELS[language], cache)
    except YoyakError as error:
        pytest.skip(str(error))
    writer = Models(DEFAULT_MODELS, cache, device="cpu", wait=True, required=True).writer_for(language)
    assert writer.engine.description.startswith("ONNX"), "its conversion failed the self-check"
    return writer


def test_the_korean_default_summarises_a_chat():
    topic = chat(
        "수아: 우리 이번 주말에 강릉 여행 갈까?",
        "건우: 좋아ㅋㅋ 기차 타고 가자",
        "수아: 그럼 토요일 아침 기차로 내가 예매할게",
        "건우: 강릉 숙소는 내가 알아볼게",
    )
    [[draft]] = real_writer("ko").write([topic])
    assert "강릉" in draft.candidates[0]
    assert draft.candidates[0].rstrip(".").endswith("다")


def test_the_english_default_summarises_a_chat_even_among_korean_names():
    topic = chat("Mia: The login page is broken. Can anyone fix it?", "수아: I will fix it on Friday.")
    [[draft]] = real_writer("en").write([topic])
    assert all(word in draft.candidates[0] for word in ("수아", "fix", "Friday"))
