"""Stretches in which the bot was away for longer than the platform keeps messages for it."""

from storage.store import Transaction

REMEMBERED_GAPS = 20
SHORTEST_GAP = 60
"""Presence is noted only once a minute, so anything shorter need not be a gap at all."""


def note_presence(
    store: Transaction, platform: str, now: float, holds_backlog_for: float, present: bool
) -> None:
    last_seen: float | None = store.fact(f"seen:{platform}")
    if last_seen is not None and now - holds_backlog_for > last_seen:
        earlier = [gap for gap in store.fact(f"gaps:{platform}") or [] if gap[0] != last_seen]
        store.set_fact(
            f"gaps:{platform}", [*earlier[-REMEMBERED_GAPS:], (last_seen, now - holds_backlog_for)]
        )
    if present or last_seen is None:
        store.set_fact(f"seen:{platform}", now)


def gaps_within(store: Transaction, platform: str, since: float, until: float) -> list[tuple[float, float]]:
    """Only the part of each that lies in this period."""
    parts = ((max(start, since), min(end, until)) for start, end in store.fact(f"gaps:{platform}") or [])
    return [(start, end) for start, end in parts if end - start >= SHORTEST_GAP]
