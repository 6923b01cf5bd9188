"""What a GPU adds: half precision, its own self-check, and memory that runs out."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import torch

from summarizer.generation.checkpoint import ControlIds, load_tokenizer
from summarizer.generation.formatter import Formatter
from summarizer.generation.gpu.decoders import DECODERS
from summarizer.generation.gpu.engine import GraphEngine
from summarizer.generation.gpu.loading import half_precision, load_engine
from summarizer.generation.model_writer import ModelWriter
from summarizer.generation.models import Models
from summarizer.generation.profile import profile_for
from summarizer.generation.torch_engine import TorchEngine, load_model, tokens_that_fit
from tests.support.checkpoints import (
    CHAT_PROFILE,
    ENGLISH_LESSONS,
    KOREAN_LESSONS,
    best_sentences,
    taught_sentences,
)
from tests.support.devices import DEVICE, needs_gpu


def writer_of(folder, engine=None, **changes):
    profile = replace(profile_for(str(folder), folder), **changes)
    engine = engine or load_engine("taught", folder, profile, DEVICE)
    return ModelWriter("taught", "", Formatter(profile, load_tokenizer(folder)), engine)


def test_half_precision_gives_the_taught_sentences(korean, english):
    for folder, lessons, dtype in (
        (korean, KOREAN_LESSONS, "float16"),
        (english, ENGLISH_LESSONS, "bfloat16"),
    ):
        writer = writer_of(folder)
        assert writer.engine.description == f"torch {dtype} on {DEVICE} with a static cache and CUDA graphs"
        assert best_sentences(writer, lessons) == taught_sentences(lessons)


def test_t5_stays_in_float32_on_a_gpu_without_bfloat16():
    assert half_precision("mt5", has_bfloat16=False) == torch.float32


def test_another_architecture_runs_on_generate(korean, monkeypatch, caplog):
    monkeypatch.delitem(DECODERS, "bart")
    writer = writer_of(korean)
    assert (writer.engine.description, caplog.messages) == (f"torch float16 on {DEVICE}", [])
    assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)


def test_a_model_that_overflows_half_precision_runs_in_float32(korean, caplog):
    weights = torch.load(korean / "pytorch_model.bin")
    weights["final_logits_bias"] += 70_000  # It changes no probability.
    torch.save(weights, korean / "pytorch_model.bin")
    writer = writer_of(korean)
    assert writer.engine.description == f"torch float32 on {DEVICE}"
    assert "fails the self-check" in caplog.text
    assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)


@pytest.mark.parametrize("fault", [lambda logits: logits.flip(-1), lambda logits: logits.renamed])
def test_a_decoder_that_is_wrong_or_broken_is_not_used(fault, korean, monkeypatch, caplog):
    logits = DECODERS["bart"].logits
    monkeypatch.setattr(DECODERS["bart"], "logits", lambda self, step: fault(logits(self, step)))
    writer = writer_of(korean)
    assert "runs on the slower torch engine" in caplog.text
    assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)


def test_batches_grow_with_free_memory_and_always_hold_one_input(korean):
    sizes = [tokens_that_fit(load_model(korean), CHAT_PROFILE, free) for free in (0, 10**7, 10**8, 10**12)]
    assert CHAT_PROFILE.max_input_tokens == sizes[0] < sizes[1] < sizes[2] < sizes[3] <= 32_768


@pytest.mark.parametrize("kind", [TorchEngine, GraphEngine])
@pytest.mark.parametrize("room", [1, 0])
def test_running_out_of_memory_halves_the_batch_and_at_worst_quotes(kind, room, korean):
    def allocate(module, args, kwargs):
        if len(kwargs["input_ids"]) > room:
            raise torch.OutOfMemoryError

    model = load_model(korean).to(DEVICE)
    model.get_encoder().register_forward_pre_hook(allocate, with_kwargs=True)
    engine = kind(model, CHAT_PROFILE, ControlIds.of(korean))
    writer, before = writer_of(korean, engine), engine.batch_tokens
    if room:
        assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)
    else:
        assert writer.write([messages for messages, _ in KOREAN_LESSONS]) == [None] * 3
    assert engine.batch_tokens < before


@needs_gpu
def test_a_batch_too_large_for_the_real_memory_is_written_in_parts(korean):
    writer, lessons = writer_of(korean, max_input_tokens=1024, max_output_tokens=1024), KOREAN_LESSONS * 10
    before = writer.engine.batch_tokens
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + 24 * 2**20
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        assert best_sentences(writer, lessons) == taught_sentences(lessons)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert writer.engine.batch_tokens < before


@needs_gpu
def test_two_models_load_and_write_on_one_gpu_at_once(korean, english, cache):
    models = Models({"ko": str(korean), "en": str(english)}, cache, device="cuda", wait=True, required=True)

    def write(language, lessons):
        writer = models.writer_for(language)
        assert "CUDA graphs" in writer.engine.description
        for count in (1, 30, 2, 5):
            assert best_sentences(writer, lessons * count) == taught_sentences(lessons * count)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, ["ko", "en"] * 2, [KOREAN_LESSONS, ENGLISH_LESSONS] * 2))
