import stat

import pytest
from safetensors.torch import load_file
from tokenizers import Tokenizer

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import load_tokenizer
from summarizer.generation.formatter import Formatter
from summarizer.generation.profile import profile_for
from tests.support.checkpoints import ENGLISH_LESSONS, KOREAN_LESSONS, MASKED_LESSON, chat, english_checkpoint
from tests.support.training import (
    BY_HEART,
    QUICKLY,
    base_checkpoint,
    read_json,
    served,
    train,
    write_pairs,
    written,
)

SUMMARIES = [summary for _, summary in KOREAN_LESSONS]
LONG = (chat(*["수아: 점심 국밥 어때"] * 200), "점심으로 국밥을 먹기로 했다.")


def test_a_base_in_kobarts_shape_becomes_a_standard_folder_that_the_bot_serves(base, pairs, out):
    result = train("finetune", pairs, "--base", base, "--out", out, *BY_HEART)

    assert result.stdout == f"{out}\n"
    assert served(out) == written(out) == SUMMARIES
    assert profile_for("", out).separator == "[sep]"
    assert (out / "loss.png").read_bytes().startswith(b"\x89PNG")
    card = (out / "README.md").read_text(encoding="utf-8")
    assert "| Base | small-base |" in card
    assert "100.0" in card
    assert str(base.parent) not in card
    assert all(path.is_file() for path in out.iterdir())
    assert len({stat.S_IMODE(path.stat().st_mode) for path in out.iterdir()}) == 1


def test_kobarts_real_tokenizer_survives_with_the_other_start_token(shared, tmp_path, pairs, out):
    tokenizer = Tokenizer.from_file(str(shared / "data/kobart/tokenizer.json"))
    base = base_checkpoint(tmp_path / "base", tokenizer, decoder_start_token_id=2)
    train("finetune", pairs, "--base", base, "--out", out, *BY_HEART)
    assert written(out) == SUMMARIES
    assert read_json(out / "config.json")["vocab_size"] == 30_001


def test_a_t5_base_works_too(tmp_path, out):
    lessons = [(messages, ENGLISH_LESSONS[1 - n][1]) for n, (messages, _) in enumerate(ENGLISH_LESSONS)]
    base, pairs = english_checkpoint(tmp_path / "t5"), write_pairs(tmp_path / "pairs", lessons)
    train("finetune", pairs, "--base", base, "--out", out, *BY_HEART)
    assert written(out, lessons) == [summary for _, summary in lessons]


def test_the_model_writes_a_topic_token_that_no_reader_sees(base, tmp_path, out):
    pairs = write_pairs(tmp_path / "pairs", topics=["여행", "식음료", "일과 직업"])
    train("finetune", pairs, "--base", base, "--out", out, "--topic-tokens", *BY_HEART)

    assert written(out)[2] == f"#일과 직업# {SUMMARIES[2]}"
    formatter = Formatter(profile_for("", out), load_tokenizer(out))
    ids = [formatter.tokenizer.token_to_id("#여행#"), *formatter.encode_text(SUMMARIES[0])]
    assert formatter.decode(ids) == SUMMARIES[0]


def test_a_privacy_mask_in_the_data_becomes_one_token(base, tmp_path, out):
    pairs = write_pairs(tmp_path / "pairs", [*KOREAN_LESSONS, MASKED_LESSON])
    train("finetune", pairs, "--base", base, "--out", out, *QUICKLY)
    formatter = Formatter(profile_for("", out), load_tokenizer(out))
    assert formatter.encode_text("#@이름#") == [formatter.tokenizer.token_to_id("#@이름#")]


def test_the_checkpoint_with_the_best_rouge_l_is_kept(base, pairs, out, monkeypatch):
    scores, weights = iter([10, 30, 20]), []

    def scripted(generate, formatter, examples):
        weights.append(generate.args[0].model.get_input_embeddings().weight.detach().clone())
        return next(scores)

    monkeypatch.setattr("summarizer.training.finetune.rouge_l", scripted)
    train("finetune", pairs, "--base", base, "--out", out)

    kept = load_file(out / "model.safetensors")["model.shared.weight"]
    assert [kept.equal(each) for each in weights] == [False, True, False]
    assert "step 2 of 3" in (out / "README.md").read_text(encoding="utf-8")


def test_over_long_examples_are_counted_and_left_out(base, tmp_path, out):
    pairs = write_pairs(tmp_path / "pairs", [*KOREAN_LESSONS, LONG, (KOREAN_LESSONS[0][0], "국밥 " * 300)])
    result = train("finetune", pairs, "--base", base, "--out", out, *QUICKLY)
    assert "Left out 2 of 5 examples as too long" in result.stderr
    assert "Training on 3 examples" in result.stderr


@pytest.mark.parametrize(
    ("lessons", "options", "message"),
    [
        ([], [], "no dialogues"),
        ([KOREAN_LESSONS[0], (KOREAN_LESSONS[1][0], None)], [], "line 2 has no summary"),
        ([LONG], [], "Every example is too long"),
        (ENGLISH_LESSONS, [], "choose a --base that knows their language"),
        (KOREAN_LESSONS, ["--topic-tokens"], "No dialogue has a topic"),
        (KOREAN_LESSONS, ["--max-tokens", 2000], "reads at most 1026 tokens"),
        (KOREAN_LESSONS, ["--base", "./no/such/folder"], "There is no folder"),
        (KOREAN_LESSONS, ["--validation", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing_behind(base, tmp_path, out, lessons, options, message):
    with pytest.raises(YoyakError, match=message):
        train("finetune", write_pairs(tmp_path / "pairs", lessons), "--base", base, "--out", out, *options)
    assert not out.exists()


@pytest.mark.parametrize("command", ["finetune", "adapt", "lstm", "vocab"])
def test_a_bad_line_is_named_by_number(base, pairs, out, command):
    with pairs.open("a") as file:
        file.write('{"id": "4", "turns": [\n')
    with pytest.raises(YoyakError, match="line 4 is not valid JSON"):
        train(command, pairs, "--base", base, "--out", out)


def test_a_missing_gpu_is_not_silently_replaced(base, pairs, out, monkeypatch):
    monkeypatch.setenv("YOYAK_DEVICE", "cuda:1")
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(YoyakError, match="no GPU"):
        train("finetune", pairs, "--base", base, "--out", out)


def test_a_diverged_run_writes_no_model(tmp_path, pairs, out):
    base = base_checkpoint(tmp_path / "base", init_std=1e30)
    with pytest.raises(YoyakError, match="diverged"):
        train("finetune", pairs, "--base", base, "--out", out)
    assert not out.exists()
