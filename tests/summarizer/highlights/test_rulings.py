import pytest

from tests.support.highlights import highlights_of, texts

CHAIRED = """
    가은: 총회는 대강당으로 확정
    태민: 넵
    ---
    가은: 태민님 명단 부탁해요
    태민: 넵
    ---
    소율: 간식은 어떻게 해요?
"""


def decided(script):
    return [text for text in texts(highlights_of(script).decisions) if "총회" not in text]


@pytest.mark.parametrize(
    "ruling", ["간식은 빼고 음료만요", "간식은 각자", "간식비 3천원", "과자는 다음에 보고 이번엔 김밥"]
)
def test_the_chair_settles_a_question_flatly(ruling):
    assert decided(f"{CHAIRED}가은: {ruling}") == [ruling]


@pytest.mark.parametrize(
    "answer",
    [
        "태민: 간식비 3천원",
        "가은: 간식이 중요하긴 해",
        "가은: 난 음료만",
        "가은: 간식비 3천원 ㅋㅋㅋ",
        "가은: 태민님 간식비 3천원만요",
        "가은: 간식비 3천원이라는 말도 있는데",
        "가은: 간식비 3천원\n태민: 그건 너무 비싸요",
    ],
)
def test_one_sign_a_joke_an_errand_or_a_disputed_figure_is_no_ruling(answer):
    assert decided(CHAIRED + answer) == []


def test_between_two_people_a_flat_answer_only_informs():
    assert decided(CHAIRED.replace("소율", "태민") + "가은: 간식비 3천원") == []


def test_a_ruling_is_quoted_and_not_the_proposal_that_it_turns_down():
    assert decided("""
        Ann: what about charging the kids
        Bo: no way
        Cy: kids stay free
        Bo: fine by me
    """) == ["kids stay free"]


def test_a_ruling_is_not_joined_to_one_that_was_reversed():
    assert decided(f"""{CHAIRED}가은: 과자는 다음에 보고
        가은: 시식은 목요일 2시로 하자
        태민: 좋아
        ...
        태민: 목요일 조리실 못 쓴대
    """) == ["과자는 다음에 보고"]
