"""Chooses the dialogues of a run, and turns them into tokens."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from summarizer.errors import YoyakError
from summarizer.evaluation.pairs import Pair
from summarizer.generation.formatter import Formatter
from summarizer.generation.languages import PROBES
from summarizer.generation.profile import Profile
from summarizer.text.language import UNDETERMINED, detect_language
from summarizer.training.options import Recipe
from summarizer.training.report import say

MAX_SUMMARY_TOKENS = 256

_HELD_OUT_SHARE = 20
_MOST_HELD_OUT = 200
_MOST_VALIDATION = 1000
_SAMPLE = 500


@dataclass(frozen=True, slots=True)
class Example:
    source: Sequence[int]
    target: Sequence[int]
    references: Sequence[str] = ()
    graded: Sequence[bool] | None = None
    """The target positions that count in the loss. None is all of them."""


@dataclass(frozen=True, slots=True)
class Split:
    train: Sequence[Pair]
    held_out: Sequence[Pair]


@dataclass(frozen=True, slots=True)
class Examples:
    train: Sequence[Example]
    held_out: Sequence[Example]
    """Empty in a set too small to spare any."""
    skipped: int

    def with_room_to_write(self, profile: Profile) -> Profile:
        longest = max(len(example.target) for example in self.train)
        return replace(profile, max_output_tokens=max(profile.max_output_tokens, longest))


def split(pairs: Sequence[Pair], recipe: Recipe, validation: Sequence[Pair] = ()) -> Split:
    """A seeded sample, since files are often sorted. The held-out pairs come on top of `max_examples`."""
    rng = random.Random(recipe.seed)
    shuffled = rng.sample(pairs, len(pairs))
    validation = rng.sample(validation, min(len(validation), _MOST_VALIDATION))
    wanted = min(len(pairs), recipe.max_examples or len(pairs))
    spare = 0 if validation else min(_MOST_HELD_OUT, wanted // _HELD_OUT_SHARE)
    return Split(shuffled[spare : spare + wanted], validation or shuffled[:spare])


def languages_in(pairs: Sequence[Pair]) -> tuple[str, ...]:
    """The commonest first."""
    found = Counter(detect_language(message.text for message in pair.messages) for pair in pairs[:_SAMPLE])
    common = [code for code, count in found.most_common() if count * 10 >= found.total()]
    known = tuple(code for code in common if code in PROBES)
    if not known and common and common[0] != UNDETERMINED:
        raise YoyakError(
            f"The dialogues' language is '{common[0]}', and models serve only Korean and English; "
            "train on one of those."
        )
    # Terse English has too few common words to be recognised.
    return known or ("en",)


def summaries_name_speakers(pairs: Sequence[Pair]) -> bool:
    """AI Hub's speakers are P01 and P02, and its summaries never mention them."""
    sample = pairs[:_SAMPLE]
    naming = sum(
        any(len(message.speaker) > 1 and message.speaker in pair.summaries[0] for message in pair.messages)
        for pair in sample
    )
    return naming * 20 >= len(sample)


def summary_examples(
    pairs: Split,
    formatter: Formatter,
    end_id: int,
    longest: int,
    opening: Callable[[Pair], list[int]] = lambda pair: [],
) -> Examples:
    """Over-long pairs are left out: a summary of text that was cut off would teach the model to invent."""
    limit = formatter.profile.max_input_tokens
    after_start = int(formatter.profile.start_token is not None)

    def fitting(part: Sequence[Pair]) -> list[Example]:
        examples = []
        for pair in part:
            source = formatter.encode(pair.messages)
            target = formatter.encode_summary(pair.summaries[0], end_id)
            target[after_start:after_start] = opening(pair)
            if 0 < len(source) <= limit and len(target) <= longest:
                examples.append(Example(source, target, pair.summaries))
        return examples

    train, held_out = fitting(pairs.train), fitting(pairs.held_out)
    total = len(pairs.train) + len(pairs.held_out)
    limits = f"{limit} tokens of dialogue or {longest} of summary"
    if not train:
        raise YoyakError(f"Every example is too long (over {limits}); shorten them, or raise --max-tokens.")
    if skipped := total - len(train) - len(held_out):
        say(f"Left out {skipped:,} of {total:,} examples as too long (over {limits}).")
    check_vocabulary(train, formatter)
    return Examples(train, held_out, skipped)


def check_vocabulary(examples: Sequence[Example], formatter: Formatter) -> None:
    """A vocabulary that cannot spell the data would train without a fault, and learn nothing."""
    tokens = [token for example in examples[:_SAMPLE] for token in example.source]
    if (unknown := sum(token in formatter.unknown_ids for token in tokens)) * 10 > len(tokens):
        raise YoyakError(
            f"The base's vocabulary lacks {unknown / len(tokens):.0%} of these dialogues' tokens; "
            "choose a --base that knows their language."
        )
