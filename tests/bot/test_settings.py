from pathlib import Path

import pytest

from bot.settings import load_settings
from summarizer.errors import YoyakError

FILE = "# 우리 봇의 설정\nYOYAK_ENGINE=textrank\n\nexport YOYAK_TIMEZONE = 'Europe/Paris'\nOTHER_APP=1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_env_file_reads_the_same_however_it_was_saved(encoding, line_end):
    Path(".env").write_text(FILE, encoding=encoding, newline=line_end)
    settings = load_settings()
    assert (settings.engine, settings.timezone.key) == ("textrank", "Europe/Paris")


def test_the_environment_goes_before_the_file_unless_it_is_empty(monkeypatch):
    Path(".env").write_text(FILE, encoding="utf-8")
    monkeypatch.setenv("YOYAK_ENGINE", "summa")
    monkeypatch.setenv("YOYAK_TIMEZONE", "")
    settings = load_settings()
    assert (settings.engine, settings.timezone.key) == ("summa", "Europe/Paris")


@pytest.mark.parametrize("make", [Path.mkdir, Path.touch])
def test_a_folder_or_an_empty_file_of_that_name_and_kubernetes_s_names_change_nothing(make, monkeypatch):
    plain = load_settings()
    make(Path(".env"))
    for name in ("PORT", "SERVICE_HOST", "REDIS_PORT", "REDIS_SERVICE_HOST", "WORKER_PORT"):
        monkeypatch.setenv(f"YOYAK_{name}", "tcp://10.0.0.1:1")
    assert load_settings() == plain


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        (b"YOYAK_SECRETKEY=hunter2hunter2hunter2", "did you mean YOYAK_SECRET_KEY"),
        (b"YOYAK_SECRET_KEY=hunter2", "YOYAK_SECRET_KEY.*16"),
        (b"YOYAK_TIMEZONE=Seoul", "Asia/Seoul"),
        (b"YOYAK_TELEGRAM_CHATS=@hunter2", "numeric ids"),
        (b"\0\1\2hunter2\xff", "save it as UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_fix_and_without_its_value(line, fix):
    Path(".env").write_bytes(line)
    with pytest.raises(YoyakError, match=fix) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)
