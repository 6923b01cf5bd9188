"""Tells the user how a run is going, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


def say(text: str) -> None:
    Console(stderr=True).print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=1, redirect_stdout=False) as bar:
        yield bar
