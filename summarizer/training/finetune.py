"""Teaches a pretrained model to summarise chats."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from transformers import GenerationConfig

from summarizer.errors import YoyakError
from summarizer.evaluation.pairs import Pair
from summarizer.training.base import Base, load_base
from summarizer.training.batches import Collator
from summarizer.training.card import write_card
from summarizer.training.examples import (
    MAX_SUMMARY_TOKENS,
    Split,
    summaries_name_speakers,
    summary_examples,
)
from summarizer.training.folder import Workspace
from summarizer.training.loop import Job, run
from summarizer.training.options import Recipe
from summarizer.training.scoring import rouge_l

# A small set is read up to three times, to come near this many examples.
_EXAMPLES_TO_SEE = 3000
_LENGTH_PENALTY = 1.2
_MOST_TOPICS = 100


def finetune(
    pairs: Split, base_name: str, cache_dir: Path, recipe: Recipe, space: Workspace, topic_tokens: bool
) -> None:
    topics = {pair.topic: f"#{pair.topic}#" for pair in pairs.train if pair.topic and topic_tokens}
    if topic_tokens and not topics:
        raise YoyakError("No dialogue has a topic; give them one, or leave out --topic-tokens.")
    if len(topics) > _MOST_TOPICS:
        raise YoyakError(
            f"{len(topics):,} topics are too many; use {_MOST_TOPICS} at most, or no --topic-tokens."
        )
    names = summaries_name_speakers(pairs.train)
    base = load_base(base_name, cache_dir, pairs.train, recipe, names, sorted(topics.values()))

    def topic_of(pair: Pair) -> list[int]:
        # Nobody knows a live chat's topic, so the model learns to write it first, unseen by readers.
        return [base.token_id(topics[pair.topic])] if pair.topic in topics else []

    longest = min(MAX_SUMMARY_TOKENS, base.positions - 1)
    examples = summary_examples(pairs, base.formatter, base.control.end, longest, topic_of)
    profile = replace(examples.with_room_to_write(base.formatter.profile), length_penalty=_LENGTH_PENALTY)

    collator = Collator(base.control.pad, base.control.start)
    epochs = recipe.epochs or min(3, max(1, round(_EXAMPLES_TO_SEE / len(examples.train))))
    job = Job(
        model=base.model,
        examples=examples,
        collator=collator,
        epochs=epochs,
        learning_rate=recipe.learning_rate or base.learning_rate,
        dropout=epochs > 2,
        objective="topics and summaries" if topics else "summaries",
        base=base.name,
        rouge_l=partial(rouge_l, partial(_greedy, base, collator), base.formatter),
    )
    outcome = run(job, recipe, space)
    base.save(space.model, profile)
    write_card(space, "finetune", profile, job, recipe, outcome)


def _greedy(base: Base, collator: Collator, length: int, sources: Sequence[Sequence[int]]) -> list[list[int]]:
    base.model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
        decoder_start_token_id=base.control.start,
        eos_token_id=base.control.end,
        pad_token_id=base.control.pad,
        max_length=length + 1,
        use_cache=True,
    )
    inputs = {name: tensor.to(base.model.device) for name, tensor in collator.inputs(sources).items()}
    return list(base.model.generate(**inputs)[:, 1:].tolist())
