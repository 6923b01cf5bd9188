"""The options of `yoyak train`."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from summarizer.training.options import Recipe

Chats = Annotated[
    list[Path],
    typer.Argument(
        metavar="DATA", help="Dialogues as for `yoyak eval`, message lines, or KakaoTalk exports."
    ),
]
Pairs = Annotated[
    list[Path], typer.Argument(metavar="DATA", help="Dialogues with summaries, as for `yoyak eval`.")
]
Out = Annotated[
    Path, typer.Option(metavar="DIR", help="A new or empty folder. Repeat a command to resume its run.")
]
Base = Annotated[str, typer.Option(metavar="MODEL", help="The hub name or folder to start from.")]
Validation = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Pairs that choose the checkpoint. Default: 5% of DATA.")
]
MaxExamples = Annotated[int | None, typer.Option(metavar="N", min=1, help="Use a seeded sample of N.")]

_RECIPE: dict[str, Any] = {
    "max_examples": MaxExamples,
    "max_tokens": Annotated[
        int | None,
        typer.Option(min=16, max=16_384, help="The longest dialogue. Default: the base's, often 512."),
    ],
    "epochs": Annotated[
        int | None, typer.Option(min=1, max=1000, help="Default: suits the number of examples.")
    ],
    "learning_rate": Annotated[float | None, typer.Option(min=1e-9, max=1, help="Default: suits the model.")],
    "batch_size": Annotated[int, typer.Option(min=1, max=4096, help="Examples in a step.")],
    "seed": Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The same seed gives the same run.")],
}

_Command = Callable[..., None]


def recipe_options(defaults: Recipe) -> Callable[[_Command], _Command]:
    """Shows a command's `recipe` as an option for each field, since typer has no groups of options."""

    def decorate(command: _Command) -> _Command:
        @wraps(command)
        def with_recipe(**given: Any) -> None:
            recipe = Recipe(**{name: given.pop(name) for name in _RECIPE})
            command(recipe=recipe, **given)

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "recipe"]
        shared = [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=getattr(defaults, name), annotation=option
            )
            for name, option in _RECIPE.items()
        ]
        with_recipe.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        return with_recipe

    return decorate
