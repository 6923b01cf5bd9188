"""The engine that joins the network and the search."""

from collections.abc import Sequence
from pathlib import Path

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.cores import lanes_and_threads
from summarizer.generation.engine import Ids
from summarizer.generation.onnx_runtime.network import Decoding, Network
from summarizer.generation.profile import Profile
from summarizer.generation.search import score_text, search_batch
from summarizer.writer import Stop

# A batch keeps keys and values for each token in each layer, so a shallow model gets larger batches.
_MOST_TOKENS_BY_LAYERS = 30_720
_FEWEST_LAYERS = 6
# Every beam has a history of its own, so many short inputs would take more memory than a few long ones.
_TOKENS_A_BEAM = 53


class OnnxEngine:
    description = "ONNX Runtime in int8"

    def __init__(self, converted: Path, profile: Profile, control: ControlIds, cores: int) -> None:
        self.lanes, threads = lanes_and_threads(cores)
        self._profile = profile
        self._control = control
        self._network = Network(converted, threads)
        self.batch_tokens = _MOST_TOKENS_BY_LAYERS // max(self._network.layers, _FEWEST_LAYERS)

    def generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        rows = max(1, self.batch_tokens // (_TOKENS_A_BEAM * self._profile.beams))
        parts = (batch[first : first + rows] for first in range(0, len(batch), rows))
        return [outputs for part in parts for outputs in self._generate(part, abandoned)]

    def _generate(self, batch: Sequence[Ids], abandoned: Stop) -> list[list[Ids]]:
        decoding = Decoding(self._network, len(batch), max(map(len, batch)), self._profile.beams)
        for row, ids in enumerate(batch):
            if not abandoned():
                decoding.read(row, ids)
        return search_batch(decoding, len(batch), self._profile, self._control, abandoned)

    def log_probabilities(self, source: Ids, text: Ids) -> list[float]:
        decoding = Decoding(self._network, 1, len(source), 1)
        decoding.read(0, source)
        return score_text(decoding, self._control, text)
