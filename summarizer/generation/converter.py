"""Converts a checkpoint to int8 for the fastest runtime that then agrees with transformers.

It runs as a child process, so that the server never imports torch and gets all of this memory back.
"""

import os
import shutil
import sys
import threading
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from summarizer.errors import YoyakError
from summarizer.generation import ctranslate2_engine
from summarizer.generation.checkpoint import ControlIds, load_tokenizer
from summarizer.generation.conversion import REFUSAL_FILE, open_converted
from summarizer.generation.engine import ConvertedEngine, Ids
from summarizer.generation.languages import PROBES, round_trips
from summarizer.generation.onnx_runtime import export as onnx_export
from summarizer.generation.profile import Profile

_PROBE_TOKENS = 48
_ANSWER_TOKENS = 10
# Mean difference of log-probabilities. Rounding to int8 gives under 0.1; a wrong layer gives whole units.
_TOLERANCE = 0.35

Answer = tuple[Ids, Ids, list[float]]
"""A probe, what transformers writes for it, and the log-probability of each token of that."""


def convert(source: Path, target: Path) -> None:
    """Leaves either a model in `target`, or a file that says why this checkpoint cannot have one."""
    from summarizer.generation.torch_engine import load_model

    model, control, tokenizer = load_model(source), ControlIds.of(source), load_tokenizer(source)
    known = [language for language in PROBES if round_trips(tokenizer, language)] or list(PROBES)
    probes = [tokenizer.encode(text).ids[:_PROBE_TOKENS] for language in known for text in PROBES[language]]
    answers = [_answer(model, control, probe) for probe in probes]
    refusal = "no faster runtime knows its architecture"
    target.mkdir()
    for export in (
        partial(onnx_export.export, model, target),
        partial(ctranslate2_engine.export, model, control, source, target),
    ):
        try:
            export()
            engine = open_converted(target, Profile(languages=()), control, cores=1)
            if _difference(engine, answers) <= _TOLERANCE:
                return
            refusal = "its conversion disagrees with transformers"
        except (OSError, MemoryError):
            raise  # These pass, and a refusal is kept for good.
        except Exception:  # Each runtime has its own ways of not knowing a model.
            pass
        shutil.rmtree(target)
        target.mkdir()
    (target / REFUSAL_FILE).write_text(refusal, encoding="utf-8")


def _answer(model: Any, control: ControlIds, probe: Ids) -> Answer:
    import torch

    text: Ids = []
    scores = []
    with torch.inference_mode():
        encoded = model.get_encoder()(input_ids=torch.tensor([probe]))
        while len(text) < _ANSWER_TOKENS and control.end not in text:
            so_far = torch.tensor([[control.start, *text]])
            logits = model(encoder_outputs=encoded, decoder_input_ids=so_far, use_cache=False).logits
            score, token = logits[0, -1].log_softmax(-1).max(-1)
            text.append(int(token))
            scores.append(float(score))
    return probe, text, scores


def _difference(engine: ConvertedEngine, answers: list[Answer]) -> float:
    return fmean(
        abs(ours - theirs)
        for probe, text, scores in answers
        for ours, theirs in zip(engine.log_probabilities(probe, text), scores, strict=True)
    )


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]))
    except YoyakError as problem:
        print(problem)
        sys.exit(1)
