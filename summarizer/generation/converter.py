"""Converts a checkpoint to int8 for the fastest runtime that then agrees with transformers.

It runs as a child process, so that the server never imports torch and gets all of this memory back.
"""

import os
import shutil
import sys
import threading
from functools import partial
from pathlib import Path

from summarizer.errors import YoyakError
from summarizer.generation import ctranslate2_engine
from summarizer.generation.checkpoint import ControlIds, load_tokenizer
from summarizer.generation.conversion import REFUSAL_FILE, open_converted
from summarizer.generation.onnx_runtime import export as onnx_export
from summarizer.generation.profile import Profile
from summarizer.generation.self_check import agrees, answers_of


def convert(source: Path, target: Path) -> None:
    """Leaves either a model in `target`, or a file that says why this checkpoint cannot have one."""
    from summarizer.generation.torch_engine import load_model

    model, control = load_model(source), ControlIds.of(source)
    answers = answers_of(model, control, load_tokenizer(source))
    refusal = "no faster runtime knows its architecture"
    target.mkdir()
    for export in (
        partial(onnx_export.export, model, target),
        partial(ctranslate2_engine.export, model, control, source, target),
    ):
        try:
            export()
            engine = open_converted(target, Profile(languages=()), control, cores=1)
            if agrees(engine, answers):
                return
            refusal = "its conversion disagrees with transformers"
        except (OSError, MemoryError):
            raise  # These pass, and a refusal is kept for good.
        except Exception:  # Each runtime has its own ways of not knowing a model.
            pass
        shutil.rmtree(target)
        target.mkdir()
    (target / REFUSAL_FILE).write_text(refusal, encoding="utf-8")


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
