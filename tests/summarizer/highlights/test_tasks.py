import pytest

from summarizer.digest import Action, Point
from tests.support.highlights import highlights_of


def after_a_plan(text, language="ko"):
    plan = "행사 준비 시작하자" if language == "ko" else "let's get the fair ready"
    return highlights_of(f"가은: {plan}\n태민: {text}").actions


@pytest.mark.parametrize(
    ("promise", "due"),
    [
        ("현수막은 제가 금요일까지 주문할게요", "금요일까지"),
        ("명단 담주 화욜 오전까지 정리하겠습니다", "담주 화욜 오전까지"),
        ("대관료는 이번 주말에 알아볼께용", "이번 주말"),
        ("회의실 잡을게요", None),
        ("생수는 그날 아침에 제가 갖다둘게요", "그날 아침"),
        ("스피커는 집에서 가져감", None),
        ("사진은 내가", None),
        ("구급함 챙길게요", None),
        ("접수는 제가 한꺼번에", None),
        ("버너는 내 차지", None),
        ("제 트럭 가져오지요", None),
        ("calling the printer now", None),
        ("영수증은 내가 챙기마", None),
        ("견적서 낼 오후에 보냅니다", "낼 오후"),
        ("프린터가 안돼서 문구점에서 뽑아올게", None),
        ("대관료는 내가 낼 테니까 금요일까지 보내줘", None),
        ("월요일 회의 자료는 내일까지 만들게요", "내일까지"),
        ("월요일 회의 자료는 내일 만들게요", None),
        ("ill send the invoice by friday", "by friday"),
        ("I can bring the projector", None),
        ("printing the badges tonight", "tonight"),
        ("leave the banner to me", None),
    ],
)
def test_a_promise_has_its_speaker_as_owner(promise, due):
    assert after_a_plan(promise, "en" if promise.isascii() else "ko") == (
        Action(promise, "태민", due, ("2",), "태민"),
    )


@pytest.mark.parametrize(
    "text",
    [
        "먼저 들어가볼게요",
        "자료 잘 보겠습니다",
        "의견 참고하겠습니다",
        "네 알겠습니다",
        "준비하려면 힘들겠습니다",
        "요즘 할게 많다",
        "현수막은 제가 어제 주문했어요",
        "현수막은 제가 못 할 것 같아요",
        "현수막은 제가 주문할까요?",
        "택배가 내일 옴",
        "짝꿍이랑 모둠 친구들 봐주세요",
        "날짜 적어둡니다",
        "설명이 너무 길게",
        "퇴사하고 카페 차릴게요",
        "I'll be late",
        "I'm going to Lisbon tomorrow",
        "I might send the invoice",
        "I will not send the invoice",
        "the printer won't let me print",
        "the baby is ill again",
        "thanks, I will look into the driver",
    ],
)
def test_these_promise_nothing(text):
    assert after_a_plan(text, "en" if text.isascii() else "ko") == ()


def test_a_promise_in_idle_talk_or_one_that_is_laughed_at_is_no_task():
    assert highlights_of("가은: 날씨 좋다\n태민: 한강에 집 살게").actions == ()
    assert highlights_of("가은: 행사 준비하자\n태민: 가수는 내가 부를게\n소율: ㅋㅋㅋㅋ").actions == ()


@pytest.mark.parametrize(
    ("script", "owner", "due"),
    [
        ("가은: 태민님 견적서 목요일까지 부탁드려요\n김태민: 넵", "김태민", "목요일까지"),
        ("가은: 태민아 명단 정리해줘\n소율: 좋아\n태민: 응 내일 할게", "태민", "내일"),
        ("가은: 현수막 찾아올 사람?\n태민: 저요", "태민", None),
        ("Ann: Bo, can you book the van?\nBo Lind: sure", "Bo Lind", None),
    ],
)
def test_an_accepted_request_is_quoted_and_belongs_to_who_accepted(script, owner, due):
    (action,) = highlights_of(script).actions
    speaker, _, request = script.splitlines()[0].partition(": ")
    assert (action.text, action.speaker, action.owner, action.due) == (request, speaker, owner, due)


@pytest.mark.parametrize(
    "script",
    [
        "가은: 태민님 견적서 목요일까지 부탁드려요\n태민: 죄송한데 이번엔 못해요",
        "가은: 견적서 좀 봐주세요\n태민: 넵\n소율: 넵",
        "ann: bo: the driver is in the extras repo\nbo: ok",
        "가은: 행사 준비하자\n태민: 현수막은 내가 맡을게\n...\n태민: 미안 현수막 못하겠다",
    ],
)
def test_refused_unaddressed_advised_or_withdrawn_is_no_task(script):
    assert highlights_of(script).actions == ()


def test_a_list_of_roles_gives_a_task_to_each_name():
    actions = highlights_of("""
        가은: 역할 나눌게요⏎- 장보기: 태민⏎- 정산: 소율, 일요일까지⏎- 날씨는 맑음
        태민: 넵
        소율: 넵
    """).actions
    assert [(action.text, action.owner, action.due) for action in actions] == [
        ("장보기: 태민", "태민", None),
        ("정산: 소율, 일요일까지", "소율", "일요일까지"),
    ]


def test_the_limit_keeps_tasks_with_a_date_and_shows_them_in_order():
    script = """
        가은: 행사 준비하자
        태민: 현수막은 금요일까지 주문할게
        소율: 사진은 내가 찍을게
        하준: 명단은 내일까지 정리할게
    """
    assert [action.owner for action in highlights_of(script, limit=2).actions] == ["태민", "하준"]


def test_a_task_that_is_reported_done_gives_way_to_an_open_one():
    script = """
        가은: 행사 준비하자
        태민: 현수막은 금요일까지 주문할게
        소율: 사진은 내가 찍을게
    """
    assert [action.owner for action in highlights_of(script, limit=1).actions] == ["태민"]
    done = highlights_of(f"{script}...\n태민: 현수막 주문했어", limit=1)
    assert [action.owner for action in done.actions] == ["소율"]


def test_in_a_help_channel_only_a_step_with_a_date_is_a_task():
    crowd = "".join(f"user{number}: hello\n" for number in range(12))
    request = "Ann: Bo, can you paste the log{}?\nBo Lind: sure"
    assert highlights_of(request.format("")).actions
    assert not highlights_of(crowd + request.format("")).actions
    assert highlights_of(crowd + request.format(" by friday")).actions


def test_a_task_comes_with_the_question_that_it_replies_to():
    script = "가은: 겨울 산행 준비하자\n태민: 아이젠이 없는데 사야할까요\n소율{}: 사지마요 토욜에 들고갈게"
    (replied,) = highlights_of(script.format(">2")).actions
    assert replied.answers == Point("아이젠이 없는데 사야할까요", ("2",), "태민")
    (merely_next,) = highlights_of(script.format("")).actions
    assert merely_next.answers is None
