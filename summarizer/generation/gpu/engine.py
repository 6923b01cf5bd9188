"""The engine that joins the static caches and the search."""

from collections.abc import Sequence
from typing import Any

import torch

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.engine import Ids
from summarizer.generation.gpu.decoders import DECODERS
from summarizer.generation.gpu.decoding import StaticDecoding
from summarizer.generation.profile import Profile
from summarizer.generation.search import score_text, search_batch
from summarizer.generation.torch_engine import TorchEngine, running_on
from summarizer.writer import Stop

# Each size keeps a cache and a graph from its first use on, so there are few.
_BATCH_SIZES = (1, 4, 16, 64)


class GraphEngine(TorchEngine):
    def __init__(self, model: Any, profile: Profile, control: ControlIds) -> None:
        super().__init__(model, profile, control)
        self.description += " with a static cache and CUDA graphs"
        self._decoder = DECODERS[model.config.model_type](model)
        self._decodings: dict[int, StaticDecoding] = {}

    def log_probabilities(self, source: Ids, text: Ids) -> list[float]:
        with running_on(self._model.device):
            decoding = StaticDecoding(self._decoder, 1, len(source), 1, len(text))
            decoding.read(self._inputs([source]))
            return score_text(decoding, self._control, text)

    def _room_for_each(self, batch: Sequence[Ids]) -> int:
        return self._profile.max_input_tokens

    def _generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        most = min(_BATCH_SIZES[-1], max(1, self.batch_tokens // self._room_for_each(batch)))
        parts = (batch[first : first + most] for first in range(0, len(batch), most))
        try:
            return [outputs for part in parts for outputs in self._search(part, most, abandoned)]
        except torch.OutOfMemoryError:
            self._decodings.clear()
            raise

    def _search(self, batch: Sequence[Ids], most: int, abandoned: Stop) -> list[list[Ids]]:
        profile = self._profile
        rows = min(most, next(size for size in _BATCH_SIZES if size >= len(batch)))
        if rows not in self._decodings:
            sizes = profile.max_input_tokens, profile.beams, profile.max_output_tokens
            self._decodings[rows] = StaticDecoding(self._decoder, rows, *sizes)
        self._decodings[rows].read(self._inputs(batch))
        return search_batch(self._decodings[rows], len(batch), profile, self._control, abandoned)
