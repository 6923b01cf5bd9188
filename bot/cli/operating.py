"""The operator's commands: worker, doctor, backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import EngineOption, ModelOption


def worker(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Answer /healthz and /metrics on this port.")
    ] = None,
    engine: EngineOption = None,
    model: ModelOption = None,
) -> None:
    """Write summaries for `yoyak serve`. Run it on any machine that reaches the Redis and the database."""
    from bot import server
    from bot.logs import start_logging
    from bot.settings import load_settings
    from bot.signals import run_until_signalled

    settings = load_settings().overridden(engine, model)
    start_logging(settings)
    run_until_signalled(server.work(settings, port))


def doctor(engine: EngineOption = None, model: ModelOption = None) -> None:
    """Check the set-up, and name each fix."""
    from bot.doctor import Verdict, examine
    from bot.logs import start_logging
    from bot.settings import load_settings

    settings = load_settings().overridden(engine, model)
    start_logging(settings, server=False)
    failed = False
    for finding in examine(settings):
        print(f"{finding.verdict:<5} {finding.subject:<9} {finding.text}", flush=True)
        failed = failed or finding.verdict is Verdict.FAIL
    raise typer.Exit(int(failed))


def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the store, still encrypted, into one file. The bot may keep running."""
    from contextlib import closing

    from bot.folders import key_path
    from bot.settings import load_settings
    from bot.stores import open_database, open_store
    from storage.backup import back_up
    from storage.database import revision_of
    from summarizer.errors import YoyakError

    settings = load_settings()
    # With a wrong setting, opening would make a new store, and its backup would look like a success.
    with closing(open_database(settings)) as database, database.snapshot() as connection:
        if revision_of(connection) is None:
            raise YoyakError(f"{database.place} holds no store: check YOYAK_DATA_DIR or YOYAK_DATABASE_URL.")
    with open_store(settings) as store:
        count = back_up(store.database, file)
    key = "YOYAK_SECRET_KEY" if settings.secret_key else key_path()
    print(f"Saved {count:,} messages in {file}. It cannot be read without {key}: keep that too, elsewhere.")


def restore(file: Annotated[Path, typer.Argument(help="A file from `yoyak backup`.")]) -> None:
    """Fill a new store, on SQLite or PostgreSQL, from a backup."""
    from contextlib import closing

    from bot.folders import key_path
    from bot.settings import load_settings
    from bot.stores import open_database, secret_key_of
    from storage import backup

    settings = load_settings()
    with closing(open_database(settings)) as database:
        count = backup.restore(file, database, secret_key_of(settings, database), key_path())
    print(f"Restored {count:,} messages into {database.place}.")
