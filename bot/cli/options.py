"""Options that several commands share."""

from typing import Annotated

import typer

from summarizer.options import Engine

EngineOption = Annotated[
    Engine | None,
    typer.Option(
        help="auto quotes when no model loads; model fails instead. Default: YOYAK_ENGINE, or auto."
    ),
]
ModelOption = Annotated[
    str | None, typer.Option(metavar="NAME_OR_DIR", help="A model to use instead of the language's default.")
]
