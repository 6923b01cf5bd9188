"""Connections, transactions and migrations: all that differs between SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Table, create_engine, event, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite

from summarizer.errors import YoyakError

MIGRATION_LOCK = 0x796F79616B
LOCK_WAIT_SECONDS = 5


class StoreUnavailable(YoyakError):
    """The database is down, locked or full. Nothing was written, and the same work can be tried again."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _supported(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine = create_engine(
            self.url,
            hide_parameters=True,
            pool_pre_ping=not self.is_sqlite,
            connect_args={"timeout" if self.is_sqlite else "connect_timeout": LOCK_WAIT_SECONDS},
        )
        # SQLite's own waiting polls with growing sleeps; a lock hands over at once.
        self._one_writer: AbstractContextManager[object] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )
        if self.is_sqlite:
            event.listen(self._engine, "connect", _configure_sqlite)

    @contextmanager
    def transaction(self, write: bool) -> Iterator[Connection]:
        try:
            with self._one_writer if write else nullcontext(), self._engine.begin() as connection:
                if self.is_sqlite:
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except (exc.IntegrityError, exc.DataError, exc.ProgrammingError):
            raise
        except (exc.DBAPIError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            place = self.url.database if self.is_sqlite else self.url.set(query={})
            raise StoreUnavailable(
                f"Cannot use the database {place} ({cause}): check YOYAK_DATA_DIR or YOYAK_DATABASE_URL, "
                "and that it is running, writable and has free space."
            ) from None

    def close(self) -> None:
        self._engine.dispose()


def migrate(connection: Connection) -> None:
    """Brings the schema up to date. Others who try at the same time wait for this transaction."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError:
        raise YoyakError("This store was written by a newer yoyak: upgrade yoyak to open it.") from None


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can be told what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _supported(text: str | URL) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise YoyakError(
        "YOYAK_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///file."
    )


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's implicit transactions begin too late to cover reads and schema changes.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
