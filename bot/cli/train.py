"""`yoyak train`: makes a model from files. The bot's stored messages are never read."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from summarizer.training.options import DEFAULT_BASE, Recipe

if TYPE_CHECKING:
    from bot.settings import Settings

train = typer.Typer(help="Train a model of your own.", no_args_is_help=True)

Pairs = Annotated[Path, typer.Argument(metavar="DATA", help="Dialogues with summaries, as for `yoyak eval`.")]
Out = Annotated[
    Path, typer.Option(metavar="DIR", help="A new or empty folder. Repeat a command to resume its run.")
]
BaseModel = Annotated[str, typer.Option(metavar="MODEL", help="The hub name or folder to start from.")]
MaxExamples = Annotated[int | None, typer.Option(metavar="N", min=1, help="Use a seeded sample of N.")]
MaxTokens = Annotated[
    int | None, typer.Option(min=16, max=16_384, help="The longest dialogue. Default: the base's, often 512.")
]
Validation = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Pairs that choose the checkpoint. Default: 5% of DATA.")
]
Epochs = Annotated[int | None, typer.Option(min=1, max=1000, help="Default: suits the number of examples.")]
LearningRate = Annotated[float | None, typer.Option(min=1e-9, max=1, help="Default: suits the model.")]
BatchSize = Annotated[int, typer.Option(min=1, max=4096, help="Examples in a step.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same run.")]


@train.command()
def finetune(
    data: Pairs,
    out: Out,
    base: BaseModel = DEFAULT_BASE,
    max_examples: MaxExamples = None,
    validation: Validation = None,
    topic_tokens: Annotated[
        bool, typer.Option("--topic-tokens", help="Also learn to tell each dialogue's `topic`.")
    ] = False,
    max_tokens: MaxTokens = None,
    epochs: Epochs = None,
    learning_rate: LearningRate = None,
    batch_size: BatchSize = 8,
    seed: Seed = 0,
) -> None:
    """Teach a pretrained model to summarise chats."""
    from summarizer.evaluation.pairs import read_pairs
    from summarizer.training.examples import split
    from summarizer.training.folder import claim

    settings = _prepare()
    recipe = Recipe(max_examples, max_tokens, epochs, learning_rate, batch_size, seed, settings.device)
    pairs = split(read_pairs(data), recipe, read_pairs(validation) if validation else ())
    with claim(out) as space:
        from summarizer.training import finetune

        finetune.finetune(pairs, base, settings.data_dir / "models", recipe, space, topic_tokens)
    print(out)


def _prepare() -> "Settings":
    """Call it before torch is imported, which reads these variables once."""
    from bot.settings import load_settings

    settings = load_settings()
    # Each step allocates hundreds of megabytes afresh, which costs far fewer page faults in huge pages.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    # The trainer would spread each step over every GPU that it sees.
    index = int(settings.device.partition(":")[2] or 0)
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    chosen = str(index) if visible is None else "".join(visible.split(",")[index : index + 1])
    os.environ["CUDA_VISIBLE_DEVICES"] = chosen
    return settings
