import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.quality import score, shown_text
from summarizer.message import Message
from summarizer.options import Engine, Length
from summarizer.pipeline import Summarizer
from summarizer.text.clipping import width
from tests.support.analysis import CHATS, MIDNIGHT, ScriptedModel, busy_chat, chat, sample

digest = Summarizer(Engine.TEXTRANK).digest

TEXTS = st.sampled_from([m.text for m in sample("ko_lab") + sample("en_house")]) | st.text(
    st.characters(), max_size=30
)
IDS = st.none() | st.integers(0, 30).map(str)
TIMES = st.none() | st.integers(0, 2000).map(lambda minutes: MIDNIGHT + timedelta(minutes=minutes))
CHAT = st.lists(
    st.tuples(TIMES, st.sampled_from(["수아", "Ann Lee", "", "a|b"]), TEXTS, IDS, IDS), max_size=30
).map(lambda rows: [Message(str(number), *row) for number, row in enumerate(rows)])


@given(CHAT, st.integers(0, 10), st.sampled_from([Engine.TEXTRANK, Engine.SUMMA]), st.sampled_from(Length))
def test_any_chat_gives_a_well_formed_digest(messages, start, engine, length):
    window = {message.id: message for message in messages[start:]}
    found = Summarizer(engine).digest(messages[start:], before=messages[:start], length=length)
    assert sorted(id_ for topic in found.topics for id_ in topic.message_ids) == sorted(window)
    shown = [topic.shown for topic in found.topics]
    assert shown == sorted(shown, reverse=True)
    assert any(shown) == bool(window)
    for topic in found.topics:
        assert topic.title
        for point in topic.points:
            assert set(point.sources) <= set(topic.message_ids)
            assert {window[source].speaker for source in point.sources} == {point.speaker}
            said = " ".join(word for source in point.sources for word in window[source].text.split())
            assert all(word in said for word in point.text.replace("…", " ").split())


def test_no_messages_give_an_empty_digest():
    found = digest([], before=sample("ko_band"))
    assert (found.messages, found.topics, found.first, shown_text(found.to_json())) == (0, (), None, "")


def test_nothing_from_before_the_window_is_shown():
    messages = chat("""
        09:00 Ann: the Zanzibar invoice needs approval by Friday, who has it?
        09:01 Bob: I will approve the invoice today
        09:02 Cy: the invoice total is $400""")
    found = digest(messages[1:], before=messages[:1])
    assert "Zanzibar" not in str(found)
    assert "Ann" not in str(found)
    assert (found.messages, found.speakers, found.first) == (2, 2, messages[1].time)


def test_small_talk_sinks_into_one_hidden_topic():
    found = digest(sample("ko_band"))
    assert (found.topics[-1].title, found.topics[-1].shown) == ("잡담", False)
    assert {"1", "4", "15", "18"} <= set(found.topics[-1].message_ids)
    assert "합주" in found.topics[0].title


def test_a_notice_of_one_message_is_not_small_talk():
    found = digest(chat("08:00 건우: 졸려ㅋㅋ\n08:01 준서: 나도ㅋㅋ\n12:00 관리실: 내일 10시 단수"))
    assert [topic.summary for topic in found.topics if topic.shown] == ["내일 10시 단수"]


REVERSED = chat("""
    09:00 Ann: the spring fundraiser needs a plan, we are $900 short
    09:01 Ann: let's do a car wash on April 10
    09:02 Bob: sounds good
    12:00 Cy: the printer on the landing needs 2 new toner cartridges
    12:01 Bob: which printer, the one from 2019?
    15:00 Dee: bad news, the town has banned hosepipes through May
    15:01 Ann: then let's do a quiz night on April 24 instead
    15:02 Bob: sounds good""")


@pytest.mark.parametrize("engine", [Engine.TEXTRANK, Engine.SUMMA, Engine.AUTO])
def test_a_plan_that_was_reversed_in_another_topic_is_not_told_in_its_own(engine):
    model = ScriptedModel(lambda messages: ["Ann will do a car wash on April 10."])
    found = Summarizer(engine, model).digest(REVERSED, length=Length.LONG)
    assert not any({"2", "6"} <= set(topic.message_ids) for topic in found.topics)
    text = shown_text(found.to_json())
    assert "April 10" not in text
    assert "April 24" in text


@pytest.mark.parametrize("name", ["en_festival", "en_house", "ko_lab"])
def test_a_short_dense_chat_keeps_to_about_a_third_of_its_length(name):
    assert score(CHATS / f"fresh_{name}.jsonl", Engine.TEXTRANK).length <= 0.38


def test_a_digest_leaves_the_cycle_collector_on():
    digest(REVERSED)
    assert gc.isenabled()


def test_a_day_of_5000_messages_is_one_screen_from_morning_to_night():
    messages = busy_chat(5000, 12)
    found = digest(messages)
    shown = [topic for topic in found.topics if topic.shown]
    assert sum(width(topic.title + topic.summary) for topic in shown) < 1400
    assert {int(topic.message_ids[len(topic.message_ids) // 2]) * 4 // 5000 for topic in shown} == {
        0,
        1,
        2,
        3,
    }


def test_a_longer_digest_shows_more():
    messages = busy_chat(600, 60)
    short, normal, long = (len(shown_text(digest(messages, length=length).to_json())) for length in Length)
    assert short * 1.3 < normal < long / 1.3


@pytest.mark.parametrize(
    ("script", "language", "subject"),
    [
        (
            "09:00 田中: おはよう\n09:01 佐藤: 会議は水曜日の3時です\n09:02 鈴木: 会議の資料を送ります",
            "ja",
            "会議",
        ),
        ("09:00 小明: 哈哈\n09:01 小红: 周六7点吃火锅\n09:02 小刚: 火锅我来订", "zh", "火锅"),
        (
            "09:00 Ana: hola\n09:01 Luis: el presupuesto es de 300\n09:02 Eva: yo llevo el presupuesto",
            "es",
            "presupuesto",
        ),
    ],
)
def test_other_languages_are_quoted_sensibly(script, language, subject):
    found = digest(chat(script))
    assert found.language == language
    assert subject in found.topics[0].title
    assert "2" in found.topics[0].to_json()["sources"]


def test_summa_is_named_only_where_it_chose_the_quotations():
    related = chat(
        "09:00 Ann: the boiler is leaking water\n09:01 Bob: the boiler valve leaks\n09:02 Cy: fix the valve"
    )
    topics = Summarizer(Engine.SUMMA).summarize_topics([related, chat("09:00 Ann: hello")])
    assert [(topic.engine, topic.shown) for topic in topics] == [("summa", True), ("textrank", True)]


def test_threads_share_a_summarizer():
    chats = [busy_chat(150, 60, seed) for seed in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(digest, chats)) == [digest(messages) for messages in chats]


def test_a_quoted_digest_imports_nothing_heavy():
    program = """
import sys
from summarizer.pipeline import Engine, Message, Summarizer
Summarizer(Engine.AUTO).digest([Message("1", None, "수아", "내일 3시 회의")])
print(*{"torch", "transformers", "scipy", "summa", "numpy"} & sys.modules.keys())"""
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=CHATS.parents[1], capture_output=True, check=True
    )
    assert run.stdout.strip() == b""


def test_topics_and_facts_of_the_group_chats(shared):
    scores = [score(path, Engine.TEXTRANK) for path in (shared / "data/group_chats").glob("*.jsonl")]
    assert mean(each.overlap for each in scores) >= 0.75
    assert sum(each.facts_shown for each in scores) >= 0.7 * sum(each.facts for each in scores)
    assert max(each.length for each in scores) <= 0.35


def test_topics_of_a_public_channel(shared):
    assert (
        mean(score(path, Engine.TEXTRANK).overlap for path in (shared / "data/irc").glob("*.jsonl")) >= 0.72
    )


def test_topics_of_the_sample_chats():
    assert mean(score(path, Engine.TEXTRANK).overlap for path in CHATS.glob("fresh_*.jsonl")) >= 0.75
