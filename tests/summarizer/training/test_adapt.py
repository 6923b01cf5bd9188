import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.random import default_rng

from summarizer.errors import YoyakError
from summarizer.generation.profile import profile_for
from summarizer.training.adapt import Denoising
from summarizer.training.examples import Example
from summarizer.training.options import Noise
from tests.support.checkpoints import KOREAN_LESSONS, chat
from tests.support.exports import SAMPLES
from tests.support.training import BY_HEART, train, write_pairs, written

START, END, MASK, SEPARATOR = 0, 1, 2, 3
bodies = st.lists(st.integers(SEPARATOR, 30), min_size=1, max_size=98)


def noised(body, noises, start=(START,), end=(END,), rate=0.15):
    denoising = Denoising(noises, rate, MASK, SEPARATOR, start, end, END, limit=100)
    return denoising(Example([*start, *body, *end], ()), default_rng(len(body)))


@given(bodies, st.sampled_from([(), (START,)]), st.sampled_from([(), (END,)]))
def test_masking_alone_is_graded_on_the_masked_positions_only(body, start, end):
    example = noised(body, [Noise.MASKING], start, end)
    assert example.target == [*start, *body, END]
    graded = [place for place, counts in enumerate(example.graded) if counts]
    assert graded == [place for place, token in enumerate(example.source) if token == MASK]
    assert len(graded) == max(1, round(0.15 * len(body)))


@given(bodies, st.sets(st.sampled_from(Noise), min_size=1).filter(lambda noises: noises != {Noise.MASKING}))
def test_other_noises_rebuild_the_whole_text_inside_its_frame(body, noises):
    example = noised(body, noises)
    assert (example.target, example.graded) == ([START, *body, END], None)
    assert (example.source[0], example.source[-1]) == (START, END)
    assert len(example.source) <= 100


def test_deletion_never_leaves_an_empty_input():
    assert noised([7], [Noise.DELETION], (), ()).source


def test_an_adapted_model_has_learned_and_can_be_tuned(base, pairs, tmp_path, out):
    chats = write_pairs(tmp_path / "chats", [(messages, None) for messages, _ in KOREAN_LESSONS])
    noises = [word for noise in Noise for word in ("--noise", noise)]
    result = train("adapt", chats, "--base", base, "--out", tmp_path / "adapted", *noises, *BY_HEART)
    losses = [float(loss) for loss in re.findall(r"validation loss ([\d.]+)", result.stderr)]
    assert losses[-1] < losses[0] / 2

    train("finetune", pairs, "--base", tmp_path / "adapted", "--out", out, *BY_HEART)
    assert written(out) == [summary for _, summary in KOREAN_LESSONS]


def test_ai_hubs_sns_json_and_message_lines_are_read_together(base, tmp_path, out):
    sns, lines = tmp_path / "sns.json", tmp_path / "chat.jsonl"
    turns = [{"participantID": f"P0{n}", "utterance": "오늘 점심 국밥 어때"} for n in (1, 2)]
    sns.write_text(json.dumps({"data": [{"header": {}, "body": turns}]}))
    times = [f"2026-03-02T{clock}:00+09:00" for clock in ("09:00", "09:01", "15:00")]
    messages = [{"time": time, "speaker": "P03", "text": "강릉 갈까?"} for time in times]
    lines.write_text("\n".join(map(json.dumps, messages)))

    assert "Training on 3 examples" in train("adapt", sns, lines, "--base", base, "--out", out).stderr
    assert "masking at 15%" in (out / "README.md").read_text(encoding="utf-8")
    assert not profile_for("", out).speaker_names


def test_a_long_dialogue_is_cut_and_reported(base, tmp_path, out):
    chats = write_pairs(tmp_path / "chats", [(chat(*["수아: 점심 국밥 어때"] * 40), None)])
    result = train("adapt", chats, "--base", base, "--out", out, "--max-tokens", 32, "--max-examples", 2)
    assert "Cut 1 of 1 dialogues" in result.stderr
    assert "Training on 2 examples" in result.stderr


@pytest.mark.parametrize(
    ("content", "message"), [("", "empty"), ('{"speaker": "수아", "text": "안녕"}\n{"speaker": 1}', "line 2")]
)
def test_bad_message_lines_are_named(base, tmp_path, out, content, message):
    (tmp_path / "chat.jsonl").write_text(content, encoding="utf-8")
    with pytest.raises(YoyakError, match=message):
        train("adapt", tmp_path / "chat.jsonl", "--base", base, "--out", out)


@pytest.mark.parametrize("command", ["adapt", "vocab"])
@pytest.mark.parametrize(
    ("export", "platform"), [("telegram_forum_result.json", "Telegram"), ("slack_export.zip", "Slack")]
)
def test_exports_of_platforms_that_forbid_training_are_refused(base, out, command, export, platform):
    with pytest.raises(YoyakError, match=f"{platform}'s terms forbid training"):
        train(command, SAMPLES / "kakao_macos.csv", SAMPLES / export, "--base", base, "--out", out)
    assert not out.exists()


def test_a_kakaotalk_export_is_accepted(out):
    assert "from 3 dialogues" in train("vocab", SAMPLES / "kakao_ios_ko.txt", "--out", out).stderr
