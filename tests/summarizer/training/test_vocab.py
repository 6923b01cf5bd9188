import json

import pytest
from transformers import AutoTokenizer

from summarizer.errors import YoyakError
from tests.support.checkpoints import KOREAN_LESSONS
from tests.support.training import QUICKLY, read_json, train, written


def test_the_tokenizer_has_the_datas_words_and_spells_any_other(pairs, out):
    train("vocab", pairs, "--out", out, "--size", 330)
    tokenizer = AutoTokenizer.from_pretrained(out)
    assert len(tokenizer) == read_json(out / "config.json")["vocab_size"] <= 330
    assert len(tokenizer.encode("국밥")) <= 2
    assert tokenizer.decode(tokenizer.encode("뷁 naïve 🎉")).strip() == "뷁 naïve 🎉"


def test_a_model_is_built_from_scratch_in_the_shape_of_another(base, pairs, tmp_path, out):
    train("vocab", pairs, "--out", tmp_path / "vocab", "--base", base)
    train(
        "finetune", pairs, "--base", tmp_path / "vocab", "--out", out, "--epochs", 90, "--learning-rate", 0.01
    )
    assert written(out) == [summary for _, summary in KOREAN_LESSONS]
    config = read_json(out / "config.json")
    assert config["d_model"] == 32
    assert "yoyak_untrained" not in config


def test_the_default_shape_trains_and_a_bad_edit_of_it_is_named(pairs, tmp_path, out):
    vocab = tmp_path / "vocab"
    train("vocab", pairs, "--out", vocab)
    train("adapt", pairs, "--base", vocab, "--out", tmp_path / "adapted", *QUICKLY)
    assert (tmp_path / "adapted/model.safetensors").is_file()

    (vocab / "config.json").write_text(json.dumps(read_json(vocab / "config.json") | {"d_model": 33}))
    with pytest.raises(YoyakError, match=r"Correct .*config\.json"):
        train("adapt", pairs, "--base", vocab, "--out", out)


def test_a_base_that_lost_its_weights_is_not_trained_from_scratch(base, pairs, tmp_path, out):
    (broken := tmp_path / "broken").mkdir()
    for name in ("config.json", "tokenizer.json"):
        (broken / name).write_bytes((base / name).read_bytes())
    with pytest.raises(YoyakError, match="weights"):
        train("finetune", pairs, "--base", broken, "--out", out)
