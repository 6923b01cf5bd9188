import unicodedata

import pytest

from summarizer.digest import Point
from summarizer.highlights import waiting_for
from summarizer.message import Message
from tests.support.highlights import texts, topics_of


def is_for(names, text):
    return bool(waiting_for([Message("1", None, "태민", text)], names, []))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("김수아", "수아야 어디야"),
        ("김수아", "수아님이 보내주신대요"),
        ("김수아", "그건 수아한테 물어봐"),
        ("김수아", "김수아 팀장님께 전달했어요"),
        ("김수아", "역시 수아ㅋㅋㅋ"),
        ("김수아", unicodedata.normalize("NFD", "수아가 한대")),
        ("103동 둥이아빠", "둥이아빠님 택배요"),
        ("박지원", "지원아 밥 먹자"),
        ("박지원", "지원이가 한대"),
        ("@sua_kim", "cc @Sua_Kim."),
        ("Ravi Menlo", "that is ravi's job"),
        ("Will Hart", "I asked Will about it"),
        ("Will Hart", "Will, lunch?"),
        ("C++ (dev)", "ask c++ (dev) first"),
    ],
)
def test_a_member_is_found_by_any_form_of_their_name(name, text):
    assert is_for([name], text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("김수아", "박수아 선수 봤어?"),
        ("김수아", "할수아니 옥수아파트"),
        ("김수아", "수아레스 골"),
        ("박지원", "지원이 끊겼대요"),
        ("이하늘", "하늘 좀 봐"),
        ("@sua", "@sua_kim hi"),
        ("sua", "mail sua@example.com or see https://example.com/sua"),
        ("Ann", "the annual planning"),
        ("Will Hart", "Will it rain? It will."),
        ("May Lee", "due in May"),
        ("Don Li", "don't"),
        ("", "anything at all"),
    ],
)
def test_a_name_inside_or_equal_to_another_word_is_no_mention(name, text):
    assert not is_for([name], text)


def test_a_namesake_s_full_name_is_no_mention():
    (messages,) = topics_of("Ravi Shah: morning\nAnn: Ravi Shah has the keys\nAnn: Ravi Menlo has the van")
    assert texts(waiting_for(messages, ["Ravi Menlo"], [])) == ["Ravi Menlo has the van"]


def test_replies_count_and_questions_and_requests_come_first():
    (messages,) = topics_of("""
        수아: 수아 왔습니다
        태민>1: 반가워요
        가은: 날씨 좋네요
        가은: 수아님 명단 보내주세요
        소율: 수아야 몇 시에 와?
    """)
    assert waiting_for(messages, ["수아"], ["1"]) == [
        Point("수아님 명단 보내주세요", ("4",), "가은"),
        Point("수아야 몇 시에 와?", ("5",), "소율"),
        Point("반가워요", ("2",), "태민"),
    ]
