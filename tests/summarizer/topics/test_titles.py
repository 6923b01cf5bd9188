import pytest

from summarizer.topics.lines import read_lines
from summarizer.topics.titles import Titles
from tests.support.analysis import chat


def title_of(script):
    lines = read_lines(chat(script))
    return Titles([lines]).of(lines)


def test_it_is_the_subject_without_particles():
    found = title_of("""
        09:00 관리실: 물탱크 청소를 목요일에 합니다
        09:01 산들: 물탱크 청소는 몇 시부터요?""")
    assert found == "물탱크 청소"


def test_it_holds_no_date_amount_or_verdict_that_could_be_untrue():
    found = title_of("""
        09:00 수아: 워크숍 취소 아니고 금요일 3시야
        09:01 건우: 워크숍 취소 된 줄 알았네 5만원 냈는데""")
    assert found == "워크숍"


def test_people_are_not_subjects():
    found = title_of("""
        09:00 Priya Nair: the payroll report is late
        09:01 Tom: Priya, which payroll report?
        09:02 Tom: Priya?""")
    assert found == "payroll report"


def test_a_loanword_is_never_shown_in_pieces():
    found = title_of("09:00 도윤: 마이그레이션 같이 나가요\n09:01 재혁: 마이그레이션 서버에서 돌려요")
    assert set(found.split(" · ")) <= {"마이그레이션", "서버", "마이그레이션 서버"}


def test_without_a_noun_it_quotes_the_opening():
    assert title_of("09:00 Ann: ok see you") == "“ok see you”"


def test_a_participle_names_a_thing_but_never_states_its_fate():
    assert title_of("09:00 Ann: shared dashboards delayed") == "shared dashboards"


def test_it_begins_with_the_subject_as_it_was_raised():
    found = title_of("""
        09:00 수아: 종강여행 오늘은 정하자
        09:01 예린: 강릉은?
        09:02 준서: 강릉 좋다
        09:03 건우: 강릉 가자""")
    assert found == "종강여행 · 강릉"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("ill warn the neighbours in advance", "neighbours"),
        ("nooo can you unclog the sink", "sink"),
        ("dammit, the boiler is so rusty", "boiler"),
        ("unplug the router", "router"),
        ("안내 물탱크는 목요일에 비웁니다", "물탱크"),
        ("합주실 됩니당", "합주실"),
    ],
)
def test_verbs_adjectives_exclamations_and_vague_nouns_name_nothing(text, title):
    assert title_of(f"09:00 Ann: {text}") == title


def test_a_name_keeps_the_capital_that_anybody_gave_it():
    assert title_of("09:00 Ann: brightline is cheaper\n09:01 Bob: go with Brightline") == "Brightline"


def test_a_topic_that_is_not_shown_is_named_by_its_first_phrase():
    lines = read_lines(chat("09:00 Ann: hi\n09:01 Bob: the payroll report is late, and so is the bonus"))
    assert Titles([lines]).brief(lines) == "payroll report"
