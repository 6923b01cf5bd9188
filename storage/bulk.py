"""Many rows in one statement.

Ingest spends most of its time here. SQLAlchemy's own way costs more for each row than the database does.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Row, Table

from storage.database import is_sqlite

SQLITE_ROWS = 100
"""Each size of statement is prepared and kept, so there are few of them."""

Rows = Sequence[tuple[object, ...]]


def insert_new(
    connection: Connection, table: Table, columns: Sequence[str], rows: Rows, returning: str
) -> list[Row[*tuple[Any, ...]]]:
    """Skips the rows whose key exists, and of two with one key, the later."""
    new: list[Row[*tuple[Any, ...]]] = []
    for given, values in _as_table(connection, table, columns, rows):
        # Without a WHERE, SQLite would read ON as a join.
        new += connection.exec_driver_sql(
            f"INSERT INTO {table.name} ({', '.join(columns)}) SELECT * FROM {given} WHERE true "
            f"ON CONFLICT DO NOTHING RETURNING {returning}",
            values,
        ).all()
    return new


def update_each(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """The first column finds the row."""
    key, *changes = (f"{name} = given.column{at}" for at, name in enumerate(columns, 1))
    for given, values in _as_table(connection, table, columns, rows):
        connection.exec_driver_sql(
            f"UPDATE {table.name} SET {', '.join(changes)} FROM {given} WHERE {key}", values
        )


def _as_table(
    connection: Connection, table: Table, columns: Sequence[str], rows: Rows
) -> Iterator[tuple[str, tuple[object, ...]]]:
    """SQL for a table `given` with `column1` and so on, and the values to bind to it."""
    if is_sqlite(connection):
        row = f"({', '.join('?' * len(columns))})"
        for start in range(0, len(rows), SQLITE_ROWS):
            some = rows[start : start + SQLITE_ROWS]
            yield f"(VALUES {', '.join([row] * len(some))}) AS given", tuple(chain.from_iterable(some))
    elif rows:
        arrays = ", ".join(f"%b::{table.c[name].type.compile(connection.dialect)}[]" for name in columns)
        names = ", ".join(f"column{at}" for at in range(1, len(columns) + 1))
        yield f"unnest({arrays}) AS given ({names})", tuple(map(list, zip(*rows, strict=True)))
