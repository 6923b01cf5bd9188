"""Whether a faster engine scores a few probes as transformers does."""

from statistics import fmean
from typing import Any

from tokenizers import Tokenizer

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.engine import ConvertedEngine, Ids
from summarizer.generation.languages import PROBES, round_trips

_PROBE_TOKENS = 48
_ANSWER_TOKENS = 10
# Mean difference of log-probabilities. Rounding to int8 gives under 0.1; a wrong layer gives whole units.
_TOLERANCE = 0.35

Answer = tuple[Ids, Ids, list[float]]
"""A probe, what transformers writes for it, and the log-probability of each token of that."""


def answers_of(model: Any, control: ControlIds, tokenizer: Tokenizer) -> list[Answer]:
    known = [language for language in PROBES if round_trips(tokenizer, language)] or list(PROBES)
    probes = [tokenizer.encode(text).ids[:_PROBE_TOKENS] for language in known for text in PROBES[language]]
    return [_answer(model, control, probe) for probe in probes]


def agrees(engine: ConvertedEngine, answers: list[Answer]) -> bool:
    """False too when either side overflowed, and so gave no number."""
    difference = fmean(
        abs(ours - theirs)
        for probe, text, scores in answers
        for ours, theirs in zip(engine.log_probabilities(probe, text), scores, strict=True)
    )
    return difference <= _TOLERANCE


def _answer(model: Any, control: ControlIds, probe: Ids) -> Answer:
    import torch

    text: Ids = []
    scores = []
    with torch.inference_mode():
        encoded = model.get_encoder()(input_ids=torch.tensor([probe], device=model.device))
        while len(text) < _ANSWER_TOKENS and control.end not in text:
            so_far = torch.tensor([[control.start, *text]], device=model.device)
            logits = model(encoder_outputs=encoded, decoder_input_ids=so_far, use_cache=False).logits
            score, token = logits[0, -1].float().log_softmax(-1).max(-1)
            text.append(int(token))
            scores.append(float(score))
    return probe, text, scores
