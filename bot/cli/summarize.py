"""`yoyak summarize`."""

from typing import Annotated, Literal

import typer

from bot.cli.exported import ChatOption, FilesArgument, TimezoneOption, read_files, report_left_out
from bot.cli.options import EngineOption, ModelOption
from bot.cli.printing import print_json_lines, print_utf8
from bot.period_units import Unit
from summarizer.errors import YoyakError
from summarizer.options import Length

_WHEN = "2026-11-03, '2026-11-03 14:00', 14:00, 3h, 2d, today or yesterday"


def summarize(
    files: FilesArgument = None,
    chat: ChatOption = None,
    since: Annotated[str | None, typer.Option(metavar="WHEN", help=f"From this time on: {_WHEN}.")] = None,
    until: Annotated[
        str | None, typer.Option(metavar="WHEN", help="Up to this time. A date includes its whole day.")
    ] = None,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the last N messages.")] = None,
    by: Annotated[
        Unit | None, typer.Option(help="One digest for each of these. Default: by how long the chat runs.")
    ] = None,
    length: Annotated[
        Length | None, typer.Option(help="Default: normal, or short for each of several periods.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one digest as JSON.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    language: Annotated[
        Literal["ko", "en"] | None, typer.Option(help="Of headings and dates. Default: the chat's.")
    ] = None,
    timezone: TimezoneOption = None,
    engine: EngineOption = None,
    model: ModelOption = None,
) -> None:
    """Print a digest of an exported or pasted chat."""
    from rich.console import Console

    from bot.cli.progress import Status
    from bot.exports import choose_chat
    from bot.logs import start_logging
    from bot.periods import read_window, read_zone, select, split, unit_for
    from bot.render.layout import lay_out
    from bot.render.markdown import to_markdown
    from bot.render.plain import to_plain
    from bot.render.terminal import to_terminal
    from bot.settings import load_settings
    from bot.summarizing import build_summarizer
    from summarizer.text.language import detect_language

    if json and (markdown or by not in (None, Unit.ALL)):
        raise YoyakError("--json prints one digest as JSON, so leave out --markdown and --by.")
    settings = load_settings()
    start_logging(settings, server=False)
    zone = read_zone(timezone, settings.timezone)
    window = read_window(since, until, last, zone)
    with Status("Reading", hidden=not files or str(files[0]) == "-"):
        chosen = choose_chat(read_files(files, zone), chat)
        messages = select(chosen.messages, window, zone)
    report_left_out([chosen])

    summarizer = build_summarizer(settings, engine, model)
    periods = split(messages, Unit.ALL if json else by or unit_for(messages), zone)
    several = len(periods) > 1
    length = length or (Length.SHORT if several else Length.NORMAL)
    wording = language or ("ko" if detect_language(message.text for message in messages) == "ko" else "en")
    screen = Console()
    for done, period in enumerate(periods):
        with Status("Summarising", done, len(periods)) as status:
            digest = summarizer.digest(period.messages, length=length, progress=status.advance)
        if json:
            print_json_lines([digest.to_json()], indent=2)
            return
        title = " · ".join(filter(None, [messages[0].chat, period.label(wording) if several else None]))
        document = lay_out(digest, period.messages, wording, zone, title=title)
        if markdown or not screen.is_terminal:
            print_utf8("\n" * bool(done) + (to_markdown if markdown else to_plain)(document))
        else:
            if done:
                screen.print()
                screen.rule(style="dim")
            screen.print(to_terminal(document))
