"""Converts a checkpoint to CTranslate2 int8 and checks the result against transformers.

It runs as a child process, so that the server never imports torch and gets all of this memory back.
"""

import os
import sys
import threading
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import ControlIds, first_line, load_tokenizer
from summarizer.generation.conversion import REFUSAL_FILE
from summarizer.generation.engine import Ids
from summarizer.generation.languages import PROBES, round_trips

_PROBE_LENGTH = 12
# Mean difference of log-probabilities. Rounding to int8 gives under 0.1; a wrong layer gives whole units.
_TOLERANCE = 0.35


def convert(source: Path, target: Path) -> None:
    """Leaves either a model in `target`, or a file that says why this checkpoint cannot have one."""
    from summarizer.generation.torch_engine import load_model

    model, control, tokenizer = load_model(source), ControlIds.of(source), load_tokenizer(source)
    known = [language for language in PROBES if round_trips(tokenizer, language)] or list(PROBES)
    probes = [tokenizer.encode(text).ids[:48] for language in known for text in PROBES[language]]
    expected = [_greedy(model, control, probe) for probe in probes]
    try:
        _write(model, control, source, target)
        difference = _difference(target, probes, expected)
        refusal = "" if difference <= _TOLERANCE else "its conversion disagrees with transformers"
    except (ValueError, KeyError, AttributeError, TypeError, NotImplementedError) as error:
        refusal = f"CTranslate2 cannot convert it ({first_line(error).partition(' (')[0]})"
    if refusal:
        target.mkdir(exist_ok=True)
        (target / "model.bin").unlink(missing_ok=True)
        (target / REFUSAL_FILE).write_text(refusal, encoding="utf-8")


def _write(model: Any, control: ControlIds, source: Path, target: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    model.config.decoder_start_token_id = control.start
    if model.config.model_type == "bart":
        # The converter reads these two; transformers has long ignored them, and new configs lack them.
        model.config.normalize_before, model.config.normalize_embedding = False, True
    # Each token is named by its id, so no second tokenizer can disagree with the real one.
    numbered = SimpleNamespace(
        get_vocab=lambda: {str(id_): id_ for id_ in range(model.config.vocab_size)},
        convert_ids_to_tokens=str,
        bos_token=str(control.start),
        eos_token=str(control.end),
        pad_token=str(control.pad),
        unk_token=str(control.pad),
    )
    converter = TransformersConverter(str(source))
    converter.load_model = lambda *args, **kwargs: model
    converter.load_tokenizer = lambda *args, **kwargs: numbered
    converter.convert(str(target), quantization="int8")


def _greedy(model: Any, control: ControlIds, probe: Ids) -> tuple[Ids, list[float]]:
    import torch

    ids, scores = [control.start], []
    with torch.inference_mode():
        encoded = model.get_encoder()(input_ids=torch.tensor([probe]))
        while len(scores) < _PROBE_LENGTH and (not scores or ids[-1] != control.end):
            logits = model(encoder_outputs=encoded, decoder_input_ids=torch.tensor([ids])).logits
            score, id_ = logits[0, -1].log_softmax(-1).max(-1)
            ids.append(int(id_))
            scores.append(float(score))
    return ids[1:], scores


def _difference(target: Path, probes: list[Ids], expected: list[tuple[Ids, list[float]]]) -> float:
    import ctranslate2

    results = ctranslate2.Translator(str(target), intra_threads=1).score_batch(
        [list(map(str, probe)) for probe in probes], [list(map(str, ids)) for ids, _ in expected]
    )
    return fmean(
        abs(ours - theirs)
        for result, (_, scores) in zip(results, expected, strict=True)
        for ours, theirs in zip(result.log_probs, scores, strict=False)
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
