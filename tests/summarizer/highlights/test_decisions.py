import pytest

from summarizer.digest import Point
from tests.support.highlights import highlights_of, texts


def decided(script):
    return texts(highlights_of(script).decisions)


@pytest.mark.parametrize(
    ("proposal", "consent"),
    [
        ("워크숍은 양평에서 하자", "좋아"),
        ("워크숍 장소 양평 어때요?", "ㅇㅋ 좋습니다"),
        ("포스터는 파란색 쓰는 게 어떨까요", "찬성이요"),
        ("회의록은 돌아가면서 쓰죠", "22"),
        ("참가비 2만원씩 걷으면 안될까요", "👍"),
        ("How about the ferry terminal?", "works for me"),
        ("lets use the blue logo", "+1"),
    ],
)
def test_the_agreed_proposal_is_quoted_and_the_consent_cited(proposal, consent):
    assert highlights_of(f"가은: {proposal}\n태민: {consent}").decisions == (
        Point(proposal, ("1", "2"), "가은"),
    )


@pytest.mark.parametrize(
    "statement",
    [
        "숙소는 호반리조트로 확정",
        "뒤풀이는 족발집에서 하기로 했어요",
        "총회는 14일 토요일 2시입니다",
        "다음 달부터 주차비는 3만원 받습니다",
        "We decided to keep the old domain",
        "ok, sushi it is",
    ],
)
def test_a_choice_stated_as_made_needs_no_consent(statement):
    assert decided(f"가은: {statement}") == [statement]


@pytest.mark.parametrize(
    "script",
    [
        "가은: 워크숍은 양평에서 하자",
        "가은: 워크숍은 양평에서 하자\n가은: 좋아",
        "가은: 워크숍은 양평으로 하자\n태민: 거긴 너무 멀어",
        "가은: 워크숍은 양평에서 하자\n태민: 좋은데 비싸서 안돼",
        "가은: 워크숍은 양평에서 하자\n...\n태민: 좋아",
        "가은: 장소는 오늘 꼭 정하자\n태민: 좋아",
        "가은: 점심 국수 먹자\n태민: 좋아",
        "가은: 아마 양평으로 할 것 같아\n태민: ㅇㅋ",
        "가은: 옆 팀은 제주로 가기로 했대\n태민: 좋겠다",
        "가은: 새로 산 의자\n태민: 좋네",
        "가은: 저는 토요일 3시 가능해요",
        "Ann: let's rent the barn\nBo: no, too expensive",
        "Ann: I moved to Leeds in May\nBo: great",
        "Ann: that is how it is",
    ],
)
def test_nothing_is_decided(script):
    assert decided(script) == []


def test_consent_goes_to_the_message_that_it_replies_to():
    assert decided("""
        가은: 현수막은 노란색 쓰자
        태민: 배경음악은 재즈 어때
        소율>1: 좋아
    """) == ["현수막은 노란색 쓰자"]


def test_proposal_echo_and_confirmation_are_one_decision():
    (decision,) = highlights_of("""
        가은: 양평 어때
        태민: 양평 좋다
        소율: 찬성
        하준: 그럼 워크숍은 양평으로 확정
    """).decisions
    assert decision == Point("그럼 워크숍은 양평으로 확정", ("4", "1", "2"), "하준")


def test_a_sentence_over_two_messages_is_quoted_whole():
    assert decided("가은: 예산이 빠듯하니까\n가은: 버스는 한 대만 빌리자\n태민: 좋아") == [
        "예산이 빠듯하니까 버스는 한 대만 빌리자"
    ]


def test_of_a_long_message_only_the_deciding_sentence_is_quoted():
    filler = "Thanks to everybody who came along to the long meeting in the cold hall. "
    assert decided(f"Ann: {filler}We decided to repaint the boathouse. More soon.") == [
        "We decided to repaint the boathouse."
    ]


@pytest.mark.parametrize("gap", ["...", "---"], ids=["same topic", "another topic"])
@pytest.mark.parametrize(
    ("first", "news", "second"),
    [
        ("숙소는 호반리조트로 하자", "호반리조트 만실이래", "그럼 별빛펜션으로 하자"),
        ("숙소는 호반리조트로 하자", "거기 문 닫았대", "별빛펜션으로 하자"),
        ("숙소는 호반리조트로 하자", "후기에 벌레 사진이 가득", "그냥 별빛펜션 가자"),
        ("모임은 토요일 3시로 하자", "나 그날 당직이야", "일요일 5시로 하자"),
        ("할인은 30프로로 하자", "원가표 봤어", "10프로로 하자"),
        ("Let's meet on Tuesday", "ugh, I can't do Tuesday", "Let's meet on Friday"),
        ("Let's book the boathouse", "bad news, they shut down", "Let's book the library"),
    ],
)
def test_only_the_final_state_is_shown(first, news, second, gap):
    yes = "agreed" if first.isascii() else "좋아"
    assert decided(f"A: {first}\nB: {yes}\n{gap}\nC: {news}\nA: {second}\nB: {yes}") == [second]


@pytest.mark.parametrize("news", ["호반리조트 예약 취소됐어", "아까 그거 취소", "호반리조트 공사한대"])
def test_a_decision_that_falls_through_is_not_shown_even_with_no_successor(news):
    assert decided(f"가은: 숙소는 호반리조트로 하자\n태민: 좋아\n---\n소율: {news}") == []


def test_bad_news_about_one_decision_leaves_the_others():
    assert decided("""
        가은: 숙소는 호반리조트로 하자
        태민: 좋아
        ---
        가은: 회비는 5만원으로 하자
        태민: 좋아
        ---
        소율: 호반리조트 만실이래
    """) == ["회비는 5만원으로 하자"]


def test_talk_that_names_what_fell_through_spares_other_choices_of_its_kind():
    assert decided("""
        가은: 숙소는 호반리조트로 하자
        태민: 좋아
        ---
        가은: 현수막은 노란색으로 하자
        태민: 좋아
        ---
        소율: 호반리조트 만실이래
        태민: 진짜야
        하준: 검색해 보니까 거기 옆에 방 없대
        가은: 그럼 별빛펜션으로 하자
    """) == ["현수막은 노란색으로 하자", "그럼 별빛펜션으로 하자"]


def test_news_finds_a_name_that_the_dictionary_lacks():
    assert decided("가은: 연습은 한빛중으로 하자\n태민: 좋아\n---\n소율: 한빛중 배구부가 쓴대요") == []


def test_a_report_about_that_week_and_a_new_choice_undo_the_old_one():
    assert decided("""
        가은: 여행은 양양으로 하자
        태민: 좋아
        ---
        소율: 그 주는 방값이 두 배네
        하준: 텐트 치자
        태민: 싫어
        가은: 그럼 여수로 하자
    """) == ["그럼 여수로 하자"]


@pytest.mark.parametrize("approval", ["저도 남색", "거기 주차장 좋아요"])
def test_approval_of_what_was_named_later_does_not_go_to_the_proposal(approval):
    script = f"가은: 단체복은 분홍 입자\n태민: 남색 시안이랑 매장 사진 왔어요\n소율: {approval}"
    assert "단체복은 분홍 입자" not in decided(script)


def test_a_list_of_options_is_not_shown_as_the_choice():
    assert decided("가은: 소풍 날짜는 8일이랑 15일 중에서요\n태민: 8일에 한표요") == []


def test_a_bare_value_comes_with_what_it_answers():
    (decision,) = highlights_of("가은: 라떼 가격은 6800 어떠냐\n태민: 좀 세요\n가은: 그럼 6200원").decisions
    assert decision == Point(
        "그럼 6200원", ("3", "1"), "가은", Point("라떼 가격은 6800 어떠냐", ("1",), "가은")
    )


@pytest.mark.parametrize(
    ("between", "question"), [("", "전부 환불 처리할까요?"), ("소율: 문의가 계속 들어와요\n", None)]
)
def test_a_ruling_comes_with_the_question_just_before_it(between, question):
    script = f"태민: 전부 환불 처리할까요?\n{between}가은: 적립금 3천원씩 드리기로 합시다\n태민: 네 좋아요"
    (decision,) = highlights_of(script).decisions
    assert (decision.answers and decision.answers.text) == question
