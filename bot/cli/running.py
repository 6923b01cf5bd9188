"""The commands that run the bot: serve, chat and demo."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import EngineOption, ModelOption


def serve(engine: EngineOption = None, model: ModelOption = None) -> None:
    """Run the bots, their schedule and the web page."""
    from bot import server
    from bot.logs import start_logging
    from bot.settings import load_settings
    from bot.signals import run_until_signalled

    settings = load_settings().overridden(engine, model)
    start_logging(settings)
    run_until_signalled(server.serve(settings))


def chat(
    file: Annotated[
        Path | None, typer.Argument(help="A chat to begin with, in any format that yoyak reads.")
    ] = None,
    chat: Annotated[str | None, typer.Option(help="Which chat, when the file holds several.")] = None,
    engine: EngineOption = None,
    model: ModelOption = None,
) -> None:
    """Talk to the bot in the terminal. Type `name: text`, or /summary."""
    import sys

    from bot.exports import choose_chat, read_chats
    from bot.logs import start_logging
    from bot.settings import load_settings
    from bot.signals import run_until_signalled
    from bot.terminal_chat import run_chat, typed_lines

    settings = load_settings().overridden(engine, model)
    start_logging(settings, server=False)
    past = choose_chat(read_chats([file], settings.timezone), chat).messages if file else []
    if sys.stdin.isatty():
        print(
            "Type `name: text` to talk, /summary or /help for the bot, and Ctrl-D to leave.", file=sys.stderr
        )
    run_until_signalled(run_chat(settings, past, typed_lines()))


def demo(engine: EngineOption = None, model: ModelOption = None) -> None:
    """Show what the bot makes of two invented group chats."""
    from bot.logs import start_logging
    from bot.settings import load_settings
    from bot.signals import run_until_signalled
    from bot.terminal_chat import run_demo

    settings = load_settings().overridden(engine, model)
    start_logging(settings, server=False)
    run_until_signalled(run_demo(settings))
