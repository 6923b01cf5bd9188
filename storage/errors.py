"""The failures that callers of the store and the buffer recover from."""

from summarizer.errors import YoyakError


class StoreUnavailable(YoyakError):
    """The database or Redis is down, locked or full. The same work can be tried again."""

    def __init__(self, sentence: str, misconfigured: bool = False, locked: bool = False) -> None:
        super().__init__(sentence)
        self.misconfigured = misconfigured
        """A wrong password, name or path: at start, waiting will not help."""
        self.locked = locked
        """Another writer has kept SQLite's one lock for longer than a transaction waits."""


class Superseded(Exception):
    """Another process has taken over the buffer, so this one's batch must not be committed."""
