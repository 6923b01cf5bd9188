"""A progress bar on standard error, which leaves no trace and appears only in a terminal."""

from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn


class Status:
    def __init__(self, label: str, step: int = 0, steps: int = 1, hidden: bool = False) -> None:
        """The work inside is step `step` of `steps`. The bar pulses until something is known to be done."""
        console = Console(stderr=True)
        self._bar = Progress(
            TextColumn("{task.description}"),
            BarColumn(),
            TaskProgressColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            disable=hidden or not console.is_terminal,
        )
        self._step, self._steps = step, steps
        self._task = self._bar.add_task(label, total=steps if step else None, completed=step)

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def advance(self, done: int, total: int) -> None:
        self._bar.update(self._task, total=self._steps, completed=self._step + done / max(total, 1))
