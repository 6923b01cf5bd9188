import sys

import pytest
import torch

from summarizer.errors import YoyakError
from summarizer.training.examples import Example
from summarizer.training.lstm import Config, LstmSummarizer, load_writer
from tests.support.checkpoints import KOREAN_LESSONS
from tests.support.training import QUICKLY, read_json, served, train


def small(attention):
    torch.manual_seed(0)
    return LstmSummarizer(Config(20, 0, 1, 2, attention, width=16))


@pytest.mark.parametrize("attention", [True, False])
def test_it_learns_and_the_bot_serves_it(pairs, out, attention):
    train("lstm", pairs, "--out", out, "--attention" if attention else "--no-attention", "--epochs", 40)
    assert served(out) == [summary for _, summary in KOREAN_LESSONS]
    assert read_json(out / "config.json")["attention"] is attention


@pytest.mark.parametrize("attention", [True, False])
def test_padding_changes_nothing(attention):
    model, examples = small(attention).eval(), [Example([5, 6], [7, 1]), Example([8, 9, 10, 11, 12], [13, 1])]
    alone = [model(**model.collator([[example]]))["loss"].item() for example in examples]
    assert model(**model.collator([examples]))["loss"].item() == pytest.approx(sum(alone) / 2, abs=1e-5)


def test_recurrent_dropout_hides_the_same_units_at_every_step():
    model = small(attention=False).train()
    model(**model.collator([[Example(list(range(3, 20)), [7, 8, 9, 1])]]))["loss"].backward()
    for lstm in (model.encoder, model.decoder):
        assert 0 < (lstm.weight_hh_l0.grad == 0).all(0).sum() < 16


def test_training_leaves_the_processors_arithmetic_as_it_was(pairs, out):
    train("lstm", pairs, "--out", out, *QUICKLY)
    assert sys.float_info.min / 2 > 0


def test_damaged_weights_are_named(pairs, out):
    train("lstm", pairs, "--out", out, *QUICKLY)
    (out / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(YoyakError, match="Cannot load the LSTM"):
        load_writer(out)
