"""`yoyak train`: makes a model from files. The bot's stored messages are never read.

Each command reads its data before it imports torch, so that a mistake in a file is reported at once.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.training_options import Base, Chats, MaxExamples, Out, Pairs, Validation, recipe_options
from bot.folders import cache_dir
from summarizer.training.options import DEFAULT_BASE, DEFAULT_VOCABULARY, Noise, Recipe

if TYPE_CHECKING:
    from bot.settings import Settings
    from summarizer.training.folder import Workspace

train = typer.Typer(help="Train a model of your own.", no_args_is_help=True)


@train.command()
@recipe_options(Recipe())
def finetune(
    recipe: Recipe,
    data: Pairs,
    out: Out,
    base: Base = DEFAULT_BASE,
    validation: Validation = None,
    topic_tokens: Annotated[
        bool, typer.Option("--topic-tokens", help="Also learn to tell each dialogue's `topic`.")
    ] = False,
) -> None:
    """Teach a pretrained model to summarise chats."""
    from bot.cli.training_data import summarised

    with _run_into(out) as (space, settings):
        pairs = summarised(data, validation, recipe)
        from summarizer.training.finetune import finetune

        finetune(pairs, base, cache_dir(), recipe.on(settings.device), space, topic_tokens)


@train.command()
@recipe_options(Recipe())
def adapt(
    recipe: Recipe,
    data: Chats,
    out: Out,
    base: Base = DEFAULT_BASE,
    noise: Annotated[
        list[Noise] | None, typer.Option(help="Repeat it to combine several. Default: masking.")
    ] = None,
    rate: Annotated[
        float, typer.Option(min=0.01, max=0.9, help="The share of tokens masked, deleted or infilled.")
    ] = 0.15,
) -> None:
    """Accustom a pretrained model to chats that have no summaries. Fine-tune it afterwards."""
    from bot.cli.training_data import unsummarised

    with _run_into(out) as (space, settings):
        pairs = unsummarised(data, settings.timezone, recipe)
        from summarizer.training.adapt import adapt

        adapt(pairs, base, cache_dir(), recipe.on(settings.device), space, noise or [Noise.MASKING], rate)


@train.command()
@recipe_options(Recipe(batch_size=32))
def lstm(
    recipe: Recipe,
    data: Pairs,
    out: Out,
    base: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Take its tokenizer. Default: learn one from DATA.")
    ] = None,
    validation: Validation = None,
    attention: Annotated[
        bool, typer.Option(help="Multi-head attention, or one fixed context vector.")
    ] = True,
) -> None:
    """Train the classic LSTM baseline from scratch."""
    from bot.cli.training_data import summarised

    with _run_into(out) as (space, settings):
        pairs = summarised(data, validation, recipe)
        from summarizer.training.baseline import train_lstm

        train_lstm(pairs, base, cache_dir(), recipe.on(settings.device), space, attention)


@train.command()
def vocab(
    data: Chats,
    out: Out,
    base: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Take its architecture. Default: a small BART.")
    ] = None,
    max_examples: MaxExamples = None,
    size: Annotated[int, typer.Option(min=300, max=250_000, help="The most tokens.")] = DEFAULT_VOCABULARY,
) -> None:
    """Train a tokenizer. Give its folder as --base to build a model from scratch."""
    from bot.cli.training_data import unsummarised

    with _run_into(out) as (space, settings):
        pairs = unsummarised(data, settings.timezone, Recipe(max_examples))
        from summarizer.training.vocab import make_vocabulary

        make_vocabulary([*pairs.train, *pairs.held_out][:max_examples], size, base, cache_dir(), space)


@contextmanager
def _run_into(out: Path) -> Iterator[tuple["Workspace", "Settings"]]:
    """Enter it before torch is imported, which reads these variables once."""
    from bot.settings import load_settings
    from summarizer.training.folder import claim

    settings = load_settings()
    # Each step allocates hundreds of megabytes afresh, which costs far fewer page faults in huge pages.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    # The trainer would spread each step over every GPU that it sees.
    index = int(settings.device.partition(":")[2] or 0)
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    chosen = str(index) if visible is None else "".join(visible.split(",")[index : index + 1])
    os.environ["CUDA_VISIBLE_DEVICES"] = chosen
    with claim(out.expanduser()) as space:
        yield space, settings
    print(out)
