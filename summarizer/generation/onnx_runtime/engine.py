"""The engine that joins the network and the search."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.cores import lanes_and_threads
from summarizer.generation.engine import Ids
from summarizer.generation.onnx_runtime.network import Decoding, Network
from summarizer.generation.onnx_runtime.search import Search
from summarizer.generation.profile import Profile
from summarizer.writer import Stop

# A batch keeps keys and values for each token in each layer, so a shallow model gets larger batches.
_MOST_TOKENS_BY_LAYERS = 30_720
_FEWEST_LAYERS = 6
# Every beam has a history of its own, so many short inputs would take more memory than a few long ones.
_TOKENS_A_BEAM = 53
_SCORED_CHOICES = 16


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
        width = self._profile.beams
        decoding = Decoding(self._network, len(batch), max(map(len, batch)), width)
        for row, ids in enumerate(batch):
            if not abandoned():
                decoding.read(row, ids)
        searches = [Search(self._profile, self._control) for _ in batch]
        live = searches.copy()
        while live and not abandoned():
            # The graph takes a full set of beams, so a search that has fewer repeats them.
            beams = [(search.beams * width)[:width] for search in live]
            choices = decoding.step(
                [[beam.ids[-1] for beam in each] for each in beams],
                [[beam.parent for beam in each] for each in beams],
                2 * width + 2,
            )
            for row in reversed(range(len(live))):
                live[row].advance(choices[row])
                if not live[row].beams:
                    decoding.drop(row)
                    live[row] = live[-1]
                    live.pop()
        return [search.outputs() for search in searches]

    def log_probabilities(self, source: Ids, text: Ids) -> list[float]:
        decoding = Decoding(self._network, 1, len(source), 1)
        decoding.read(0, source)
        scores = []
        for previous, token in pairwise([self._control.start, *text]):
            [[choices]] = decoding.step([[previous]], [[0]], _SCORED_CHOICES)
            scores.append(next((score for score, choice in choices if choice == token), -math.inf))
        return scores
