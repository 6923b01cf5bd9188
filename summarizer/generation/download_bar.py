"""A download's progress bar, as one log line for each tenth.

A bar that redraws itself would fight the command line's own, and say nothing in a server's log.
"""

import io
import logging
from typing import Any

from tqdm import tqdm

logger = logging.getLogger(__name__)

_SMALLEST_SHOWN = 10**7


def bar_for(name: str) -> type[tqdm]:
    """A class, as the hub's client wants. It may make two bars for one file, which share their lines."""
    shown = 0

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"file": io.StringIO(), "mininterval": 0, "miniters": 1})

        def display(self, *_: object, **__: object) -> None:
            nonlocal shown
            if (self.total or 0) >= _SMALLEST_SHOWN and (
                tenths := min(10, int(10 * self.n / self.total))
            ) > shown:
                shown = tenths
                logger.warning(
                    "%s [%-20s] %d%% of %d MB", name, "##" * tenths, 10 * tenths, self.total // 10**6
                )

    return Bar
