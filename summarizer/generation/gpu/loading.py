"""Puts a checkpoint on a GPU, in the fastest way that agrees with transformers."""

import logging
from pathlib import Path

import torch

from summarizer.generation.checkpoint import ControlIds, first_line, load_tokenizer, read_config
from summarizer.generation.gpu.decoders import DECODERS
from summarizer.generation.gpu.engine import GraphEngine
from summarizer.generation.profile import Profile
from summarizer.generation.self_check import agrees, answers_of
from summarizer.generation.torch_engine import TorchEngine, load_model, running_on

logger = logging.getLogger(__name__)


def load_engine(name: str, folder: Path, profile: Profile, device: str) -> TorchEngine:
    control, model_type = ControlIds.of(folder), read_config(folder).get("model_type", "")
    with running_on(torch.device(device)):
        has_bfloat16 = device == "cpu" or torch.cuda.is_bf16_supported(including_emulation=False)
    model = load_model(folder, half_precision(model_type, has_bfloat16))
    with running_on(torch.device(device)):
        model.to(device)
        if model_type not in DECODERS:
            return TorchEngine(model, profile, control)
        try:
            engine = GraphEngine(model, profile, control)
            if agrees(engine, answers_of(model, control, load_tokenizer(folder))):
                return engine
            reason = "it fails the self-check in half precision with CUDA graphs"
        except torch.OutOfMemoryError:
            raise  # The slower way needs more.
        except Exception as error:  # Such as a release of transformers that has renamed a module.
            reason = f"CUDA graphs failed ({first_line(error)})"
    logger.warning("%s runs on the slower torch engine, since %s.", name, reason)
    model = load_model(folder)
    with running_on(torch.device(device)):
        return TorchEngine(model.to(device), profile, control)


def half_precision(model_type: str, has_bfloat16: bool) -> torch.dtype:
    if "t5" not in model_type:
        return torch.float16
    # T5 was trained in bfloat16, and its activations overflow float16.
    return torch.bfloat16 if has_bfloat16 else torch.float32
