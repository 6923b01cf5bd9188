"""Generation with CTranslate2 in int8, which knows many more architectures than BART and T5."""

from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ctranslate2

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.cores import lanes_and_threads
from summarizer.generation.engine import Ids
from summarizer.generation.profile import Profile
from summarizer.writer import Stop


def export(model: Any, control: ControlIds, source: Path, target: Path) -> None:
    model.config.decoder_start_token_id = control.start
    if model.config.model_type in ("bart", "mbart"):
        # The converter reads these two; transformers has long ignored them, and new configs lack them.
        model.config.normalize_before = model.config.model_type == "mbart"
        model.config.normalize_embedding = True
    # Each token is named by its id, so no second tokenizer can disagree with the real one.
    numbered = SimpleNamespace(
        get_vocab=lambda: {str(id_): id_ for id_ in range(model.config.vocab_size)},
        convert_ids_to_tokens=str,
        bos_token=str(control.start),
        eos_token=str(control.end),
        pad_token=str(control.pad),
        unk_token=str(control.pad),
    )
    converter = ctranslate2.converters.TransformersConverter(str(source))
    converter.load_model = lambda *args, **kwargs: model
    converter.load_tokenizer = lambda *args, **kwargs: numbered
    converter.convert(str(target), quantization="int8", force=True)


class CTranslate2Engine:
    description = "CTranslate2 in int8"
    # Small, since nothing can interrupt a batch, and a request may be waiting behind it.
    batch_tokens = 1024

    def __init__(self, converted: Path, profile: Profile, control: ControlIds, cores: int) -> None:
        self._profile = profile
        self._control = control
        self.lanes, threads = lanes_and_threads(cores)
        self._translator = ctranslate2.Translator(
            str(converted), compute_type="int8", inter_threads=self.lanes, intra_threads=threads
        )

    def generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        profile, first = self._profile, self._control.first
        results = self._translator.translate_batch(
            list(map(_named, batch)),
            None if first is None else [_named([first])] * len(batch),
            beam_size=profile.beams,
            num_hypotheses=profile.beams,
            # With a penalty of its own it stops once enough beams have ended, even if the best has not.
            length_penalty=0,
            no_repeat_ngram_size=profile.no_repeat_ngram,
            max_input_length=0,
            max_decoding_length=profile.max_output_tokens,
            return_end_token=True,
            return_scores=True,
        )
        return list(map(self._outputs, results))

    def log_probabilities(self, source: Ids, text: Ids) -> list[float]:
        [result] = self._translator.score_batch([_named(source)], [_named(text)])
        return list(result.log_probs[: len(text)])

    def _outputs(self, result: Any) -> list[Ids]:
        ended = [
            (self._profile.merit(score, len(tokens)), list(map(int, tokens[:-1])))
            for score, tokens in zip(result.scores, result.hypotheses, strict=True)
            if tokens[-1:] == _named([self._control.end])
        ]
        return [ids for _, ids in sorted(ended, reverse=True)]


def _named(ids: Ids) -> list[str]:
    return list(map(str, ids))
