"""Every batch of a run, in order. A batch depends only on the seed and its step, so resuming is exact."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from numpy.random import Generator, default_rng
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Dataset

from summarizer.training.examples import Example

Noiser = Callable[[Example, Generator], Example]

IGNORED = -100
_BATCHES_SORTED_TOGETHER = 100


class Batches(Dataset[list[Example]]):
    """Examples of like length share a batch, since padding costs as much as text."""

    def __init__(
        self, examples: Sequence[Example], size: int, epochs: int, seed: int, noiser: Noiser | None
    ) -> None:
        self._seed = seed
        self._noiser = noiser
        self._batches: list[list[Example]] = []
        rng, pool = default_rng(seed), size * _BATCHES_SORTED_TOGETHER
        for _ in range(epochs):
            order = [examples[index] for index in rng.permutation(len(examples))]
            for start in range(0, len(order), pool):
                order[start : start + pool] = sorted(order[start : start + pool], key=lambda e: len(e.source))
            self._batches += [
                order[n * size : (n + 1) * size] for n in rng.permutation(-(-len(order) // size))
            ]

    def __len__(self) -> int:
        return len(self._batches)

    def __getitem__(self, step: int) -> list[Example]:
        if self._noiser is None:
            return self._batches[step]
        rng = default_rng([self._seed, step])
        return [self._noiser(example, rng) for example in self._batches[step]]


@dataclass(frozen=True, slots=True)
class Collator:
    pad_id: int
    decoder_start_id: int

    def __call__(self, batches: Sequence[Sequence[Example]]) -> dict[str, torch.Tensor]:
        examples = [example for batch in batches for example in batch]
        labels = _pad([example.target for example in examples], IGNORED)
        for row, example in zip(labels, examples, strict=True):
            if example.graded is not None:
                row[: len(example.graded)][~torch.tensor(example.graded)] = IGNORED
        # The decoder reads the whole target, whichever positions are graded.
        shifted = [[self.decoder_start_id, *example.target[:-1]] for example in examples]
        return self.inputs([example.source for example in examples]) | {
            "decoder_input_ids": _pad(shifted, self.pad_id),
            "labels": labels,
        }

    def inputs(self, sources: Sequence[Sequence[int]]) -> dict[str, torch.Tensor]:
        return {
            "input_ids": _pad(sources, self.pad_id),
            "attention_mask": _pad([[1] * len(source) for source in sources], 0),
        }


def _pad(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value)
