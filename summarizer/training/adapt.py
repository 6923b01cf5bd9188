"""Continues a model's pretraining on chats that have no summaries."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from numpy.random import Generator

from summarizer.errors import YoyakError
from summarizer.evaluation.pairs import Pair
from summarizer.generation.formatter import Formatter
from summarizer.generation.pieces import split
from summarizer.training.base import MASK, Base, load_base
from summarizer.training.batches import Collator
from summarizer.training.card import write_card
from summarizer.training.examples import Example, Examples, Split, check_vocabulary
from summarizer.training.folder import Workspace
from summarizer.training.loop import Job, run
from summarizer.training.noising import corrupt
from summarizer.training.options import Noise, Recipe
from summarizer.training.report import say

_ANONYMOUS = re.compile(r"P\d+")  # AI Hub's speakers


@dataclass(frozen=True, slots=True)
class Denoising:
    """Turns a clean input into a corrupted one, with the clean one as its target."""

    noises: Collection[Noise]
    rate: float
    mask: int
    separator: int
    start: Sequence[int]
    end: Sequence[int]
    """`start` and `end` frame each input and are never corrupted."""
    end_of_target: int
    limit: int

    def __call__(self, example: Example, rng: Generator) -> Example:
        clean = example.source[len(self.start) : len(example.source) - len(self.end)]
        noised = corrupt(clean, self.noises, self.rate, self.mask, self.separator, rng) or [self.mask]
        del noised[self.limit - len(self.start) - len(self.end) :]  # Infilling can add masks.
        target = [*self.start, *clean, self.end_of_target]
        # Any other noise moves tokens, and then every position has something to predict.
        only_masks = set(self.noises) == {Noise.MASKING}
        graded = [token == self.mask for token in (*self.start, *noised, self.end_of_target)]
        return Example([*self.start, *noised, *self.end], target, graded=graded if only_masks else None)


def adapt(
    pairs: Split,
    base_name: str,
    cache_dir: Path,
    recipe: Recipe,
    space: Workspace,
    noises: Collection[Noise],
    rate: float,
) -> None:
    anonymous = all(
        _ANONYMOUS.fullmatch(message.speaker) for pair in pairs.train for message in pair.messages
    )
    base = load_base(base_name, cache_dir, pairs.train, recipe, speaker_names=not anonymous)
    profile = base.formatter.profile
    limit = min(profile.max_input_tokens, base.positions - 1)
    # An instruction to summarise is no part of a chat.
    plain = Formatter(
        replace(profile, prefix="", suffix="", max_input_tokens=limit), base.formatter.tokenizer
    )
    examples = _pieces(pairs, plain, recipe)
    check_vocabulary(examples.train, plain)
    epochs = recipe.epochs or 1
    job = Job(
        model=base.model,
        examples=examples,
        collator=Collator(base.control.pad, base.control.start),
        epochs=epochs,
        learning_rate=recipe.learning_rate or base.learning_rate,
        dropout=epochs > 2,
        objective=f"{' + '.join(sorted(set(noises)))} at {rate:.0%}",
        base=base.name,
        noiser=_denoising(base, noises, rate, limit),
    )
    outcome = run(job, recipe, space)
    base.save(space.model, profile)
    write_card(space, "adapt", profile, job, recipe, outcome)


def _pieces(pairs: Split, formatter: Formatter, recipe: Recipe) -> Examples:
    """No summary has to stay true of a dialogue, so a long one is cut rather than left out."""

    def cut(part: Sequence[Pair]) -> list[list[Example]]:
        pieces = (split(pair.messages, formatter) for pair in part)
        return [[Example(piece.ids, ()) for piece in each if piece.ids] for each in pieces]

    train, held_out = cut(pairs.train), cut(pairs.held_out)
    if not any(train):
        raise YoyakError("The dialogues hold no text that this base can read; choose another --base.")
    if long := sum(len(pieces) > 1 for pieces in (*train, *held_out)):
        say(
            f"Cut {long:,} of {len(train) + len(held_out):,} dialogues into pieces, as too long "
            f"(over {formatter.profile.max_input_tokens} tokens)."
        )
    return Examples(
        [example for pieces in train for example in pieces][: recipe.max_examples],
        [example for pieces in held_out for example in pieces],
        skipped=0,
    )


def _denoising(base: Base, noises: Collection[Noise], rate: float, limit: int) -> Denoising:
    profile = base.formatter.profile
    start, end = (
        [base.token_id(token)] if token else [] for token in (profile.start_token, profile.end_token)
    )
    mask, separator = base.token_id(MASK), base.token_id(profile.separator)
    return Denoising(noises, rate, mask, separator, start, end, base.control.end, limit)
