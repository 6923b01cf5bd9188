"""Every engine writes the taught sentence from checkpoints in each shape that is really published."""

import json
from dataclasses import replace

import pytest
import torch
from tokenizers import Tokenizer, processors

from summarizer.generation import ctranslate2_engine
from summarizer.generation.checkpoint import ControlIds, load_tokenizer
from summarizer.generation.conversion import open_converted
from summarizer.generation.formatter import Formatter
from summarizer.generation.model_writer import ModelWriter
from summarizer.generation.onnx_runtime.export import export
from summarizer.generation.profile import KNOWN_PROFILES, Profile, profile_for
from summarizer.generation.torch_engine import TorchEngine, half_precision, load_model, tokens_that_fit
from tests.conftest import SHARED
from tests.support import checkpoints
from tests.support.checkpoints import (
    ENGLISH_LESSONS,
    KOREAN_LESSONS,
    MASKED_LESSON,
    best_sentences,
    taught_sentences,
)

ENGINES = ("onnx", "ctranslate2", "torch")


def writer_on(engine, folder, scratch, **changes):
    profile, control = replace(profile_for(str(folder), folder), **changes), ControlIds.of(folder)
    if engine == "torch":
        opened = TorchEngine.load(folder, profile, "cpu")
    else:
        (target := scratch / engine).mkdir(exist_ok=True)
        if engine == "onnx":
            export(load_model(folder), target)
        else:
            ctranslate2_engine.export(load_model(folder), control, folder, target)
        opened = open_converted(target, profile, control, cores=1)
    return ModelWriter("taught", "", Formatter(profile, load_tokenizer(folder)), opened)


@pytest.fixture(autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def real_kobart(config_file):
    def build(folder):
        if not (kobart := SHARED / "data" / "kobart").is_dir():
            pytest.skip("needs KoBART's tokenizer in ../shared")
        tokenizer = Tokenizer.from_file(str(kobart / "tokenizer.json"))
        config = json.loads((kobart / config_file).read_text())
        return checkpoints.korean_checkpoint(folder, KOREAN_LESSONS, tokenizer=tokenizer, **config)

    return build


def start_token_2(folder):
    return checkpoints.korean_checkpoint(folder, decoder_start_token_id=2, forced_eos_token_id=2)


def own_vocabulary(folder):
    tokenizer = checkpoints.small_tokenizer(specials=("[PAD]", "[UNK]", "[BOS]", "[EOS]", "[MASK]", "[SEP]"))
    ids = {"pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3, "decoder_start_token_id": 2}
    profile = KNOWN_PROFILES["alaggung/bart-r3f"]
    return checkpoints.bart_checkpoint(
        folder, KOREAN_LESSONS, tokenizer, profile, **ids, scale_embedding=True
    )


def forced_first_token(folder):
    tokenizer = checkpoints.small_tokenizer()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0))
    profile = Profile(languages=("ko",), start_token="<s>", end_token="</s>")
    return checkpoints.bart_checkpoint(folder, KOREAN_LESSONS, tokenizer, profile, forced_bos_token_id=0)


@pytest.mark.parametrize(
    "build",
    [
        checkpoints.korean_checkpoint,
        start_token_2,
        own_vocabulary,
        forced_first_token,
        pytest.param(real_kobart("config.json"), id="real-tokenizer-start-1"),
        pytest.param(real_kobart("config.finetune-decoder-start-2.json"), id="real-tokenizer-start-2"),
    ],
)
def test_each_published_shape_gives_the_taught_sentence(build, tmp_path):
    folder = build(tmp_path / "model")
    for engine in ENGINES:
        writer = writer_on(engine, folder, tmp_path)
        assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS), engine


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("beams", [1, 4])
def test_t5_gives_the_taught_sentence(engine, beams, english, tmp_path):
    writer = writer_on(engine, english, tmp_path, beams=beams)
    assert best_sentences(writer, ENGLISH_LESSONS) == taught_sentences(ENGLISH_LESSONS)


@pytest.mark.parametrize("engine", ENGINES)
def test_there_are_several_candidates_and_none_holds_a_privacy_mask(engine, korean, tmp_path):
    [[plain], [masked]] = writer_on(engine, korean, tmp_path).write([KOREAN_LESSONS[0][0], MASKED_LESSON[0]])
    assert len(set(plain.candidates)) == len(plain.candidates) > 1
    assert not {"#@이름#이 택배를 받았다.", "이 택배를 받았다."} & set(masked.candidates)
    assert "#" not in "".join(masked.candidates)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_sentence_that_the_limit_cut_off_is_not_offered(engine, korean, tmp_path):
    [[draft]] = writer_on(engine, korean, tmp_path, beams=1, max_output_tokens=3).write(
        [KOREAN_LESSONS[0][0]]
    )
    assert draft.candidates == []


@pytest.mark.parametrize("engine", ["onnx", "torch"])
def test_an_abandoned_batch_ends_at_the_next_token(engine, korean, tmp_path):
    asked = []
    ids = Formatter(checkpoints.CHAT_PROFILE, load_tokenizer(korean)).encode(KOREAN_LESSONS[0][0])
    outputs = writer_on(engine, korean, tmp_path, beams=1).engine.generate([ids], lambda: not asked.append(1))
    assert outputs == [[]]
    assert len(asked) <= 2


def test_a_topic_gets_the_same_candidates_alone_and_in_a_batch(korean, tmp_path):
    writer, topics = writer_on("onnx", korean, tmp_path), [messages for messages, _ in KOREAN_LESSONS]
    assert writer.write(topics * 7) == [writer.write([topic])[0] for topic in topics] * 7


@pytest.mark.parametrize(
    ("model_type", "has_bfloat16", "dtype"),
    [("bart", True, torch.float16), ("t5", True, torch.bfloat16), ("mt5", False, torch.float32)],
)
def test_the_gpu_precisions_give_the_taught_sentence_on_a_cpu(
    model_type, has_bfloat16, dtype, korean, english
):
    assert half_precision(model_type, has_bfloat16) == dtype
    folder, lessons = (korean, KOREAN_LESSONS) if model_type == "bart" else (english, ENGLISH_LESSONS)
    model, profile = load_model(folder, dtype), profile_for(str(folder), folder)
    engine = TorchEngine(model, profile, ControlIds.of(folder))
    writer = ModelWriter("taught", "", Formatter(profile, load_tokenizer(folder)), engine)
    assert (model.dtype, model.config._attn_implementation) == (dtype, "sdpa")
    assert best_sentences(writer, lessons) == taught_sentences(lessons)


def test_gpu_batches_grow_with_free_memory_and_always_hold_one_input(korean):
    model, profile = load_model(korean), checkpoints.CHAT_PROFILE
    sizes = [tokens_that_fit(model, profile, free) for free in (0, 10**7, 10**8, 10**12)]
    assert profile.max_input_tokens == sizes[0] < sizes[1] < sizes[2] < sizes[3] <= 32_768


@pytest.mark.parametrize("room", [1, 0])
def test_running_out_of_memory_halves_the_batch_and_at_worst_quotes(room, korean):
    def allocate(module, args, kwargs):
        if len(kwargs["input_ids"]) > room:
            raise torch.OutOfMemoryError

    model, profile = load_model(korean), checkpoints.CHAT_PROFILE
    model.get_encoder().register_forward_pre_hook(allocate, with_kwargs=True)
    engine = TorchEngine(model, profile, ControlIds.of(korean))
    writer, before = (
        ModelWriter("taught", "", Formatter(profile, load_tokenizer(korean)), engine),
        engine.batch_tokens,
    )
    if room:
        assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)
    else:
        assert writer.write([messages for messages, _ in KOREAN_LESSONS]) == [None] * 3
    assert engine.batch_tokens < before
