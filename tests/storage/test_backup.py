"""The steps of docs/operations.md, through the command line."""

import shutil
from pathlib import Path

import pytest

from bot.folders import key_path
from bot.settings import load_settings
from bot.stores import open_store
from storage.backup import back_up, restore
from storage.database import sqlite_file
from storage.jobs import Lane, Stage
from summarizer.errors import YoyakError
from tests.support.running import yoyak
from tests.support.stored import CHAT, add, message, texts


def fill(store):
    add(store, *(message(number, f"비밀 {number}") for number in range(2500)))
    with store.writing() as transaction:
        transaction.chats.find(CHAT).preferences.threshold = 77
        transaction.consents.choose(CHAT, "2", False, 0)
        transaction.jobs.add(CHAT, Lane.AUTOMATIC, 0, b"to", request=b"a digest")


def assert_restored():
    with open_store(load_settings()) as store:
        assert texts(store) == [f"비밀 {number}" for number in range(2500)]
        with store.writing() as transaction:
            assert transaction.chats.find(CHAT).preferences.threshold == 77
            assert transaction.consents.anyone_refused(CHAT)
            transaction.jobs.add(CHAT, Lane.REQUEST, 0, b"to", request=b"a new one")
            assert [job for job, _, _ in transaction.jobs.due(Stage.WRITE, ["telegram"], 1, 9)] == [2, 1]


def test_a_lost_machine_is_restored_from_the_backup_and_the_key_file(tmp_path):
    with open_store(load_settings()) as running:
        fill(running)
        saved = yoyak("backup", "saved.db")
    assert "2,500 messages" in saved.stdout and str(key_path()) in saved.stdout
    assert "비밀".encode() not in Path("saved.db").read_bytes()
    assert Path("saved.db").stat().st_mode & 0o077 == 0
    shutil.move(key_path(), "saved.key")
    shutil.rmtree(tmp_path / "data")

    assert "key is missing" in yoyak("restore", "saved.db").stderr
    shutil.copy("saved.key", key_path())
    assert "Restored 2,500" in yoyak("restore", "saved.db").stdout
    assert_restored()
    assert "is a store already" in yoyak("restore", "saved.db").stderr


def test_a_store_moves_to_postgresql_and_is_backed_up_and_restored_there(postgres_server, monkeypatch):
    with open_store(load_settings()) as store:
        fill(store)
    for file in ("from-sqlite.db", "from-postgresql.db"):
        assert yoyak("backup", file).returncode == 0
        monkeypatch.setenv("YOYAK_SECRET_KEY", key_path().read_text().strip())
        monkeypatch.setenv("YOYAK_DATABASE_URL", postgres_server.start().new_database())
        assert yoyak("restore", file).returncode == 0
    assert_restored()


def test_a_wrong_data_folder_gives_no_empty_backup():
    assert "holds no store" in yoyak("backup", "saved.db").stderr
    assert not Path("saved.db").exists()


def test_a_backup_overwrites_nothing_and_names_a_missing_folder(tmp_path):
    (tmp_path / "old").write_text("precious")
    with open_store(load_settings()) as store:
        for name, cause in [("old", "exists already"), ("nowhere/new", "writable folder")]:
            with pytest.raises(YoyakError, match=cause):
                back_up(store.database, tmp_path / name)
    assert (tmp_path / "old").read_text() == "precious"


@pytest.mark.parametrize(
    "spoil", [lambda _: b"", lambda _: b"text" * 999, lambda whole: whole[: len(whole) // 2]]
)
def test_a_broken_backup_restores_nothing(spoil, tmp_path):
    saved = tmp_path / "saved.db"
    with open_store(load_settings()) as store:
        fill(store)
        back_up(store.database, saved)
    saved.write_bytes(spoil(saved.read_bytes()))
    with pytest.raises(YoyakError, match="not a whole backup"):
        restore(saved, sqlite_file(tmp_path / "new.db"), None, key_path())
    assert not (tmp_path / "new.db").exists()
