"""The hand-written decoders, against transformers."""

from copy import deepcopy
from functools import partial

import numpy as np
import pytest
import torch
import transformers

from summarizer.generation.gpu.decoders import DECODERS
from summarizer.generation.gpu.decoding import StaticDecoding
from summarizer.generation.onnx_runtime.export import export
from summarizer.generation.onnx_runtime.network import Decoding, Network
from summarizer.generation.torch_engine import running_on
from tests.support.devices import needs_gpu

VOCABULARY = 40
T5_SIZES = {"d_model": 32, "d_kv": 16, "d_ff": 48, "num_layers": 2, "num_decoder_layers": 3, "num_heads": 4}
BART_SIZES = {"d_model": 32, "init_std": 0.2} | {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in (("layers", 2), ("attention_heads", 4), ("ffn_dim", 48))
}


def in_int8(model, sources, folder):
    export(model, folder)
    decoding = Decoding(Network(folder, threads=1), len(sources), 150, beams=2)
    for row, source in enumerate(sources):
        decoding.read(row, source)
    return decoding


def in_a_used_static_cache(device, model, sources, folder):
    decoder = DECODERS[model.config.model_type](deepcopy(model).to(device))
    decoding = StaticDecoding(decoder, rows=4, width=160, beams=2, steps=8)
    for batch in ([[5] * 160] * 4, sources):
        ids = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, batch)), batch_first=True).to(device)
        decoding.read({"input_ids": ids, "attention_mask": ids != 0})
        if batch is not sources:
            decoding.step([[6, 7]] * 4, [[0, 1]] * 4, 1)
    return decoding


@pytest.mark.parametrize(
    ("start", "device", "tolerance"),
    [
        pytest.param(in_int8, "cpu", 0.06, id="onnx"),
        pytest.param(partial(in_a_used_static_cache, "cpu"), "cpu", 1e-4, id="static"),
        pytest.param(partial(in_a_used_static_cache, "cuda"), "cuda", 1e-4, id="cuda-graph", marks=needs_gpu),
    ],
)
@pytest.mark.parametrize(
    ("model_type", "settings"),
    [
        ("bart", BART_SIZES),
        ("t5", T5_SIZES),
        ("t5", T5_SIZES | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}),
        ("mt5", T5_SIZES | {"relative_attention_num_buckets": 6, "relative_attention_max_distance": 4}),
    ],
)
def test_every_beam_of_a_padded_batch_scores_as_in_transformers(
    model_type, settings, start, device, tolerance, tmp_path
):
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    config = transformers.AutoConfig.for_model(model_type, vocab_size=VOCABULARY, **settings)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config).eval().requires_grad_(False)
    for name, tensor in model.state_dict().items():
        if "norm" in name or "bias" in name:  # They start as ones and zeros, which would hide their absence.
            tensor.add_(torch.randn_like(tensor) * (1 if "relative" in name else 0.2))

    # 150 tokens reach beyond the greatest distance that T5 tells apart.
    sources = [random.integers(4, VOCABULARY, size).tolist() for size in (5, 150, 30)]
    with running_on(torch.device(device)):
        decoding = start(model, sources, tmp_path)
    texts = [[[], []] for _ in sources]
    for step in range(6):
        if step == 3:
            decoding.drop(0)
            sources, texts = [sources[2], sources[1]], [texts[2], texts[1]]
        tokens = random.integers(4, VOCABULARY, (len(sources), 2)).tolist()
        parents = random.integers(0, 2, (len(sources), 2)).tolist()
        with running_on(torch.device(device)):
            choices = decoding.step(tokens, parents, VOCABULARY)
        for row, beams in enumerate(choices):
            texts[row] = [[*texts[row][parents[row][beam]], tokens[row][beam]] for beam in (0, 1)]
            inputs = {
                "input_ids": torch.tensor([sources[row]] * 2),
                "decoder_input_ids": torch.tensor(texts[row]),
            }
            expected = model(**inputs).logits[:, -1].log_softmax(-1).numpy()
            found = [[score for score, _ in sorted(beam, key=lambda choice: choice[1])] for beam in beams]
            assert np.abs(found - expected).mean() < tolerance * expected.std()
