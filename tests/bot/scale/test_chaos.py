"""Short, seeded rounds of benchmarks/chaos.py."""

import pytest

from benchmarks import chaos
from tests.support.server_fixtures import required


@pytest.mark.parametrize(("size", "rounds"), [("alone", 2), ("scale", 4)])
def test_killing_each_part_loses_and_doubles_nothing(size, rounds):
    result = required(chaos.run, "kills", size, 2000, 20, rounds, 7)
    assert result.passed, result
    assert result.messages == 2000 and result.posts_due > 20
    assert len(result.faults) == {"alone": 1, "scale": 4}[size]


@pytest.mark.parametrize("size", ["alone", "scale"])
def test_a_locked_database_loses_nothing(size, monkeypatch):
    monkeypatch.setattr(chaos, "OUTAGE_SECONDS", 6)
    result = required(chaos.run, "locked", size, 900, 10, 1, 7)
    assert result.passed, result
