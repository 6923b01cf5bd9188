"""`yoyak train`: makes a model from files. The bot's stored messages are never read."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.folders import cache_dir
from summarizer.training.options import DEFAULT_BASE, DEFAULT_VOCABULARY, Noise, Recipe

if TYPE_CHECKING:
    from bot.settings import Settings
    from summarizer.evaluation.pairs import Pair
    from summarizer.training.examples import Split
    from summarizer.training.folder import Workspace

train = typer.Typer(help="Train a model of your own.", no_args_is_help=True)

Chats = Annotated[
    list[Path], typer.Argument(metavar="DATA...", help="Dialogues as for `yoyak eval`, or message lines.")
]
Pairs = Annotated[
    list[Path], typer.Argument(metavar="DATA...", help="Dialogues with summaries, as for `yoyak eval`.")
]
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
    settings = _prepare()
    recipe = Recipe(max_examples, max_tokens, epochs, learning_rate, batch_size, seed, settings.device)
    with _into(out) as space:
        pairs = _split(_read_pairs(data), recipe, validation)
        from summarizer.training.finetune import finetune

        finetune(pairs, base, cache_dir(), recipe, space, topic_tokens)


@train.command()
def adapt(
    data: Chats,
    out: Out,
    base: BaseModel = DEFAULT_BASE,
    max_examples: MaxExamples = None,
    noise: Annotated[
        list[Noise] | None, typer.Option(help="Repeat it to combine several. Default: masking.")
    ] = None,
    rate: Annotated[
        float, typer.Option(min=0.01, max=0.9, help="The share of tokens masked, deleted or infilled.")
    ] = 0.15,
    max_tokens: MaxTokens = None,
    epochs: Epochs = None,
    learning_rate: LearningRate = None,
    batch_size: BatchSize = 8,
    seed: Seed = 0,
) -> None:
    """Accustom a pretrained model to chats that have no summaries. Fine-tune it afterwards."""
    settings = _prepare()
    recipe = Recipe(max_examples, max_tokens, epochs, learning_rate, batch_size, seed, settings.device)
    with _into(out) as space:
        pairs = _split(_read_dialogues(data, settings), recipe)
        from summarizer.training.adapt import adapt

        adapt(pairs, base, cache_dir(), recipe, space, noise or [Noise.MASKING], rate)


@train.command()
def lstm(
    data: Pairs,
    out: Out,
    base: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Take its tokenizer. Default: learn one from DATA.")
    ] = None,
    max_examples: MaxExamples = None,
    validation: Validation = None,
    attention: Annotated[
        bool, typer.Option(help="Multi-head attention, or one fixed context vector.")
    ] = True,
    max_tokens: MaxTokens = None,
    epochs: Epochs = None,
    learning_rate: LearningRate = None,
    batch_size: BatchSize = 32,
    seed: Seed = 0,
) -> None:
    """Train the classic LSTM baseline from scratch."""
    settings = _prepare()
    recipe = Recipe(max_examples, max_tokens, epochs, learning_rate, batch_size, seed, settings.device)
    with _into(out) as space:
        pairs = _split(_read_pairs(data), recipe, validation)
        from summarizer.training.baseline import train_lstm

        train_lstm(pairs, base, cache_dir(), recipe, space, attention)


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
    settings = _prepare()
    with _into(out) as space:
        pairs = _split(_read_dialogues(data, settings), Recipe(max_examples))
        from summarizer.training.vocab import make_vocabulary

        make_vocabulary([*pairs.train, *pairs.held_out][:max_examples], size, base, cache_dir(), space)


@contextmanager
def _into(out: Path) -> Iterator["Workspace"]:
    from summarizer.training.folder import claim

    with claim(out.expanduser()) as space:
        yield space
    print(out)


def _read_pairs(paths: Sequence[Path]) -> list["Pair"]:
    from summarizer.evaluation.pairs import read_pairs

    return [pair for path in paths for pair in read_pairs(path)]


def _read_dialogues(paths: Sequence[Path], settings: "Settings") -> list["Pair"]:
    from bot.exports import read_chats
    from summarizer.evaluation.pairs import read_pairs
    from summarizer.training.conversations import conversations, holds_pairs

    exports = [path for path in paths if not holds_pairs(path)]
    pairs = [pair for path in paths if path not in exports for pair in read_pairs(path, need_summaries=False)]
    for chat in read_chats(exports, settings.timezone) if exports else ():
        for note in chat.notes:
            print(note, file=sys.stderr)
        pairs += conversations(chat.messages)
    return pairs


def _split(pairs: Sequence["Pair"], recipe: Recipe, validation: Path | None = None) -> "Split":
    from summarizer.training.examples import split

    return split(pairs, recipe, _read_pairs([validation] if validation else []))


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
