"""The hand-written graphs and search, against transformers and against their definition."""

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.onnx_runtime.export import export
from summarizer.generation.onnx_runtime.network import Decoding, Network
from summarizer.generation.onnx_runtime.search import Search
from summarizer.generation.profile import Profile

VOCABULARY = 40
T5_SIZES = {"d_model": 32, "d_kv": 16, "d_ff": 48, "num_layers": 2, "num_decoder_layers": 3, "num_heads": 4}
BART_SIZES = {"d_model": 32, "init_std": 0.2} | {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in (("layers", 2), ("attention_heads", 4), ("ffn_dim", 48))
}


@pytest.mark.parametrize(
    ("model_type", "settings"),
    [
        ("bart", BART_SIZES),
        ("t5", T5_SIZES),
        ("t5", T5_SIZES | {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}),
        ("mt5", T5_SIZES),
    ],
)
def test_every_beam_of_a_padded_batch_scores_as_in_transformers(model_type, settings, tmp_path):
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    config = transformers.AutoConfig.for_model(model_type, vocab_size=VOCABULARY, **settings)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config).eval().requires_grad_(False)
    for name, tensor in model.state_dict().items():
        if "norm" in name or "bias" in name:  # They start as ones and zeros, which would hide their absence.
            tensor.add_(torch.randn_like(tensor) * (1 if "relative" in name else 0.2))
    export(model, tmp_path)

    # 150 tokens reach beyond the greatest distance that T5 tells apart.
    sources = [random.integers(4, VOCABULARY, size).tolist() for size in (5, 150, 30)]
    decoding = Decoding(Network(tmp_path, threads=1), len(sources), 150, beams=2)
    for row, source in enumerate(sources):
        decoding.read(row, source)
    texts = [[[], []] for _ in sources]
    for step in range(6):
        if step == 3:
            decoding.drop(0)
            sources, texts = [sources[2], sources[1]], [texts[2], texts[1]]
        tokens = random.integers(4, VOCABULARY, (len(sources), 2)).tolist()
        parents = random.integers(0, 2, (len(sources), 2)).tolist()
        for row, beams in enumerate(decoding.step(tokens, parents, VOCABULARY)):
            texts[row] = [[*texts[row][parents[row][beam]], tokens[row][beam]] for beam in (0, 1)]
            inputs = {
                "input_ids": torch.tensor([sources[row]] * 2),
                "decoder_input_ids": torch.tensor(texts[row]),
            }
            expected = model(**inputs).logits[:, -1].log_softmax(-1).numpy()
            found = [[score for score, _ in sorted(beam, key=lambda choice: choice[1])] for beam in beams]
            assert np.abs(found - expected).mean() < 0.06 * expected.std()


START, END = 0, 1


def searched(choices_after, **settings):
    search = Search(Profile(languages=(), **settings), ControlIds(start=START, first=None, end=END, pad=0))
    while search.beams:
        search.advance([choices_after(beam.ids) for beam in search.beams])
    return search.outputs()


def test_poor_beams_that_end_early_do_not_cut_off_the_best_one():
    def choices(ids):
        return [(-0.01, END), (-9, 99)] if len(ids) == 8 else [(-0.01, len(ids) + 1), (-5, END)]

    assert searched(choices, beams=2)[0] == [2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(("penalty", "best"), [(0, [2]), (1, [3, 4, 5])])
def test_the_length_penalty_decides_between_short_and_long(penalty, best):
    table = {0: [(-1, 2), (-1.1, 3)], 2: [(0, END)], 3: [(0, 4)], 4: [(0, 5)], 5: [(0, END)]}
    assert searched(lambda ids: table[ids[-1]], beams=2, length_penalty=penalty)[0] == best


@given(seed=st.integers(0, 999), beams=st.integers(1, 4), size=st.integers(1, 3))
def test_outputs_are_distinct_within_the_limit_and_repeat_no_ngram(seed, beams, size):
    def choices(ids):
        scores = np.log(np.random.default_rng([seed, *ids]).dirichlet([1, 3, 3, 3]))
        return list(zip(scores.tolist(), (END, 2, 3, 4), strict=True))

    outputs = searched(choices, beams=beams, no_repeat_ngram=size, max_output_tokens=12)
    assert len(set(map(tuple, outputs))) == len(outputs) <= beams
    for ids in outputs:
        grams = [tuple(ids[at : at + size]) for at in range(len(ids) - size + 1)]
        assert len(ids) < 12
        assert len(grams) == len(set(grams))
