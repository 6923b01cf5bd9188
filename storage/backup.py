"""A backup is a SQLite store, whichever database it came from. It stays encrypted with the same key."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, func, insert, select

from storage import schema
from storage.database import Database, migrate, revision_of, sqlite_file
from storage.errors import StoreUnavailable
from storage.keys import is_keyed, unlock
from summarizer.errors import YoyakError

ROWS_AT_ONCE = 2000


def back_up(database: Database, file: Path) -> int:
    """Safe while the bot runs. The file appears only when it is whole. Returns how many messages it holds."""
    if file.exists():
        raise YoyakError(f"{file} exists already: name a new file.")
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".yoyak-backup-") as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            with (
                closing(sqlite_file(draft)) as copy,
                database.snapshot() as source,
                copy.transaction(write=True) as target,
            ):
                migrate(target)
                count = _copy(source, target)
            # Closing moves the journal into the file, and leaves it behind in silence when the disk is full.
            if any(path != draft for path in Path(folder).iterdir()):
                raise YoyakError(f"Cannot finish {file}: free some space there.")
            draft.replace(file)
    except OSError as error:
        raise YoyakError(
            f"Cannot write {file} ({error.strerror}): name a file in a writable folder."
        ) from None
    return count


def restore(file: Path, database: Database, secret_key: str | None, key_file: Path) -> int:
    """Only into a database that has never been used, and only with the backup's key at hand."""
    with _opened(file, secret_key, key_file) as source, database.transaction(write=True) as target:
        migrate(target)
        if is_keyed(target):
            raise YoyakError(
                f"{database.place} is a store already: "
                "restore into a new YOYAK_DATA_DIR or an empty database."
            )
        count = _copy(source, target)
        if not database.is_sqlite:
            last_job = select(func.max(schema.jobs.c.id)).scalar_subquery()
            target.execute(select(func.setval(func.pg_get_serial_sequence("jobs", "id"), last_job)))
    return count


@contextmanager
def _opened(file: Path, secret_key: str | None, key_file: Path) -> Iterator[Connection]:
    """A copy of the backup, since one from an older version is migrated first."""
    not_a_backup = YoyakError(f"{file} is not a whole backup: name a file that `yoyak backup` wrote.")
    with TemporaryDirectory() as folder, closing(sqlite_file(Path(folder, "backup"))) as copy:
        try:
            copyfile(file, Path(folder, "backup"))
            with copy.transaction(write=True) as connection:
                if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                    raise not_a_backup
                if not revision_of(connection) or not is_keyed(connection):
                    raise not_a_backup
                migrate(connection)
                unlock(connection, secret_key, key_file)
        except OSError as error:
            raise YoyakError(f"Cannot read {file} ({error.strerror}): name a backup file.") from None
        except StoreUnavailable as error:
            raise (not_a_backup if error.misconfigured else error) from None
        with copy.snapshot() as connection:
            yield connection


def _copy(source: Connection, target: Connection) -> int:
    for table in schema.metadata.sorted_tables:
        # What is set aside expires within a day, and must not live on in a backup.
        if table is not schema.set_aside:
            rows = source.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE))
            for some in rows.partitions():
                target.execute(insert(table), [row._asdict() for row in some])
    return target.scalar(select(func.count(schema.messages.c.body))) or 0
