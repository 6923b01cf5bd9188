"""Trains the LSTM baseline. Serving it needs only `lstm`, and none of the trainer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import torch

from summarizer.generation.checkpoint import ControlIds, load_tokenizer
from summarizer.generation.formatter import Formatter
from summarizer.generation.hub import fetch
from summarizer.generation.profile import Profile
from summarizer.training import lstm
from summarizer.training.base import SEPARATOR, public_name, save_tokenizer
from summarizer.training.card import write_card
from summarizer.training.examples import (
    MAX_SUMMARY_TOKENS,
    Split,
    languages_in,
    summaries_name_speakers,
    summary_examples,
)
from summarizer.training.folder import Workspace
from summarizer.training.loop import Job, run
from summarizer.training.options import DEFAULT_VOCABULARY, Recipe
from summarizer.training.scoring import rouge_l
from summarizer.training.vocab import CONTROL, train_tokenizer

_EPOCHS = 5
_LEARNING_RATE = 3e-3


@contextmanager
def _denormals_flushed() -> Iterator[None]:
    """Gradients vanish along a long dialogue, and some CPUs are very slow with such tiny numbers."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)  # It is the processor's mode, and changes Python's own floats too.


@_denormals_flushed()
def train_lstm(
    pairs: Split,
    vocabulary_of: str | None,
    cache_dir: Path,
    recipe: Recipe,
    space: Workspace,
    attention: bool,
) -> None:
    if vocabulary_of:
        folder = fetch(vocabulary_of, cache_dir)
        tokenizer, control = load_tokenizer(folder), ControlIds.of(folder)
        tokenizer.add_special_tokens([SEPARATOR])
    else:
        tokenizer, control = train_tokenizer(pairs.train, DEFAULT_VOCABULARY), CONTROL
    profile = Profile(
        languages_in(pairs.train),
        separator=SEPARATOR,
        speaker_names=summaries_name_speakers(pairs.train),
        max_input_tokens=recipe.max_tokens or 512,
        beams=1,
        no_repeat_ngram=0,
    )
    formatter = Formatter(profile, tokenizer)
    examples = summary_examples(pairs, formatter, control.end, MAX_SUMMARY_TOKENS)
    profile = examples.with_room_to_write(profile)
    torch.manual_seed(recipe.seed)
    size = max(tokenizer.get_vocab().values()) + 1
    model = lstm.LstmSummarizer(lstm.Config(size, control.start, control.end, control.pad, attention))
    job = Job(
        model=model,
        examples=examples,
        collator=model.collator,
        epochs=recipe.epochs or _EPOCHS,
        learning_rate=recipe.learning_rate or _LEARNING_RATE,
        dropout=True,
        objective=f"summaries, with {'attention' if attention else 'one fixed context vector'}",
        base=public_name(vocabulary_of) if vocabulary_of else "none",
        rouge_l=partial(rouge_l, model.greedy, formatter),
    )
    outcome = run(job, recipe, space)
    lstm.save(model, space.model)
    save_tokenizer(tokenizer, control, space.model)
    profile.save(space.model)
    write_card(space, "lstm", profile, job, recipe, outcome)
