"""The commands that read and fill the store: history and import."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.printing import print_json_lines
from summarizer.errors import YoyakError

# A Telegram group's id begins with a minus sign, and must not be taken for an option.
TAKES_CHAT_ID = {"ignore_unknown_options": True}
IMPORT_BATCH = 2000
NAMED_AUTHORS = 10


def history(
    chat: Annotated[str | None, typer.Argument(help="A chat's id or title. Default: every chat.")] = None,
) -> None:
    """Print the stored messages, as message lines."""
    import time
    from dataclasses import replace

    from bot.chats.lookup import find_chat
    from bot.chats.rules import rules_from
    from bot.settings import load_settings
    from bot.stores import open_store
    from storage.messages import Selection

    settings = load_settings()
    rules = rules_from(settings)
    with open_store(settings) as opened, opened.reading() as store:
        named = find_chat(store, chat) if chat else None
        if chat and not named:
            raise YoyakError(f"No one chat is stored as {chat!r}: run `yoyak history` to see the chats' ids.")
        for key in [named.key] if named else store.chats.keys():
            [found] = store.chats.load([key])
            timezone = rules[found.platform].timezone(found)
            print_json_lines(
                replace(message, time=message.time and message.time.astimezone(timezone)).to_json()
                for message in store.messages.stream(key, Selection(since=found.kept_since(time.time())))
            )


def import_(
    file: Annotated[Path, typer.Argument(help="An export, in any format that yoyak reads.")],
    chat: Annotated[str, typer.Argument(help="The live chat's id or title.")],
    source: Annotated[
        str | None, typer.Option("--chat", help="Which chat, when the file holds several.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report only, and store nothing.")] = False,
) -> None:
    """Give a live chat its past from an export."""
    import time

    from bot.chats.desk import Desk
    from bot.chats.importing import plan_import
    from bot.chats.ingest import Ingest
    from bot.chats.lookup import find_chat
    from bot.chats.rules import rules_from
    from bot.events import Said
    from bot.exports import choose_chat, read_chats
    from bot.settings import load_settings
    from bot.stores import open_store
    from storage.chat import Chat

    settings = load_settings()
    rules = rules_from(settings)
    export = choose_chat(read_chats([file], settings.timezone), source)
    for note in export.notes:
        print(note, file=sys.stderr)
    with open_store(settings) as opened:
        with opened.reading() as store:
            # A group that the operator has listed can be given its past before anyone has spoken.
            number = chat.removeprefix("telegram:")
            live = find_chat(store, chat) or (Chat(f"telegram:{number}") if number[1:].isdecimal() else None)
            if live is None or not rules[live.platform].serves(live):
                raise YoyakError(
                    f"The bot serves no chat {chat!r}: add it to the chat, then give the chat's id."
                )
            if rules[live.platform].consent_in(live) is None:
                raise YoyakError(
                    "Nothing may be stored until an admin of that chat has chosen with /consent."
                )
            plan = plan_import(Desk(store, live, rules[live.platform], time.time()), export)

        print(f"The export holds {len(export.messages):,} messages.")
        for reason, count in (+plan.left_out).items():
            print(f"Left out: {count:,} {reason}.")
        if plan.unmatched:
            names = ", ".join(map(repr, sorted(plan.unmatched)[:NAMED_AUTHORS]))
            print(
                f"Could not match {len(plan.unmatched):,} authors to members ({names}). Their own /forget "
                "and /optout do not reach imported messages; an admin's /forget member NAME does."
            )
        if not dry_run:
            ingest = Ingest(opened, rules, time.time)
            for start in range(0, len(plan.messages), IMPORT_BATCH):
                ingest.apply(
                    [Said(live.key, m, past=True) for m in plan.messages[start : start + IMPORT_BATCH]]
                )
        print(f"{'Would import' if dry_run else 'Imported'} {len(plan.messages):,} messages.")
