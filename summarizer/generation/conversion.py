"""The cache of converted models, safe against two processes at once and against a kill halfway."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import ControlIds, files_stamp, short_hash
from summarizer.generation.engine import ConvertedEngine
from summarizer.generation.profile import Profile

logger = logging.getLogger(__name__)

REFUSAL_FILE = "refused.txt"
_FORMAT = 1
"""Raise it whenever the converter writes something else."""


class NotConvertibleError(Exception):
    """The checkpoint is sound, but only the torch engine can serve it. The text says why."""


def converted_path(source: Path, cache_dir: Path) -> Path:
    """It exists only once it is complete."""
    home = cache_dir / "converted" / short_hash(str(source.resolve()))
    return home / short_hash(files_stamp(source), _FORMAT, *map(version, ("ctranslate2", "onnxruntime")))


def converted(name: str, source: Path, cache_dir: Path) -> Path:
    target = converted_path(source, cache_dir)
    if not target.is_dir():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(target.parent.with_suffix(".lock")):
                if not target.is_dir():
                    _convert(name, source, target)
        except OSError as error:
            raise NotConvertibleError(f"{cache_dir} cannot be written ({error.strerror})") from None
    if (refusal := target / REFUSAL_FILE).exists():
        raise NotConvertibleError(refusal.read_text(encoding="utf-8"))
    return target


def open_converted(folder: Path, profile: Profile, control: ControlIds, cores: int) -> ConvertedEngine:
    if (folder / "decoder.onnx").exists():
        from summarizer.generation.onnx_runtime.engine import OnnxEngine

        return OnnxEngine(folder, profile, control, cores)
    from summarizer.generation.ctranslate2_engine import CTranslate2Engine

    return CTranslate2Engine(folder, profile, control, cores)


def _convert(name: str, source: Path, target: Path) -> None:
    logger.warning("Converting %s for this CPU. This happens once, and takes up to a minute.", name)
    # Whatever else lies here is a killed attempt, or belongs to weights that have since been replaced.
    for stale in target.parent.iterdir():
        shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "model"
        _run_converter(name, source, draft)
        for file in draft.iterdir():
            with file.open("r+b") as written:
                os.fsync(written.fileno())
        draft.rename(target)


def _run_converter(name: str, source: Path, target: Path) -> None:
    # -P: a `torch.py` in the working folder, which may be the checkpoint's own, must not be imported.
    command = [sys.executable, "-P", "-m", "summarizer.generation.converter", str(source), str(target)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONUTF8": "1"}
    # More threads gain little here, and they stall badly beside a running bot.
    environment["OMP_NUM_THREADS"] = "1"
    # The child exits when this pipe closes, which it does however this process ends.
    lifeline, held = os.pipe()
    try:
        child = subprocess.run(
            command, stdin=lifeline, capture_output=True, encoding="utf-8", errors="replace", env=environment
        )
    finally:
        os.close(lifeline)
        os.close(held)
    if child.returncode == 0:
        return
    if child.stdout.strip():
        raise YoyakError(child.stdout.strip())
    cause = "it was killed" if child.returncode < 0 else child.stderr.strip().rpartition("\n")[2][:200]
    raise YoyakError(
        f"Converting {name} failed ({cause}); check that 2 GB of memory and 1 GB of disk are free."
    )
