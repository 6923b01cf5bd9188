"""Connections, transactions and migrations: all that differs between SQLite and PostgreSQL."""

import re
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Table,
    create_engine,
    event,
    exc,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

from storage.errors import StoreUnavailable
from summarizer.errors import YoyakError

REVISION = "0001"
"""The newest migration. A store that has it opens without Alembic, and without a write."""

LOCK_WAIT_SECONDS = 5
ABANDONED_SECONDS = 8
"""PostgreSQL ends a writer that is silent for this long, so that a dead machine does not keep its locks."""

_FOR_WRITING = (
    "page_size=2048",
    "journal_mode=WAL",
    "synchronous=FULL",
    "secure_delete=ON",
    # A batch over many chats changes hundreds of pages; the defaults would copy them back every third commit.
    "cache_size=-16000",
    "temp_store=MEMORY",
    "wal_autocheckpoint=16000",
)
# A failure to connect comes with no error code.
_MISCONFIGURED = re.compile(
    "authentication failed|no password|does not exist|permission denied|invalid .*option"
    "|unable to open|not a database|malformed|readonly"
)


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _supported(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # SQLite's own waiting polls with growing sleeps; a lock hands over at once.
        self._one_writer = threading.Lock()
        if self.is_sqlite:
            # Writers share one connection, whose cache of pages no other's commit makes stale.
            self._readers, self._writers = _sqlite_engine(self.url), _sqlite_engine(self.url, *_FOR_WRITING)
        else:
            self._readers = self._writers = create_engine(
                self.url,
                hide_parameters=True,
                pool_pre_ping=True,
                # Whoever has waited for a chat's lock must then see what its holder wrote.
                isolation_level="READ COMMITTED",
                connect_args={"connect_timeout": LOCK_WAIT_SECONDS, "tcp_user_timeout": 30_000},
            )

    @property
    def place(self) -> str:
        """Where it is, with no password."""
        return str(self.url.database if self.is_sqlite else self.url.set("postgresql", query={}))

    @contextmanager
    def transaction(self, write: bool) -> Iterator[Connection]:
        with self._connection(write) as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            elif write:
                connection.exec_driver_sql(
                    f"SELECT set_config('lock_timeout', '{LOCK_WAIT_SECONDS}s', true), "
                    f"set_config('idle_in_transaction_session_timeout', '{ABANDONED_SECONDS}s', true)"
                )
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads every table as it was at one moment."""
        with self.transaction(write=False) as connection:
            if not self.is_sqlite:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    def empty_journal(self) -> None:
        """Until this is done, SQLite's files still hold what was erased. It waits for no reader."""
        if self.is_sqlite:
            with self._connection(write=True) as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout=0")
                try:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout={int(LOCK_WAIT_SECONDS * 1000)}")

    def close(self) -> None:
        self._readers.dispose()
        self._writers.dispose()

    @contextmanager
    def _connection(self, write: bool) -> Iterator[Connection]:
        try:
            with ExitStack() as stack:
                if write and self.is_sqlite:
                    if not self._one_writer.acquire(timeout=LOCK_WAIT_SECONDS):
                        raise self._unavailable("database is locked")
                    stack.callback(self._one_writer.release)
                yield stack.enter_context((self._writers if write else self._readers).begin())
        except exc.TimeoutError:
            raise self._unavailable("every connection is busy") from None
        except exc.DBAPIError as error:
            if _is_caused_by_data(error):
                raise
            raise self._unavailable(str(error.orig).partition("\n")[0]) from None

    def _unavailable(self, cause: str) -> StoreUnavailable:
        setting = "YOYAK_DATA_DIR" if self.is_sqlite else "YOYAK_DATABASE_URL"
        return StoreUnavailable(
            f"Cannot use the database {self.place} ({cause}): check {setting}, "
            "and that the database is reachable, writable and has free space.",
            misconfigured=bool(_MISCONFIGURED.search(cause)),
            locked=cause == "database is locked",
        )


def sqlite_file(file: Path) -> Database:
    return Database(URL.create("sqlite", database=str(file)))


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def migrate(connection: Connection) -> None:
    """Brings the schema up to date. Others who try at the same time wait for this transaction."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    if not is_sqlite(connection):
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    lock(connection, "migration")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError:
        raise YoyakError("This store was written by a newer yoyak: upgrade yoyak to open it.") from None


def lock(connection: Connection, name: str) -> None:
    """Until the transaction ends. SQLite has one writer anyway."""
    if not is_sqlite(connection):
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"yoyak {name}".encode()))))


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can be told what to do on a conflict."""
    return sqlite.insert(table) if is_sqlite(connection) else postgresql.insert(table)


def _is_caused_by_data(error: exc.DBAPIError) -> bool:
    """Such an error would come again on every try. A missing right or table is the operator's to mend."""
    if code := getattr(error.orig, "sqlstate", None):
        # Data exception, constraint violation, and a value past one of PostgreSQL's limits.
        return code[:2] in ("22", "23", "54")
    return isinstance(error, exc.IntegrityError | exc.DataError | exc.ProgrammingError) and bool(
        error.statement
    )


def _supported(address: str | URL) -> URL:
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise YoyakError(
        "YOYAK_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///file."
    )


def _sqlite_engine(url: URL, *pragmas: str) -> Engine:
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        # The driver's implicit transactions begin too late to cover reads and schema changes.
        connection.isolation_level = None
        for pragma in pragmas:
            _set(connection, pragma)

    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": LOCK_WAIT_SECONDS})
    event.listen(engine, "connect", configure)
    return engine


def _set(connection: sqlite3.Connection, pragma: str) -> None:
    """When two connections switch a new file to WAL, SQLite fails one at once, whatever its timeout."""
    give_up_at = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute(f"PRAGMA {pragma}")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)
