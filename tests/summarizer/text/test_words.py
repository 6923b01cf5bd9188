from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.text.clipping import clip, width
from summarizer.text.cues import Cue, cues
from summarizer.text.korean import morphemes
from summarizer.text.memo import remembered
from summarizer.text.normalize import normalize
from summarizer.text.words import Kind, terms, words

MIXED = st.text(st.sampled_from('가낼요ㅋ 수a3,."\n\t\x00\ud800\u3000😀会') | st.characters())


def test_a_fused_morpheme_gives_its_base_form():
    assert [(m.surface, m.tag[:2], m.base) for m in morphemes("학교에 갈게요")] == [
        ("학교", "NN", "학교"),
        ("에", "JK", "에"),
        ("갈게요", "VV", "가"),
    ]


@given(MIXED)
def test_morphemes_stand_where_they_say(text):
    assert all(text[m.start : m.start + len(m.surface)] == m.surface for m in morphemes(text))


def test_threads_get_their_own_morphemes():
    texts = [f"회의는 {number}시에 해요" for number in range(2000)]
    with ThreadPoolExecutor(8) as pool:
        joined = ["".join(m.surface for m in found) for found in pool.map(morphemes, texts)]
    assert joined == [text.replace(" ", "") for text in texts]


def test_particles_and_missing_spaces_do_not_hide_a_word():
    assert terms("담주토욜숙소는 36만원")["숙소"] is Kind.SUBJECT
    assert terms("숙소를 토욜에 36만원으로") == {
        "숙소": Kind.SUBJECT,
        "토요일": Kind.TIME,
        "36만원": Kind.FIGURE,
    }


def test_english_inflections_share_a_stem():
    assert terms("the invoices were shipped").keys() == terms("shipping an invoice").keys() != set()


@given(st.text(st.sampled_from("abeds ILY.,'(-3$"), max_size=30))
def test_the_shortcut_for_plain_words_reads_what_the_full_way_does(text):
    assert terms(text) == {word.stem: word.kind for word in words(normalize(text))}


def test_a_korean_word_is_read_alike_in_any_sentence():
    assert terms("주차권은 어디서 받아요?").keys() & terms("방문객 주차권 말이에요").keys()
    assert terms("회비는 삼만원이요") == {"회비": Kind.SUBJECT, "삼만원": Kind.FIGURE}
    assert Kind.SUBJECT not in terms("천천히들 와요").values()


def test_scripts_without_spaces_have_words():
    assert "会議" in terms("明日の会議室").keys() & terms("会議は三時").keys()


@pytest.mark.parametrize(
    ("text", "cue", "shown"),
    [
        ("다들 시험 언제끝나", Cue.QUESTION, True),
        ("강남역에서 만나요", Cue.QUESTION, False),
        ("주차 되나요", Cue.QUESTION, True),
        ("김장도 날 잡아야되는데", Cue.TURN, True),
        ("근데 너무 비싸", Cue.TURN, False),
        ("그날 예약 찼대요", Cue.SETBACK, True),
        ("welp. no sites that weekend", Cue.SETBACK, True),
        ("비 오니까", Cue.QUESTION, False),
        ("see https://example.com/?a=1", Cue.QUESTION, False),
        ("아 맞다 포스터 나왔어", Cue.OPENER, True),
        ("참석합니다", Cue.OPENER, False),
        ("btw the boiler is broken", Cue.OPENER, True),
        ("ㅇㅋ 그걸로", Cue.RESPONSE, True),
        ("i'll book it", Cue.PLAN, True),
        ("목욜 없던걸로 하고", Cue.CHANGE, True),
        ("먼저 퇴근할게요", Cue.BANTER, True),
    ],
)
def test_cues(text, cue, shown):
    assert bool(cues(text) & cue) is shown


@given(MIXED, st.integers(20, 60))
def test_a_clipped_text_is_marked_and_shorter(text, room):
    text *= 5
    clipped = clip(text, room)
    assert clipped == text if width(text) <= room else "…" in clipped and len(clipped) <= room


def test_only_recent_short_texts_are_remembered():
    asked = []
    analyse = remembered(asked.append)
    for text in ("short", "long" * 500) * 2:
        analyse(text)
    assert asked == ["short", "long" * 500, "long" * 500]
    for number in range(30_000):
        analyse(str(number))
    analyse("short")
    assert asked[-1] == "short"


@pytest.mark.parametrize("noun", ["bus", "van", "bins", "jam"])
def test_an_english_noun_that_is_a_function_word_elsewhere_is_kept(noun):
    assert list(terms(f"the {noun}").values()) == [Kind.SUBJECT]
