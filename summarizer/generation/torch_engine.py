"""Generation with torch and transformers: on a GPU, and for models that CTranslate2 cannot run."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, GenerationConfig, StoppingCriteria, StoppingCriteriaList
from transformers.utils import logging as transformers_logging

from summarizer.errors import YoyakError
from summarizer.generation.checkpoint import ControlIds, first_line, read_config
from summarizer.generation.engine import Ids
from summarizer.generation.profile import Profile
from summarizer.writer import Stop

logger = logging.getLogger(__name__)

_CPU_BATCH_TOKENS = 2048
_MOST_BATCH_TOKENS = 32_768


def load_model(folder: Path, dtype: torch.dtype = torch.float32) -> Any:
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    transformers_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        # transformers picks fused attention (SDPA) wherever the architecture has it.
        model, report = AutoModelForSeq2SeqLM.from_pretrained(
            folder, dtype=dtype, trust_remote_code=False, weights_only=True, output_loading_info=True
        )
    except MemoryError:
        raise
    except Exception as error:
        raise YoyakError(
            f"Cannot load the weights in {folder} ({first_line(error)}); restore them or name another model."
        ) from None
    # transformers fills the gaps with random numbers, and the model would then write nonsense.
    if missing := sorted(report["missing_keys"]):
        raise YoyakError(f"The weights in {folder} lack {missing[0]}; restore them or name another model.")
    return model.eval()


def half_precision(model_type: str, has_bfloat16: bool) -> torch.dtype:
    if "t5" not in model_type:
        return torch.float16
    # T5 was trained in bfloat16, and its activations overflow float16.
    return torch.bfloat16 if has_bfloat16 else torch.float32


def tokens_that_fit(model: Any, profile: Profile, free_bytes: int) -> int:
    """Each beam keeps a key and a value for each token in each layer. The rest is room for activations."""
    config = model.config
    layers = getattr(config, "decoder_layers", None) or getattr(config, "num_decoder_layers", 24)
    per_token = profile.beams * layers * 2 * getattr(config, "hidden_size", 1024) * model.dtype.itemsize
    return int(max(profile.max_input_tokens, min(_MOST_BATCH_TOKENS, free_bytes // (4 * per_token))))


class _Abandon(StoppingCriteria):
    def __init__(self, abandoned: Stop) -> None:
        self._abandoned = abandoned

    def __call__(self, input_ids: Any, scores: Any, **kwargs: Any) -> Any:
        return torch.full(input_ids.shape[:1], self._abandoned(), device=input_ids.device)


class TorchEngine:
    lanes = 1

    def __init__(self, model: Any, profile: Profile, control: ControlIds) -> None:
        self._model = model
        self._control = control
        self._beams = profile.beams
        self.description = f"torch {str(model.dtype).removeprefix('torch.')} on {model.device}"
        self.batch_tokens = _CPU_BATCH_TOKENS
        if model.device.type == "cuda":
            self.batch_tokens = tokens_that_fit(model, profile, torch.cuda.mem_get_info(model.device)[0])
        search = {"length_penalty": profile.length_penalty} if self._beams > 1 else {}
        # Replaced whole: published settings hold a news summary's minimum length, or force a wrong end token.
        model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            decoder_start_token_id=control.start,
            forced_bos_token_id=control.first,
            eos_token_id=control.end,
            pad_token_id=control.pad,
            max_length=profile.max_output_tokens + 1,
            num_beams=self._beams,
            num_return_sequences=self._beams,
            no_repeat_ngram_size=profile.no_repeat_ngram,
            use_cache=True,
            **search,
        )

    @classmethod
    def load(cls, folder: Path, profile: Profile, device: str) -> "TorchEngine":
        dtype = torch.float32
        if device != "cpu":
            with torch.cuda.device(device):
                has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
            dtype = half_precision(read_config(folder).get("model_type", ""), has_bfloat16)
        return cls(load_model(folder, dtype).to(device), profile, ControlIds.of(folder))

    def generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        try:
            return self._generate(batch, abandoned)
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
        # Outside the handler, whose traceback would keep the failed batch's tensors alive.
        torch.cuda.empty_cache()
        half = len(batch) // 2
        self.batch_tokens = min(self.batch_tokens, half * max(map(len, batch)))
        logger.info("Out of memory; batches now hold at most %d tokens.", self.batch_tokens)
        return self.generate(batch[:half], abandoned) + self.generate(batch[half:], abandoned)

    def _generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        width, end = max(map(len, batch)), self._control.end
        padded = [ids + [self._control.pad] * (width - len(ids)) for ids in batch]
        mask = [[1] * len(ids) + [0] * (width - len(ids)) for ids in batch]
        with torch.inference_mode():
            rows = self._model.generate(
                input_ids=torch.tensor(padded, device=self._model.device),
                attention_mask=torch.tensor(mask, device=self._model.device),
                stopping_criteria=StoppingCriteriaList([_Abandon(abandoned)]),
            )[:, 1:].tolist()
        return [
            [row[: row.index(end)] for row in rows[first : first + self._beams] if end in row]
            for first in range(0, len(rows), self._beams)
        ]
