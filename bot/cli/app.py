"""Gathers the commands, and turns a user's mistake into one sentence."""

import sys
from typing import Annotated

import typer

from bot.cli.convert import convert
from bot.cli.evaluate import evaluate
from bot.cli.operating import backup, doctor, restore, worker
from bot.cli.running import chat, demo, serve
from bot.cli.stored import TAKES_CHAT_ID, history, import_
from bot.cli.summarize import summarize
from bot.cli.train import train
from summarizer.errors import YoyakError

app = typer.Typer(
    help="Tells people what they missed in a group chat.",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    # Plain help and errors read well in a narrow terminal and through a pipe; boxes do not.
    rich_markup_mode=None,
    # Rich tracebacks would print local variables, and those hold tokens and people's messages.
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(chat)
app.command()(demo)
app.command()(summarize)
app.command()(convert)
app.command(context_settings=TAKES_CHAT_ID)(history)
app.command("import", context_settings=TAKES_CHAT_ID)(import_)
app.command("eval")(evaluate)
app.command()(worker)
app.command()(doctor)
app.command()(backup)
app.command()(restore)
app.add_typer(train, name="train")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"yoyak {version('yoyak')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app()
    except YoyakError as error:
        sys.exit(f"yoyak: {error}")
