import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture
def shared():
    """Other people's data, which lies beside the checkout when it is there at all."""
    if not SHARED.is_dir():
        pytest.skip("needs the data folder ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test sees the developer's settings, store or key, or can reach a real chat platform."""
    for name in [name for name in os.environ if name.startswith("YOYAK_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("YOYAK_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("YOYAK_TELEGRAM_API_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("YOYAK_SLACK_API_URL", "http://127.0.0.1:9/api/")
    monkeypatch.chdir(tmp_path)


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time of their making, and parallel workers must agree on the tests' names."""
    return argname if isinstance(val, bytes) else None
