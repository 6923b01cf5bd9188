"""Generation with CTranslate2 in int8. Nothing here imports torch."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.engine import Ids
from summarizer.generation.profile import Profile
from summarizer.writer import Stop

_MOST_REPLICAS = 4
_MOST_THREADS = 4


class CpuEngine:
    batch_tokens = 1536

    def __init__(self, converted: Path, profile: Profile, control: ControlIds, cores: int) -> None:
        self._profile = profile
        self._control = control
        # Replicas share their weights and scale far better than threads, which only help a lone topic.
        self.lanes = min(cores, _MOST_REPLICAS)
        threads = min(cores // self.lanes, _MOST_THREADS)
        self.description = f"CTranslate2 int8 on {self.lanes} x {threads} threads"
        self._translator = ctranslate2.Translator(
            str(converted), compute_type="int8", inter_threads=self.lanes, intra_threads=threads
        )

    def generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        profile, control = self._profile, self._control
        results = self._translator.translate_batch(
            [list(map(str, ids)) for ids in batch],
            None if control.first is None else [[str(control.first)]] * len(batch),
            beam_size=profile.beams,
            num_hypotheses=profile.beams,
            length_penalty=profile.length_penalty,
            no_repeat_ngram_size=profile.no_repeat_ngram,
            max_input_length=0,
            max_decoding_length=profile.max_output_tokens,
            return_end_token=True,
        )
        end = [str(control.end)]
        return [
            [list(map(int, tokens[:-1])) for tokens in result.hypotheses if tokens[-1:] == end]
            for result in results
        ]
