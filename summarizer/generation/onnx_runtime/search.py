"""Beam search for one input."""

import heapq
from dataclasses import dataclass

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.engine import Ids
from summarizer.generation.onnx_runtime.network import Choices
from summarizer.generation.profile import Profile


@dataclass(frozen=True, slots=True)
class Beam:
    score: float
    ids: tuple[int, ...]
    parent: int = 0


class Search:
    def __init__(self, profile: Profile, control: ControlIds) -> None:
        self._profile = profile
        self._control = control
        self._ended: list[Beam] = []
        self.beams = [Beam(0, (control.start,))]

    def advance(self, choices: list[Choices]) -> None:
        """Leaves `beams` empty when the search is over."""
        width, length = self._profile.beams, len(self.beams[0].ids)
        if length == 1 and self._control.first is not None:
            choices = [[(0, self._control.first)]]
        options = []
        for parent, (beam, offered) in enumerate(zip(self.beams, choices, strict=False)):
            banned = self._repeats(beam.ids)
            options += [
                (beam.score + score, parent, token) for score, token in offered if token not in banned
            ]
        grown = [
            Beam(score, (*self.beams[parent].ids, token), parent)
            for score, parent, token in heapq.nlargest(2 * width, options)
        ]
        self._ended += [beam for beam in grown[:width] if beam.ids[-1] == self._control.end]
        self._ended.sort(key=self._merit, reverse=True)
        self.beams = [beam for beam in grown if beam.ids[-1] != self._control.end][:width]
        if length >= self._profile.max_output_tokens or self._is_settled():
            self.beams = []

    def outputs(self) -> list[Ids]:
        return [list(beam.ids[1:-1]) for beam in self._ended[: self._profile.beams]]

    def _is_settled(self) -> bool:
        # A count alone would not do: poor beams that end early would cut the best one off.
        if len(self._ended) < self._profile.beams or not self.beams:
            return False
        return self._merit(self._ended[0]) >= self._merit(self.beams[0])

    def _merit(self, beam: Beam) -> float:
        return self._profile.merit(beam.score, len(beam.ids) - 1)

    def _repeats(self, ids: tuple[int, ...]) -> set[int]:
        if not (size := self._profile.no_repeat_ngram):
            return set()
        tail = ids[len(ids) - size + 1 :]
        return {ids[at] for at in range(size - 1, len(ids)) if ids[at - size + 1 : at] == tail}
