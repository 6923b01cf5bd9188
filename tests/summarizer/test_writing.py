"""The pipeline with a model: grounding, falling back, caching and preparing."""

import logging
from dataclasses import replace

import pytest

from summarizer.errors import YoyakError
from summarizer.options import Engine, Length
from summarizer.pipeline import Summarizer
from tests.support.analysis import MemoryCache, ScriptedModel, chat

DAY = chat("""
    09:00 Ann: the boiler in the basement is leaking water
    09:01 Bob: is the boiler off?
    09:02 Ann: yes, since 8am
    12:00 Cy: the printer on the landing needs a new toner cartridge
    12:01 Bob: which printer, the one from 2019?
    12:02 Cy: yes
    16:00 Dee: the parking garage gets new gates in March
    16:01 Ann: all 3 gates of the garage?
    16:02 Dee: yes""")


def engines(digest):
    return [topic.engine for topic in digest.topics if topic.shown]


def test_topics_are_written_by_the_model_and_cite_their_messages():
    reports = []
    digest = Summarizer(Engine.AUTO, ScriptedModel()).digest(
        DAY, progress=lambda *report: reports.append(report)
    )
    assert engines(digest) == ["scripted"] * 3
    [point] = digest.topics[0].points
    assert (point.text, point.speaker) == ("The boiler in the basement is leaking water.", None)
    assert "1" in point.sources
    assert reports == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize("engine", [Engine.TEXTRANK, Engine.SUMMA])
def test_a_quoting_engine_never_asks_for_a_model(engine):
    model = ScriptedModel()
    Summarizer(engine, model).digest(DAY)
    Summarizer(engine, model).prepare(DAY, MemoryCache(), lambda: False)
    assert model.asked == []


def test_the_model_is_chosen_by_each_topics_language():
    korean = chat("20:00 수아: 숙소 예약은 금요일까지 해야 돼\n20:01 건우: 숙소 두 곳 중에 어디로 해?")
    model = ScriptedModel()
    digest = Summarizer(Engine.AUTO, model).digest(DAY + [replace(m, id=f"k{m.id}") for m in korean])
    assert engines(digest) == ["scripted"] * 3 + ["textrank"]
    assert sorted(model.asked) == ["en", "ko"]


def test_a_spanish_chat_never_reaches_the_english_model():
    model = ScriptedModel()
    messages = chat("""
        09:00 Ana: la reunión del proyecto es el jueves a las 4 en la oficina
        09:01 Eva: vale, yo llevo el presupuesto del proyecto para los clientes
        15:00 Luis: ok meeting link 5pm https://example.com/m""")
    Summarizer(Engine.AUTO, model).digest(messages)
    assert model.written == []


def test_one_failing_topic_is_quoted_and_its_text_stays_out_of_the_log(caplog):
    working = ScriptedModel().script

    def script(messages):
        if "printer" in messages[0].text:
            raise MemoryError(messages[0].text)
        return working(messages)

    with caplog.at_level(logging.WARNING):
        digest = Summarizer(Engine.AUTO, ScriptedModel(script)).digest(DAY)
    assert engines(digest) == ["scripted", "textrank", "scripted"]
    assert "MemoryError" in caplog.text
    assert "printer" not in caplog.text


def test_a_model_that_must_load_and_cannot_is_an_error():
    class Missing:
        def writer_for(self, language):
            raise YoyakError("no model")

    with pytest.raises(YoyakError):
        Summarizer(Engine.MODEL, Missing()).digest(DAY)


def test_an_invention_is_quoted_instead_and_not_generated_again():
    model, cache = ScriptedModel(lambda messages: ["Zebulon paid $999 in Paris."]), MemoryCache()
    for _ in range(2):
        assert engines(Summarizer(Engine.AUTO, model).digest(DAY, cache=cache)) == ["textrank"] * 3
    assert len(model.written) == 3


def test_after_the_deadline_cached_topics_are_used_and_the_rest_quoted():
    model, cache = ScriptedModel(), MemoryCache()
    summarizer = Summarizer(Engine.AUTO, model)
    first = summarizer.digest(DAY, cache=cache, stop=lambda: len(model.written) >= 1)
    assert sorted(engines(first)) == ["scripted", "textrank", "textrank"]
    assert summarizer.digest(DAY, cache=cache, stop=lambda: True) == first
    assert engines(summarizer.digest(DAY, cache=cache)) == ["scripted"] * 3
    assert len(model.written) == 3


def test_after_preparing_a_request_generates_nothing():
    model, cache = ScriptedModel(), MemoryCache()
    summarizer = Summarizer(Engine.AUTO, model)
    summarizer.prepare(DAY, cache, lambda: False)
    assert sorted(ids for _, ids in cache.entries.values()) == [
        ["1", "2", "3"],
        ["4", "5", "6"],
        ["7", "8", "9"],
    ]
    assert summarizer.digest(DAY, cache=cache) == Summarizer(Engine.AUTO, ScriptedModel()).digest(DAY)
    assert engines(summarizer.digest(DAY[3:], before=DAY[:3], cache=cache)) == ["scripted"] * 2
    assert len(model.written) == 3


def test_an_edit_or_another_model_misses_the_cache():
    cache, same, other = MemoryCache(), ScriptedModel(), ScriptedModel(fingerprint="2")
    Summarizer(Engine.AUTO, ScriptedModel()).digest(DAY, cache=cache)
    Summarizer(Engine.AUTO, same).digest([*DAY[:-1], replace(DAY[-1], text="no")], cache=cache)
    Summarizer(Engine.AUTO, other).digest(DAY, cache=cache)
    assert (same.written, len(other.written)) == ([["7", "8", "9"]], 3)


def test_a_broken_cache_costs_no_summary():
    class Broken:
        def get(self, *arguments):
            raise OSError

        put = get

    assert engines(Summarizer(Engine.AUTO, ScriptedModel()).digest(DAY, cache=Broken())) == ["scripted"] * 3


def test_an_overlong_topic_has_its_end_written_and_its_beginning_quoted():
    script = ["09:00 Ann: the Lisbon warehouse lease costs $9000"]
    script += ["09:01 Bob: we still have to go through all of the shelves"] * 2000
    script += ["09:02 Ann: the forklift in the loading dock is leaking hydraulic oil"]
    model = ScriptedModel()
    [topic] = Summarizer(Engine.AUTO, model).summarize_topics([chat("\n".join(script))])
    assert len(model.written[0]) < 150
    assert "Lisbon" in topic.points[0].text
    assert topic.points[0].speaker == "Ann"
    assert any("forklift" in point.text and point.speaker is None for point in topic.points)


def test_a_refused_piece_is_quoted_in_its_place():
    working = ScriptedModel().script
    model = ScriptedModel(lambda piece: ["Zebulon paid."] if piece[0].id == "4" else working(piece), piece=3)
    [topic] = Summarizer(Engine.AUTO, model).summarize_topics([DAY])
    assert (topic.points[0].speaker, topic.points[1].speaker, topic.points[-1].speaker) == (None, "Cy", None)
    assert "toner" in topic.points[1].text


def test_a_written_day_that_was_moved_is_followed_by_the_new_one():
    messages = chat("""
        09:00 Ann: the dashboard launch is on Tuesday
        09:01 Bob: great
        15:00 Ann: scratch that, Nov 17""")
    model = ScriptedModel(lambda piece: ["The dashboard launch is on Tuesday."])
    [topic] = Summarizer(Engine.AUTO, model).summarize_topics([messages])
    assert "Nov 17" in topic.points[-1].text


def test_a_vague_sentence_about_a_topic_full_of_figures_gets_a_quotation():
    script = ["09:00 Lena: the onboarding test is done", "09:01 Lena: checklist 38% activation, control 31%"]
    script += ["09:02 Cal: how many signups?", "09:02 Lena: 4k signups", "09:03 Cal: over 14 days?"]
    script += ["09:04 Cal: nice"] * 7
    model = ScriptedModel(lambda piece: ["The onboarding test is done."])
    [topic] = Summarizer(Engine.AUTO, model).summarize_topics([chat("\n".join(script))])
    assert [point.speaker for point in topic.points] == [None, "Lena"]
    assert "38%" in topic.points[1].text


def test_pieces_that_come_out_alike_are_told_once():
    messages = chat("\n".join(["09:00 Ann: the boiler is leaking water"] * 4))
    [topic] = Summarizer(Engine.AUTO, ScriptedModel(piece=2)).summarize_topics([messages])
    assert topic.summary == "The boiler is leaking water."


def test_in_a_crowded_chat_a_sentence_that_misses_the_point_gets_the_quotations_too():
    boiler = chat("""
        20:00 Ann: the boiler shows fault F22 and there is no hot water
        20:01 Ann: the boiler pressure drops straight back to zero
        20:02 Bob: i will ring the landlord""")
    model = ScriptedModel(lambda piece: ["Bob will ring the landlord."])
    messages = DAY + [replace(message, id=f"b{message.id}") for message in boiler]
    points = [
        point for topic in Summarizer(Engine.AUTO, model).digest(messages).topics for point in topic.points
    ]
    assert [point.speaker for point in points if "F22" in point.text or "landlord" in point.text] == [
        "Ann",
        None,
    ]


def test_one_short_conversation_is_no_crowd_however_many_speak():
    dinner = chat("""
        20:00 Tess: Tom has invited us to dinner
        20:01 Adam: where is the dinner?
        20:02 Mia: Fiesole, outside the city
        20:03 Luis: dinner sounds good""")
    sentence = "Tom's dinner is in Fiesole, outside the city."
    (topic,) = Summarizer(Engine.AUTO, ScriptedModel(lambda piece: [sentence])).digest(dinner).topics
    assert [point.text for point in topic.points] == [sentence]


def test_a_he_is_never_left_after_somebody_elses_sentence():
    move = chat("""
        20:00 Ann: i am moving flat on saturday
        20:01 Bob: i will bring the van for the move
        20:02 Bob: i have spare boxes for the move""")
    told = "Ann is moving flat on Saturday. Bob will bring the van. He has spare boxes."
    summarizer = Summarizer(Engine.AUTO, ScriptedModel(lambda piece: [told]))
    assert summarizer.digest(move).topics[0].summary.split() == told.split()
    assert summarizer.digest(move, length=Length.SHORT).topics[0].summary == "Ann is moving flat on Saturday."


def test_what_the_model_told_wrongly_is_quoted_beside_the_rest_and_cached_so():
    outing = chat("""
        20:00 Ann: i booked the boat for saturday
        20:01 Bob: great, i will bring the grill and burgers for the boat""")
    model = ScriptedModel(lambda piece: ["Ann booked the boat for Saturday. Ann will bring the grill."])
    cache = MemoryCache()
    for _ in range(2):
        (topic,) = Summarizer(Engine.AUTO, model).digest(outing, cache=cache).topics
        assert [(point.speaker, point.text) for point in topic.points] == [
            (None, "Ann booked the boat for Saturday."),
            ("Bob", "i will bring the grill and burgers for the boat"),
        ]
    assert len(model.written) == 1
