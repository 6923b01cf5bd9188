import json
import os
import threading

import pytest
import torch
import transformers

from summarizer.errors import YoyakError
from summarizer.generation.hub import fetch
from summarizer.generation.models import Models
from summarizer.generation.profile import PROFILE_FILE
from tests.support.checkpoints import KOREAN_LESSONS, best_sentences, convert_here, taught_sentences

NAME = "someone/chat-model"


def load(folder, cache, device="cpu"):
    return Models({"ko": str(folder)}, cache, device=device, wait=True, required=True).writer_for("ko")


def finish_loading():
    for thread in threading.enumerate():
        if thread.name == "yoyak-load":
            thread.join(60)


def edit_config(folder, **changes):
    file = folder / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def test_a_model_is_never_given_a_language_that_it_does_not_know(korean, cache, caplog):
    convert_here(korean, cache)
    models = Models(dict.fromkeys(("ko", "en"), str(korean)), cache, device="cpu", wait=True, required=True)
    assert "does not know English" in models.status("en")
    assert "loads on first use" in models.status("ko")
    assert [models.writer_for(language) for language in ("en", "en", "ja")] == [None] * 3
    assert best_sentences(models.writer_for("ko"), KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)
    assert models.writer_for("en") is None
    assert models.status("ko") == f"{korean} is ready."
    assert caplog.messages == [f"{korean} does not know English, so such chats are quoted."]


def test_a_refused_model_falls_back_with_one_line_or_raises_when_required(hub, cache, caplog):
    models = Models({"ko": NAME}, cache, wait=True)
    assert "not downloaded yet" in models.status("ko")
    assert (models.writer_for("ko"), models.writer_for("ko")) == (None, None)
    assert len(hub.requests) == len(caplog.messages) == 1
    assert "does not serve" in models.status("ko")
    with pytest.raises(YoyakError, match="does not serve"):
        load(NAME, cache)


def test_the_running_bot_never_waits_and_tries_again_ever_more_rarely(hub, korean, cache, caplog):
    now = 0
    models = Models({"ko": NAME}, cache, device="cpu", wait=False, clock=lambda: now)
    hub.open.clear()
    assert (models.writer_for("ko"), models.writer_for("ko")) == (None, None)
    assert models.status("ko") == f"{NAME} is loading."
    hub.open.set()
    finish_loading()
    for now, requests in ((59, 1), (61, 2), (180, 2), (182, 3)):  # noqa: B007
        assert models.writer_for("ko") is None
        finish_loading()
        assert len(hub.requests) == requests
    assert len(caplog.messages) == 1

    hub.publish(NAME, korean)
    convert_here(fetch(NAME, cache), cache)
    now = 1000
    models.writer_for("ko")
    finish_loading()
    assert best_sentences(models.writer_for("ko"), KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)


def test_the_fingerprint_follows_the_profile_and_the_weights(korean, cache):
    convert_here(korean, cache)
    prints = [load(korean, cache).fingerprint, load(korean, cache).fingerprint]
    (korean / PROFILE_FILE).write_text('{"beams": 2}')
    prints.append(load(korean, cache).fingerprint)
    os.utime(korean / "pytorch_model.bin", (0, 0))
    convert_here(korean, cache)
    prints.append(load(korean, cache).fingerprint)
    assert prints[0] == prints[1]
    assert len(set(prints)) == 3


def test_a_conversion_that_disagrees_is_not_used_and_the_log_says_so(korean, cache, caplog, monkeypatch):
    def differently(self, *args, **kwargs):
        return torch.nn.functional.linear(*args, self.weight.flip(0))

    with monkeypatch.context() as patch:
        # transformers now computes something that no runtime does, as after a change on either side.
        patch.setattr(torch.nn.Linear, "forward", differently)
        convert_here(korean, cache)
    writer = load(korean, cache)
    assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)
    assert caplog.messages == [
        f"{korean} runs on the slower torch engine, since its conversion disagrees with transformers."
    ]


@pytest.mark.parametrize(
    ("model_type", "engine"), [("bart", "ONNX"), ("mbart", "CTranslate2"), ("blenderbot-small", "torch")]
)
def test_each_architecture_gets_the_fastest_engine_that_knows_it(model_type, engine, korean, cache):
    config = json.loads((korean / "config.json").read_text())
    kept = {
        key: value for key, value in config.items() if key.startswith(("encoder", "decoder", "d_", "vocab"))
    }
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(model_type, **kept)
    transformers.AutoModelForSeq2SeqLM.from_config(config).save_pretrained(korean)
    convert_here(korean, cache)
    assert load(korean, cache).engine.description.startswith(engine)


def test_a_cache_that_cannot_be_written_costs_only_speed(korean, cache, caplog):
    cache.write_text("a file is in the way")
    assert best_sentences(load(korean, cache), KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)
    assert f"{cache} cannot be written" in caplog.text


def test_a_tokenizer_that_garbles_the_language_is_refused(korean, english, cache):
    (korean / "tokenizer.json").write_bytes((english / "tokenizer.json").read_bytes())
    (korean / PROFILE_FILE).write_text('{"languages": ["ko"]}')
    with pytest.raises(YoyakError, match="garbles Korean"):
        load(korean, cache)


def test_a_profile_that_asks_for_more_than_the_model_reads_is_refused(korean, cache):
    (korean / PROFILE_FILE).write_text('{"max_input_tokens": 2048}')
    with pytest.raises(YoyakError, match="only 1026 positions"):
        load(korean, cache)


def test_missing_weights_are_not_filled_with_noise(korean, cache):
    edit_config(korean, decoder_layers=2)
    with pytest.raises(YoyakError, match=r"lack model\.decoder\.layers\.1"):
        convert_here(korean, cache)


class Trap:
    def __reduce__(self):
        return os.mkdir, ("sprung",)


def test_code_in_a_checkpoint_is_never_run(korean, cache, tmp_path):
    torch.save({"weight": Trap()}, korean / "pytorch_model.bin")
    with pytest.raises(YoyakError, match="Cannot load the weights"):
        convert_here(korean, cache)
    (korean / "own.py").write_text("import os; os.mkdir('sprung')")
    edit_config(korean, model_type="own", auto_map={"AutoConfig": "own.C", "AutoModelForSeq2SeqLM": "own.M"})
    with pytest.raises(YoyakError, match="Cannot load the weights"):
        convert_here(korean, cache)
    assert not (tmp_path / "sprung").exists()


def test_a_gpu_that_is_not_there_is_named(korean, cache):
    with pytest.raises(YoyakError, match=r"no GPU cuda:99.*YOYAK_DEVICE=cpu"):
        load(korean, cache, device="cuda:99")
