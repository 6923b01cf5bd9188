"""Batching, stopping and failing, on an engine that repeats its input."""

import threading
from concurrent.futures import ThreadPoolExecutor

from summarizer.generation.formatter import Formatter
from summarizer.generation.model_writer import ModelWriter
from summarizer.generation.profile import Profile
from tests.support.checkpoints import chat, small_tokenizer

WORDS = ((chat("Ann: one two three", "Alex: Sam Robin asks"), ""),)


class Echo:
    description = "echo"

    def __init__(self, batch_tokens=64, lanes=1, hold_from=None):
        self.batch_tokens, self.lanes, self.batches = batch_tokens, lanes, []
        self.hold_from, self.held, self.release = hold_from, threading.Event(), threading.Event()

    def generate(self, batch, abandoned):
        self.batches.append(list(map(len, batch)))
        if len(self.batches) - 1 == self.hold_from:
            self.held.set()
            assert self.release.wait(30)
        return [[ids, ids] for ids in batch]


def writer_on(engine):
    profile = Profile(languages=("en",), separator=" ", max_input_tokens=32)
    return ModelWriter("echo", "", Formatter(profile, small_tokenizer(WORDS, "en")), engine)


def topic_of(tokens):
    return chat("Ann:" + " one" * (tokens - 1))


def test_drafts_cover_a_long_topic_in_order_and_progress_counts_the_pieces():
    topic, seen = chat(*["Ann: one two three"] * 20), []
    [drafts] = writer_on(Echo()).write([topic], progress=lambda *counts: seen.append(counts))
    assert [message for draft in drafts for message in draft.messages] == list(topic)
    assert " ".join(text for draft in drafts for text in draft.candidates) == " ".join(
        ["Ann: one two three"] * 20
    )
    assert seen == [(1, 3), (2, 3), (3, 3)]


def test_topics_of_similar_length_share_a_batch():
    engine = Echo()
    writer_on(engine).write([topic_of(tokens) for tokens in (30, 3, 31, 4, 5)])
    assert sorted(map(sorted, engine.batches)) == [[3, 4, 5], [30, 31]]


def test_a_few_topics_are_spread_over_the_lanes():
    engine = Echo(lanes=2)
    writer_on(engine).write([topic_of(5)] * 4)
    assert max(map(len, engine.batches)) == 2


def test_a_stop_returns_the_earlier_topics_without_waiting_for_the_engine():
    engine = Echo(batch_tokens=16, hold_from=2)
    writer = writer_on(engine)
    written = writer.write([topic_of(tokens) for tokens in (10, 12, 11, 16, 15)], stop=engine.held.is_set)
    assert [drafts is not None for drafts in written] == [True, True, False, False, False]
    engine.release.set()
    writer.write([topic_of(9)])
    assert engine.batches == [[10], [12], [11], [9]]


def test_a_topic_is_not_returned_in_part():
    engine = Echo(batch_tokens=32, hold_from=1)
    assert writer_on(engine).write([chat(*["Ann: one two three"] * 20)], stop=engine.held.is_set) == [None]
    engine.release.set()


def test_waiting_callers_share_a_batch_and_go_before_work_without_a_deadline():
    engine = Echo(batch_tokens=16, hold_from=0)
    writer = writer_on(engine)

    def request(tokens):
        # `stop` is asked once before a topic is planned, and again once it is queued.
        asked = threading.Semaphore(0)
        future = pool.submit(writer.write, [topic_of(tokens)], lambda: bool(asked.release()))
        assert asked.acquire(timeout=30) and asked.acquire(timeout=30)
        return future

    with ThreadPoolExecutor(3) as pool:
        pool.submit(writer.write, [topic_of(16), topic_of(15)])
        assert engine.held.wait(30)
        futures = request(3), request(4)
        engine.release.set()
    assert [future.result()[0][0].candidates for future in futures] == [
        ["Ann: one one"],
        ["Ann: one one one"],
    ]
    assert engine.batches == [[16], [4, 3], [15]]


def test_a_failure_costs_only_its_batch_and_is_logged_once_without_text(caplog):
    class Failing(Echo):
        def generate(self, batch, abandoned):
            if len(batch[0]) > 10:
                raise MemoryError("private words")
            return super().generate(batch, abandoned)

    written = writer_on(Failing(batch_tokens=16)).write([topic_of(16), topic_of(9), topic_of(15)])
    assert [drafts is not None for drafts in written] == [False, True, False]
    assert caplog.messages == ["echo failed with MemoryError; those topics are quoted."]


def test_empty_text_and_a_foreign_script_never_reach_the_model():
    engine = Echo()
    written = writer_on(engine).write([(), chat("Ann:  "), chat("Ann: 내일 강릉 갈까")])
    assert [[draft.candidates for draft in drafts] for drafts in written] == [[[]]] * 3
    assert engine.batches == []


def test_names_that_the_model_cannot_spell_come_back_whole():
    topic = chat("수아: Alex asks Łukasz", "Łukasz: one")
    [[draft]] = writer_on(Echo()).write([topic])
    assert (tuple(draft.messages), draft.candidates) == (topic, ["수아: Alex asks Łukasz Łukasz: one"])


def test_the_last_topics_are_shared_among_lanes_that_finish_one_after_another():
    engine = Echo(lanes=2, hold_from=0)
    topics = [topic_of(30)] * 4 + [topic_of(3)] * 8
    writer_on(engine).write(topics, stop=lambda: sum(map(len, engine.batches)) == len(topics))
    engine.release.set()
    assert sorted(engine.batches)[:2] == [[3] * 4] * 2
