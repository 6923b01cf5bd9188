"""From a checkpoint's folder to a writer on the best engine for this machine."""

import logging
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import ControlIds, files_stamp, load_tokenizer, read_config, short_hash
from summarizer.generation.conversion import NotConvertibleError, converted, open_converted
from summarizer.generation.cores import usable_cores
from summarizer.generation.engine import Engine
from summarizer.generation.formatter import Formatter
from summarizer.generation.languages import LANGUAGE_NAMES, round_trips
from summarizer.generation.model_writer import ModelWriter
from summarizer.generation.profile import PROFILE_FILE, Profile
from summarizer.writer import Writer

logger = logging.getLogger(__name__)

T = TypeVar("T")


def load_writer(name: str, folder: Path, profile: Profile, cache_dir: Path, device: str) -> Writer:
    config = read_config(folder)
    if config.get("model_type") == "yoyak-lstm":
        from summarizer.training import lstm

        return lstm.load_writer(folder)

    tokenizer = load_tokenizer(folder)
    for language in profile.languages:
        if not round_trips(tokenizer, language):
            raise YoyakError(
                f"The tokenizer of {name} garbles {LANGUAGE_NAMES[language]}; "
                f"restore its tokenizer.json, or correct `languages` in its {PROFILE_FILE}."
            )
    positions = config.get("max_position_embeddings")
    if positions and max(profile.max_input_tokens, profile.max_output_tokens) > positions:
        raise YoyakError(
            f"{name} has only {positions} positions; lower the token limits in its {PROFILE_FILE}."
        )
    formatter = Formatter(profile, tokenizer)
    engine = _engine(name, folder, profile, cache_dir, resolve_device(device))
    logger.info("%s runs with %s.", name, engine.description)
    fingerprint = short_hash(files_stamp(folder), profile, engine.description)
    return ModelWriter(name, fingerprint, formatter, engine)


def resolve_device(device: str) -> str:
    if device == "cpu":
        return device
    import ctranslate2

    # CTranslate2 asks the driver, which spares a machine without a GPU the import of torch.
    if device == "auto" and ctranslate2.get_cuda_device_count() == 0:
        return "cpu"
    import torch

    index = int(device.partition(":")[2] or 0)
    if torch.cuda.is_available() and index < torch.cuda.device_count():
        return f"cuda:{index}"
    if device != "auto":
        raise YoyakError(
            f"torch finds no GPU {device}; install a CUDA build of torch, or set YOYAK_DEVICE=cpu."
        )
    logger.warning("There is a GPU, but this build of torch cannot use it; models run on the CPU.")
    return "cpu"


def _engine(name: str, folder: Path, profile: Profile, cache_dir: Path, device: str) -> Engine:
    if device == "cpu":
        try:
            return _cpu_engine(name, folder, profile, cache_dir)
        except NotConvertibleError as reason:
            logger.warning("%s runs on the slower torch engine, since %s.", name, reason)
    from summarizer.generation.torch_engine import TorchEngine

    return _safe_from_exit(lambda: TorchEngine.load(folder, profile, device))


def _cpu_engine(name: str, folder: Path, profile: Profile, cache_dir: Path) -> Engine:
    model = converted(name, folder, cache_dir)
    control, cores = ControlIds.of(folder), usable_cores()

    def open_or_discard() -> Engine | None:
        try:
            return open_converted(model, profile, control, cores)
        except (MemoryError, ImportError):
            raise
        except Exception:  # Something has damaged the cache since, such as a disk cleaner.
            shutil.rmtree(model, ignore_errors=True)
            return None

    if engine := _safe_from_exit(open_or_discard):
        return engine
    converted(name, folder, cache_dir)
    return _safe_from_exit(lambda: open_converted(model, profile, control, cores))


def _safe_from_exit(load: Callable[[], T]) -> T:
    """Python aborts if it exits while a daemon thread is in native code; it waits for a pool's thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(load).result()
