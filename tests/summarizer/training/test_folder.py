import shutil

import pytest

from summarizer.errors import YoyakError
from summarizer.training.folder import claim
from tests.support.training import QUICKLY, contents, train


def interrupt_at(step, monkeypatch):
    def say(text):
        if text.startswith(f"Step {step} "):
            raise KeyboardInterrupt

    monkeypatch.setattr("summarizer.training.loop.say", say)


@pytest.mark.parametrize("command", ["finetune", "adapt", "lstm", "vocab"])
def test_a_folder_that_holds_anything_is_left_as_it_is(base, pairs, out, command):
    out.mkdir()
    (out / "notes.txt").write_text("mine")
    with pytest.raises(YoyakError, match="is in use"):
        train(command, pairs, "--base", base, "--out", out)
    assert [(path.name, path.read_text()) for path in out.iterdir()] == [("notes.txt", "mine")]


def test_an_empty_folder_is_taken_and_a_finished_model_is_not(base, pairs, out):
    out.mkdir()
    train("finetune", pairs, "--base", base, "--out", out, *QUICKLY)
    before = contents(out)
    with pytest.raises(YoyakError, match="is in use"):
        train("finetune", pairs, "--base", base, "--out", out, *QUICKLY)
    assert contents(out) == before


def test_a_file_is_no_folder(pairs):
    with pytest.raises(YoyakError, match="is in use"):
        train("vocab", pairs, "--out", pairs)
    with pytest.raises(YoyakError, match="Cannot write"):
        train("vocab", pairs, "--out", pairs / "below")


def test_two_runs_cannot_share_a_folder(pairs, out):
    with claim(out) as space:
        with pytest.raises(YoyakError, match="Another run"):
            train("vocab", pairs, "--out", out)
        (space.model / "config.json").write_text("{}")
    assert contents(out) == {"config.json": b"{}"}


@pytest.mark.parametrize("command", ["finetune", "adapt", "lstm"])
def test_an_interrupted_run_resumes_to_the_very_same_weights(
    base, pairs, tmp_path, out, monkeypatch, command
):
    arguments = (command, pairs, "--base", base, "--epochs", 3, "--batch-size", 1)
    train(*arguments, "--out", tmp_path / "whole")
    with monkeypatch.context() as patch:
        interrupt_at(5, patch)
        assert "Repeat the command to resume" in train(*arguments, "--out", out).stderr
    before = contents(out)
    for other in ([*arguments, "--seed", 1], ["vocab", pairs]):
        with pytest.raises(YoyakError, match="unfinished run with other data or options"):
            train(*other, "--out", out)
    assert contents(out) == before

    assert "Resuming from step 3." in train(*arguments, "--out", out).stderr
    assert (out / "model.safetensors").read_bytes() == (tmp_path / "whole/model.safetensors").read_bytes()


def test_checkpoints_are_also_saved_by_the_clock(base, pairs, out, monkeypatch):
    arguments = ("finetune", pairs, "--base", base, "--out", out, "--batch-size", 1, *QUICKLY)
    monkeypatch.setattr("summarizer.training.loop._SECONDS_BETWEEN_CHECKPOINTS", -1)
    with monkeypatch.context() as patch:
        interrupt_at(3, patch)
        train(*arguments)
    assert "Resuming from step 2." in train(*arguments).stderr


def test_a_run_that_failed_while_saving_needs_no_more_steps(base, pairs, out, monkeypatch):
    def disk_full(*arguments):
        raise OSError(28, "No space left on device")

    arguments = ("finetune", pairs, "--base", base, "--out", out, *QUICKLY)
    with monkeypatch.context() as patch, pytest.raises(YoyakError, match="No space left"):
        patch.setattr("summarizer.training.finetune.write_card", disk_full)
        train(*arguments)
    assert not (out / "config.json").exists()
    assert "Step 1" not in train(*arguments).stderr
    assert (out / "config.json").exists()


def test_a_killed_run_resumes_past_a_checkpoint_that_was_cut_short(base, pairs, tmp_path, out, monkeypatch):
    def say(text):
        if text.startswith("Step 2 "):
            # A kill leaves the folder as it is at that moment, with nothing tidied up.
            shutil.copytree(tmp_path / "running", out)
            raise KeyboardInterrupt

    arguments = ("finetune", pairs, "--base", base, "--epochs", 3)
    with monkeypatch.context() as patch:
        patch.setattr("summarizer.training.loop.say", say)
        train(*arguments, "--out", tmp_path / "running")
    cut_short = out / "unfinished/checkpoint-2"
    cut_short.mkdir()
    (cut_short / "trainer_state.json").write_text('{"global_st')

    assert "Resuming from step 1." in train(*arguments, "--out", out).stderr
    assert (out / "model.safetensors").is_file()
    assert not (out / "unfinished").exists()


def test_too_little_disk_is_found_before_training(base, pairs, out, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: type("Usage", (), {"free": 1000}))
    with pytest.raises(YoyakError, match="Checkpoints need"):
        train("finetune", pairs, "--base", base, "--out", out)
