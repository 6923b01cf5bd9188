import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.folders import key_path
from bot.settings import load_settings
from bot.stores import open_store
from tests.support.fake_telegram import TOKEN


@pytest.fixture
def doctor(monkeypatch):
    """Returns its exit code, and its lines by their verdict and subject."""
    monkeypatch.setattr("bot.logs.start_logging", lambda *_, **__: None)

    def run(**settings):
        environment = {f"YOYAK_{name.upper()}": str(value) for name, value in settings.items()}
        done = CliRunner().invoke(app, ["doctor"], env={"YOYAK_ENGINE": "textrank"} | environment)
        assert done.exception is None or isinstance(done.exception, SystemExit), done.exception
        assert TOKEN not in done.output
        return done.exit_code, {" ".join(line[:15].split()): line[16:] for line in done.stdout.splitlines()}

    return run


def test_a_sound_set_up_passes_and_is_not_disturbed(postgres, redis, telegram, slack, doctor):
    code, found = doctor()
    subjects = ("database", "key", "redis", "workers", "telegram", "slack", "model ko", "model en")
    assert (code, list(found)) == (0, [f"ok {subject}" for subject in subjects])
    assert {method for method, calls in telegram.calls.items() if calls} == {"getMe", "getWebhookInfo"}


def test_one_run_names_every_fix(redis, telegram, doctor, tmp_path):
    telegram.privacy_mode = True
    redis.client.config_set("maxmemory-policy", "allkeys-lru")
    code, found = doctor(
        engine="model", device="cuda:99", model_ko=tmp_path, model_en=tmp_path, embedded_worker=False
    )
    assert code == 1
    assert "/setprivacy" in found["FAIL telegram"]
    assert "noeviction" in found["warn redis"]
    assert "yoyak worker" in found["FAIL workers"]
    assert "YOYAK_DEVICE=cpu" in found["FAIL device"]
    assert "FAIL model ko" in found and "FAIL model en" in found


@pytest.mark.parametrize(
    ("settings", "subject", "fix"),
    [
        ({"telegram_token": "1:wrong"}, "telegram", "BotFather"),
        ({"telegram_api_url": "http://127.0.0.1:9"}, "telegram", "cannot be reached"),
        ({"database_url": "postgresql://127.0.0.1:9/a"}, "database", "YOYAK_DATABASE_URL"),
        ({"redis_url": "redis://127.0.0.1:9"}, "key", "YOYAK_SECRET_KEY"),
        ({"redis_url": "redis://127.0.0.1:9", "secret_key": "s" * 16}, "redis", "YOYAK_REDIS_URL"),
    ],
)
def test_a_fault_is_put_under_its_subject(telegram, doctor, settings, subject, fix):
    code, found = doctor(**settings)
    assert code == 1 and fix in found[f"FAIL {subject}"]


def test_what_works_but_needs_attention_is_a_warning(doctor, tmp_path):
    with open_store(load_settings()) as store, store.writing() as transaction:
        transaction.set_aside.add(None, b"?", 0)
    key_path().chmod(0o644)
    code, found = doctor(engine="auto", device="cpu", model_ko=tmp_path, model_en=tmp_path)
    assert code == 0
    assert "chmod 600" in found["warn key"] and "Set aside" in found["warn database"]
    assert "YOYAK_TELEGRAM_TOKEN" in found["warn tokens"] and "quoted" in found["warn model ko"]
