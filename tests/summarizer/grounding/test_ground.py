"""All chats here are invented."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.evaluation.pairs import parse_dialogue
from summarizer.grounding import ground
from summarizer.message import Message
from summarizer.writer import Draft

PICNIC = """
    Ann Lee: picnic on sat? the park by the river
    Bob Kim: yes!! I'll bring the grill and 12 burgers
    Cy: I can't come, my sister is visiting
    Ann Lee: meet at 5pm, tickets are $1,500 for the boat lol
    Bob Kim: map: https://example.com/Map?id=7
    Ann Lee: Cy can you lend us your cooler?
    Cy: sure
"""
DINNER = """
    김민수: 토욜에 회식 어때요
    서연: 좋아요 세 시에 강남역에서 만나요
    지훈: 전 출장이라 못 가요
    김민수: 제가 식당 예약할게요 일곱 명으로
    서연: 회비는 삼만오천원이요
    김민수: 메뉴는 국밥 먹읍시다 12/21 잊지 마세요
"""
BIRTHDAY = """
    엄마: 담주 토욜 할머니 생신인데 다들 시간 되니
    민호: 나 그날 당직이라 못감 ㅠ
    아빠: 한우집 6시로 예약해놨다
    엄마: 케이크는 민지가 사 와
    민지: ㅇㅋ 선물은 안마기 어때
    엄마: 아빠 차 고장나서 택시타고 가야돼
"""
FAIR = """
    Pete: the stall needs a card reader
    Omar: my sister has one, ill borrow it
    Jo: I'll print the flyers at work
    Pete: nice
    Harriet: plumber cancelled
    Jo: new router arrives soon
    Harriet: should we order spanish posters
"""


FLAT = """
    Ida: the cellar is at 68% humidity
    Ida: been climbing since sunday
    Max: could just run the dehumidifier
    Ida: not with the wiring like that
    Lou: emailing the landlord at lunch
    Max: the broadband contract ends soon
    Ida: bin day is thursday
    Lou: anyone got a spare ladder
    Max: new key works
    Max: pasta tonight
    Lou: i will warn the neighbours
    Max: i can be home for that
"""
TRIP = """
    수아: 여행은 강릉으로 가자
    건우: 좋아
    예린: 렌터카 빌릴까
    건우: 아니 기차 타자
    수아: 숙소는 내가 예약할게
    건우: 그럼 12월 21일부터
    예린: 서핑도 배우는 거 어때
"""


def summary(chat, *candidates, language=None, in_crowd=False):
    messages = parse_dialogue(chat)
    language = language or ("en" if chat.isascii() else "ko")
    return " ".join(point.text for point in ground(Draft(messages, candidates), messages, language, in_crowd))


@pytest.mark.parametrize(
    ("chat", "sentence"),
    [
        (PICNIC, "Bob will bring the grill and twelve burgers."),
        (PICNIC, "The picnic is on Saturday at 17:00."),
        (PICNIC, "They will meet at 5 p.m. in the park."),
        (PICNIC, "Tickets for the boat cost 1500 dollars."),
        (PICNIC, "Cy can't come, because his sister is visiting."),
        (PICNIC, "Cy will lend them a cooler."),
        (PICNIC, "Ann Lee asks Cy for a cooler."),
        (PICNIC, "The map is at https://example.com/Map?id=7."),
        (DINNER, "토요일 3시에 강남역에서 만나기로 했다."),
        (DINNER, "토욜 오후 세 시에 강남역에서 만난다."),
        (DINNER, "민수가 7명으로 식당을 예약한다."),
        (DINNER, "김민수 씨는 식당을 예약하기로 함"),
        (DINNER, "지훈이는 출장 때문에 가지 못한다."),
        (DINNER, "회비는 3만 5천 원이다."),
        (DINNER, "회비는 35,000원입니다."),
        (DINNER, "회식은 12월 21일이다."),
        (FAIR, "Jo will print the flyers."),
        (FAIR, "Omar will borrow a card reader."),
        (FAIR, "Harriet suggests Spanish posters."),
        (BIRTHDAY, "다음 주 토요일이 할머님 생신이라 아버지가 한우집을 예약했다."),
        (BIRTHDAY, "민지가 케이크를 사기로 했다."),
        (BIRTHDAY, "민호는 당직이라 참석하지 못한다."),
        (DINNER, "세 사람은 회식 메뉴에 대해 이야기한다."),
    ],
)
def test_a_true_sentence_holds_however_it_is_spelled(chat, sentence):
    assert summary(chat, sentence) == sentence


@pytest.mark.parametrize(
    ("chat", "sentence"),
    [
        (PICNIC, "Dora will bring the grill."),
        (PICNIC, "dora_9 will bring the grill."),
        (PICNIC, "the grill is for dora."),
        (PICNIC, "Bob Lee will bring the grill."),
        (PICNIC, "The picnic is in Hyde Park."),
        (PICNIC, "Bob will bring 2 burgers."),
        (PICNIC, "Bob will bring twenty burgers."),
        (PICNIC, "The picnic is on Sunday."),
        (PICNIC, "The picnic is tomorrow."),
        (PICNIC, "The picnic is in May."),
        (PICNIC, "They will meet at 5 am."),
        (PICNIC, "They will meet at 5:30 pm."),
        (PICNIC, "Tickets for the boat are €1,500."),
        (PICNIC, "The map is at https://example.com/Map?id=8."),
        (PICNIC, "The map is at https://example.com/map?id=7."),
        (PICNIC, "The map is at example.org."),
        (PICNIC, "Cy will bring the grill."),
        (PICNIC, "Ann will lend them a cooler."),
        (PICNIC, "Bob asks Cy for a cooler."),
        (PICNIC, "Cy will come."),
        (PICNIC, "Bob will not bring the grill."),
        (PICNIC, "Ann will repaint the garage door by the river."),
        (DINNER, "태호가 식당을 예약한다."),
        (DINNER, "결국 하늘은 식당을 예약한다."),
        (DINNER, "민수가 보람이랑 식당을 예약한다."),
        (DINNER, "토요일 3시에 부산에서 만나기로 했다."),
        (DINNER, "일요일 3시에 강남역에서 만나기로 했다."),
        (DINNER, "토요일 네 시에 강남역에서 만나기로 했다."),
        (DINNER, "토요일 7시에 강남역에서 만나기로 했다."),
        (DINNER, "토요일 3시 반에 강남역에서 만나기로 했다."),
        (DINNER, "내일 강남역에서 만나기로 했다."),
        (DINNER, "민수가 3명으로 식당을 예약한다."),
        (DINNER, "회비는 3만 원이다."),
        (DINNER, "회식은 11월 21일이다."),
        (DINNER, "회식 식당은 하늘이 예약한다."),
        (FAIR, "Pete and Jo will print the flyers."),
        (FAIR, "They will order Spanish posters."),
        (FAIR, "Omar will borrow a card reader from Harriet."),
        (BIRTHDAY, "민호가 케이크를 사기로 했다."),
        (BIRTHDAY, "엄마가 한우집을 예약했다."),
        (BIRTHDAY, "삼촌이 한우집을 예약했다."),
        (BIRTHDAY, "생신 선물로 화장품을 사기로 했다."),
        (BIRTHDAY, "이번 주 토요일이 할머니 생신이다."),
        (BIRTHDAY, "민호는 당직이지만 가기로 했다."),
        (BIRTHDAY, "한우집 예약을 취소했다."),
        (DINNER, "지훈이 식당을 예약한다."),
        (DINNER, "지훈은 출장이지만 간다."),
        (DINNER, "민수는 식당을 예약하지 않는다."),
        (DINNER, "회식 메뉴로 피자를 먹기로 했다."),
    ],
)
def test_a_false_sentence_is_refused(chat, sentence):
    assert summary(chat, sentence) == ""


@pytest.mark.parametrize(
    ("chat", "junk"),
    [
        (PICNIC, ""),
        (PICNIC, "."),
        (PICNIC, "Bob will bring the <unk> grill."),
        (PICNIC, "Bob will bring the grill <extra_id_0>."),
        (PICNIC, "Bob will bring the grill and"),
        (PICNIC, "Bob will bring the."),
        (PICNIC, "Bob will bring the grill..."),
        (PICNIC, "Bob will bring the grill (and burgers."),
        (PICNIC, "Bob will bring the grill, the grill, the grill."),
        (PICNIC, "Bob will bring the griiiiiiiill and burgers."),
        (PICNIC, "Ann, Bob and Ann will meet in the park."),
        (PICNIC, "Ann will meet Ann in the park."),
        (PICNIC, "Bob Kim: yes. The park is by the river."),
        (PICNIC, "I'll bring the grill."),
        (PICNIC, "Picnic in the park?"),
        (PICNIC, "Picnic, Park."),
        (PICNIC, "Ann uses Cy for the picnic."),
        (PICNIC, "He will bring the grill."),
        (DINNER, "#@이름#이 식당을 예약한다."),
        (DINNER, "이름#이름# 식당을 예약한다."),
        (DINNER, "식당을 예약한다 [sep] 국밥을 먹는다."),
        (DINNER, "식당을 예약하고"),
        (DINNER, "식당을 예약하는데."),
        (DINNER, "식당 예약이 필요"),
        (DINNER, "국밥을 국밥을 국밥을 먹는다."),
        (DINNER, "제가 식당 예약할게요."),
    ],
)
def test_junk_never_shows(chat, junk):
    assert summary(chat, junk) == ""


def test_each_sentence_cites_its_own_messages():
    messages = parse_dialogue(PICNIC)
    draft = Draft(messages, ["Bob will bring 12 burgers. They will meet at 5 pm in the park."])
    points = ground(draft, messages, "en")
    assert [(point.sources, point.speaker) for point in points] == [(("2",), None), (("4", "1"), None)]


def test_the_first_candidate_that_holds_as_a_whole_wins():
    whole = "Bob will bring the burgers."
    assert summary(PICNIC, "Cy can't come. Dora will bring burgers.", whole, "Cy can't come.") == whole


def test_in_a_small_chat_the_fuller_of_two_true_candidates_wins():
    fuller = "Bob will bring the grill and burgers."
    assert summary(PICNIC, "Bob will bring the grill.", fuller) == fuller
    first = "Jo will print flyers."
    assert summary(FAIR, first, "Jo will print flyers at work.", in_crowd=True) == first


def test_without_a_whole_candidate_the_sentences_that_hold_remain():
    assert summary(PICNIC, "Bob will bring the grill. Cy will lend a") == "Bob will bring the grill."


def test_a_candidate_that_is_mostly_wrong_gives_nothing():
    assert summary(PICNIC, "Dora has a grill. Eve has a boat. Cy can't come.") == ""


def test_a_pronoun_goes_with_the_sentence_that_it_leans_on():
    candidate = "Cy can't come. The park is by the river. Dora has a grill. She will bring burgers."
    assert summary(PICNIC, candidate) == "Cy can't come. The park is by the river."


def test_a_repeated_sentence_shows_once():
    assert summary(PICNIC, "Bob will bring the grill. " * 3) == "Bob will bring the grill."


def test_a_refuted_sentence_does_not_return_in_other_words():
    reworded = "Cy's bringing the grill."
    assert summary(PICNIC, reworded) == reworded
    assert summary(PICNIC, "Cy will bring the grill.", reworded) == ""


def test_two_versions_of_one_figure_are_both_dropped():
    assert summary("adv: im running 8.19\nadv: 8.10", "adv is running 8.19. adv is running 8.10.") == ""


def test_a_question_that_was_answered_no_is_not_a_plan():
    chat = "Ann: will you drive the truck?\nBob: {}"
    assert summary(chat.format("of course"), "Bob will drive the truck.")
    assert not summary(chat.format("no, my licence expired"), "Bob will drive the truck.")


def test_whoever_says_me_too_shares_the_statement():
    chat = "Ann: I ordered pizza\nBob: me too\nCy: the office is cold"
    assert summary(chat, "Bob ordered pizza.")
    assert not summary(chat, "Cy ordered pizza.")


def test_a_value_from_another_part_of_the_chat_is_refused():
    chat = "Ann: the dentist appointment is on Monday\nBob: and the concert rehearsal is on Friday"
    assert summary(chat, "The concert rehearsal is on Friday.")
    assert not summary(chat, "The concert rehearsal is on Monday.")


@pytest.mark.parametrize(
    ("chat", "sentence", "old", "new"),
    [
        ("Ann: launch is Tuesday\nBob: we moved it to Friday", "The launch is on {}.", "Tuesday", "Friday"),
        ("Ann: launch is Friday instead of Tuesday", "The launch is on {}.", "Tuesday", "Friday"),
        ("Ann: launch April 10\nBob: two weeks later, April 24", "The launch is on April {}.", "10", "24"),
        ("Ann: launch moved from 3pm to 4pm", "The launch is at {}.", "3 pm", "4 pm"),
        ("수아: 회의 화요일이요\n건우: 화욜 말고 금욜로 해요", "회의는 {}이다.", "화요일", "금요일"),
        ("수아: 회의 3시요\n건우: 3시에서 5시로 미뤘어요", "회의는 {}이다.", "3시", "5시"),
    ],
)
def test_only_the_final_value_holds(chat, sentence, old, new):
    assert summary(chat, sentence.format(old), sentence.format(new)) == sentence.format(new)


def test_a_later_piece_of_the_topic_overturns_an_earlier_one():
    topic = parse_dialogue("Ann: launch is Tuesday\nBob: ok\nAnn: pushed to Friday")
    draft = Draft(topic[:2], ["The launch is on Tuesday."])
    assert ground(draft, topic[:2], "en")
    assert not ground(draft, topic, "en")


def test_an_abbreviated_month_ends_no_sentence():
    chat = "Ann: the break runs from dec 21 to jan 11"
    assert summary(chat, "The break is from Dec. 21 to Jan. 11.") == "The break is from Dec. 21 to Jan. 11."
    assert not summary(chat, "The break is from Nov. 21 to Jan. 11.")


def test_a_suggestion_that_a_crowd_passes_on_is_not_a_plan():
    chat = "Ann: should we rent a bus\nBob: {}\nCy: two cars is fine\nDi: leaving early"
    assert summary(chat.format("yes please"), "They will rent a bus.")
    assert not summary(chat.format("too dear, pass"), "They will rent a bus.")


@pytest.mark.parametrize(
    ("question", "holds"), [("where is the board room", True), ("how about the board room", False)]
)
def test_an_answered_inquiry_is_no_failed_suggestion(question, holds):
    chat = f"Tom: {question}?\nKim: top floor, east wing\nMax: the big table"
    assert bool(summary(chat, "The board room is on the top floor.")) == holds


def test_him_is_not_shown_without_the_sentence_that_named_him():
    chat = "Tom: I'm moving on friday\nKen: I can help with the boxes\nTom: thanks"
    assert summary(chat, "Tom is moving on Friday. Ken will help him with the boxes.")
    assert not summary(chat, "Tom is moving on Monday. Ken will help him with the boxes.")


def test_a_garbled_handle_is_an_unknown_name():
    chat = "nubbe: I am mounting the partition\nPenguinista: mount the partition read-only"
    assert summary(chat, "nubbe is mounting the partition with Penguinista.")
    assert not summary(chat, "nubbe is mounting the partition with penguista.")


def test_advice_is_no_deed_of_the_one_who_gives_it():
    chat = "Oga: the card is dead\nBob: Oga: all I can suggest is reading the howto\nCy: morning"
    assert summary(chat, "Bob suggests reading the howto.")
    assert not summary(chat, "Bob needs to read the howto.")


def test_only_is_no_negation():
    assert summary("현우: 수리 접수했습니다\n엄마: 사위밖에 없네", "사위가 수리를 접수했다.")


def test_a_second_subject_takes_its_own_deeds():
    chat = "바람: 장소는 제가 알아볼게요\n미소총무: 결산은 월말까지 카페에 올릴게요"
    assert summary(chat, "바람이 장소를 알아보고 총무가 월말까지 결산을 올린다.")
    assert not summary(chat, "총무가 장소를 알아보고 바람이 월말까지 결산을 올린다.")


def test_the_can_of_korean_is_not_wednesday():
    assert not summary("수아: 회의 할 수 있어요 일 끝나고", "회의는 수요일이다.", "회의는 일요일이다.")


def test_links_that_differ_only_in_hangul_differ():
    chat = "수아: 지도 https://example.com/강릉"
    assert summary(chat, "지도는 https://example.com/강릉 에 있다.")
    assert not summary(chat, "지도는 https://example.com/속초 에 있다.")


def test_a_korean_chat_gets_no_english_summary():
    assert not summary("수아: api server 배포했어요", "The api server.")


def test_decomposed_hangul_reads_like_composed():
    topic = [
        Message("1", None, *(unicodedata.normalize("NFD", text) for text in ("수아", "제가 숙소 예약할게요")))
    ]
    assert ground(Draft(topic, ["수아가 숙소를 예약한다."]), topic, "ko")


def test_a_speaker_called_by_a_number_does_not_vouch_for_it():
    assert not summary("3: the meeting is in the hall\n4: ok", "The meeting is at 3.")


PIECES = st.sampled_from(
    [
        *PICNIC.split(),
        *DINNER.split(),
        *".,?!\"(:'",
        "\U000f0000",
        "\0",
        "İ",
        "٣",
        "²",
        "만",
        "hundred",
        "9" * 50,
    ]
)
TEXTS = st.one_of(st.text(), st.lists(PIECES).map(" ".join), st.lists(PIECES).map("".join))


@given(st.lists(st.tuples(TEXTS, TEXTS), max_size=4), TEXTS, st.sampled_from(["ko", "en"]))
def test_any_text_gives_only_cited_parts_of_the_candidate(turns, candidate, language):
    topic = [Message(str(n), None, speaker, text) for n, (speaker, text) in enumerate(turns)]
    for point in ground(Draft(topic, [candidate, *(f"{text}." for _, text in turns)]), topic, language):
        assert any(
            point.text in " ".join(text.split()) for text in (candidate, *(f"{text}." for _, text in turns))
        )
        assert 1 <= len(point.sources) <= 3
        assert set(point.sources) <= {message.id for message in topic}


@given(st.integers(0, 10**12), st.integers(0, 10**12))
def test_a_number_holds_exactly_when_the_chat_has_it(said, written):
    chat = f"Ann: the invoice total is {said:,} dollars"
    assert summary(chat, f"The invoice total is ${said}.")
    assert bool(summary(chat, f"The invoice total is ${written}.")) == (said == written)


@pytest.mark.parametrize(
    ("answer", "holds"), [("nah", False), ("the invoice went out", False), ("yes", True)]
)
def test_a_promise_takes_on_a_suggestion_only_if_somebody_agreed_to_it(answer, holds):
    chat = f"""
        Ann: the bakery is upset about the late flour
        Bob: should we give them a spare sack
        Cy: {answer}
        Bob: I will visit the bakery today
    """
    assert summary(chat, "Bob will visit the bakery.")
    assert bool(summary(chat, "Bob will visit the bakery with a spare sack.")) == holds


@pytest.mark.parametrize(
    ("chat", "sentence", "holds"),
    [
        (FLAT, "The cellar is at 68% humidity.", True),
        (FLAT, "Lou will email the landlord at lunch.", True),
        (FLAT, "Lou will warn the neighbours.", True),
        (FLAT, "Max suggests the dehumidifier.", True),
        (FLAT, "Max's broadband contract ends soon.", True),
        (FLAT, "Ida has been climbing since Sunday.", False),
        (FLAT, "Max will run the dehumidifier.", False),
        (FLAT, "Ida's broadband contract ends soon.", False),
        (FLAT, "Max and Lou will warn the neighbours.", False),
        (FLAT, "Lou will warn the neighbours on Thursday.", False),
        (FLAT, "Lou will bring a ladder.", False),
        (FLAT, "The landlord has a new key.", False),
        (FLAT, "Max can be home for that.", False),
        (FLAT, "Ida and Max are discussing the cellar.", False),
        (FAIR, "The plumber ordered a new router.", False),
        (FAIR, "Jo, Pete and Zed like the stall. The plumber cancelled.", False),
        (TRIP, "강릉으로 여행을 가기로 했다.", True),
        (TRIP, "12월 21일에 강릉으로 여행을 간다.", True),
        (TRIP, "숙소를 예약하기로 했다.", True),
        (TRIP, "렌터카를 빌리기로 했다.", False),
        (TRIP, "강릉에서 서핑을 배우기로 했다.", False),
    ],
)
def test_a_topic_out_of_a_crowded_chat_needs_proof_for_each_part_of_a_sentence(chat, sentence, holds):
    assert summary(chat, sentence, in_crowd=True) == (sentence if holds else "")
