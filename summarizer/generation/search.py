"""Beam search, for the engines that run a decoder one step at a time."""

import heapq
import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from summarizer.generation.checkpoint import ControlIds
from summarizer.generation.engine import Ids
from summarizer.generation.profile import Profile
from summarizer.writer import Stop

Choices = list[tuple[float, int]]
"""The likeliest next tokens of one beam, each after its log-probability."""

_SCORED_CHOICES = 16


class Steps(Protocol):
    """A batch of inputs on its way through a decoder, with the same number of beams growing from each."""

    def step(self, tokens: list[Ids], parents: list[list[int]], choices: int) -> list[list[Choices]]:
        """Each beam becomes its parent beam followed by its token."""

    def drop(self, row: int) -> None:
        """The last input takes the place of this one."""


def as_choices(scores: list[list[list[float]]], tokens: list[list[Ids]]) -> list[list[Choices]]:
    return [
        [list(zip(*beam, strict=True)) for beam in zip(*row, strict=True)]
        for row in zip(scores, tokens, strict=True)
    ]


def search_batch(
    decoding: Steps, rows: int, profile: Profile, control: ControlIds, abandoned: Stop
) -> list[list[Ids]]:
    width = profile.beams
    searches = [Search(profile, control) for _ in range(rows)]
    live = searches.copy()
    while live and not abandoned():
        # A step takes a full set of beams, so a search that has fewer repeats them.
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


def score_text(decoding: Steps, control: ControlIds, text: Ids) -> list[float]:
    """The log-probability of each token, from a decoding of one input with one beam."""
    scores = []
    for previous, token in pairwise([control.start, *text]):
        [[choices]] = decoding.step([[previous]], [[0]], _SCORED_CHOICES)
        scores.append(next((score for score, choice in choices if choice == token), -math.inf))
    return scores


@dataclass(frozen=True, slots=True)
class Beam:
    score: float
    ids: tuple[int, ...]
    parent: int = 0


class Search:
    """For one input."""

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
