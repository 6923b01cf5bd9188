import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import exc

from bot.folders import key_path
from bot.settings import load_settings
from bot.stores import open_database, open_store
from storage import schema
from storage.database import REVISION, Database, revision_of, sqlite_file
from storage.errors import StoreUnavailable
from storage.messages import Selection
from summarizer.errors import YoyakError
from tests.support.running import Process
from tests.support.stored import CHAT, add, message, texts


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("storage.database.LOCK_WAIT_SECONDS", 0.05)


def test_the_migrations_build_the_schema(store):
    with store.database.snapshot() as connection:
        assert revision_of(connection) == REVISION
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_processes_that_race_to_create_the_store_all_open_it(each_database, tmp_path):
    racers = [Process(tmp_path, "history").start() for _ in range(4)]
    assert [(racer.wait(), racer.output) for racer in racers] == [(0, "")] * 4


def test_a_store_from_a_newer_version_is_refused(store):
    with store.database.transaction(write=True) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(YoyakError, match="upgrade yoyak"):
        open_store(load_settings())


def test_a_wrong_key_is_refused(store, monkeypatch):
    monkeypatch.setenv("YOYAK_SECRET_KEY", "some other long passphrase")
    with pytest.raises(YoyakError, match="does not open this store"):
        open_store(load_settings())


def test_a_lost_key_file_is_not_replaced():
    with open_store(load_settings()):
        key_path().unlink()
    with pytest.raises(YoyakError, match="key is missing"):
        open_store(load_settings())
    assert not key_path().exists()


@pytest.mark.parametrize(
    "setting", ["REDIS_URL=redis://127.0.0.1:9", "DATABASE_URL=postgres://127.0.0.1:9/a"]
)
def test_shared_servers_need_a_secret_key(setting, monkeypatch):
    monkeypatch.setenv(*f"YOYAK_{setting}".split("="))
    with pytest.raises(YoyakError, match="Set YOYAK_SECRET_KEY"):
        open_store(load_settings())


def test_an_unreachable_database_is_named_without_its_password():
    database = Database("postgresql://me:hunter2@127.0.0.1:9/chats?password=hunter2")
    with pytest.raises(StoreUnavailable, match=r"127\.0\.0\.1:9/chats") as raised, database.snapshot():
        pass
    assert "hunter2" not in str(raised.value) and not raised.value.misconfigured


def test_a_locked_sqlite_file_can_be_opened_and_read_and_is_written_later(impatient):
    with open_store(load_settings()) as store, closing(sqlite3.connect(store.database.place)) as other:
        add(store, message(1))
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreUnavailable, match="locked"):
            add(store, message(2))
        with open_store(load_settings()) as second:
            assert texts(second) == ["text 1"]
        other.rollback()
        assert add(store, message(2)) == 1


def test_an_erased_message_leaves_sqlite_s_files(tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in (tmp_path / "data").glob("*[bl]"))

    with open_store(load_settings()) as store:
        add(store, message(1))
        with store.database.snapshot() as connection:
            sealed = connection.exec_driver_sql("SELECT body FROM messages").scalar()
        with store.writing() as transaction:
            transaction.erase(transaction.chats.find(CHAT), Selection())
        assert sealed in on_disk()
        store.database.empty_journal()
        assert sealed not in on_disk()


def test_threads_that_race_to_create_a_sqlite_file_all_get_to_write(tmp_path):
    def write(file):
        with closing(sqlite_file(file)) as database:
            together.wait()
            with database.transaction(write=True):
                pass

    together = threading.Barrier(6)
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(write, [tmp_path / f"{number // 6}.db" for number in range(120)]))


def test_postgresql_is_used_again_after_a_crash(postgres):
    with open_store(load_settings()) as store:
        add(store, message(1))
        postgres.kill()
        with pytest.raises(StoreUnavailable):
            add(store, message(2))
        postgres.start()
        add(store, message(2))
        assert texts(store) == ["text 1", "text 2"]


def test_bad_data_is_not_taken_for_an_outage_nor_a_missing_table_for_bad_data(postgres):
    with open_store(load_settings()) as store:
        for bad_id in ("nul\0", os.urandom(9000).hex()):
            with pytest.raises(exc.DBAPIError):
                add(store, message(bad_id))
        with psycopg.connect(os.environ["YOYAK_DATABASE_URL"]) as connection:
            connection.execute("ALTER TABLE messages RENAME TO elsewhere")
        with pytest.raises(StoreUnavailable):
            add(store, message(1))


def test_of_two_writers_in_a_deadlock_one_commits_and_one_may_try_again(postgres):
    """Erasing everywhere, and a chat that has moved, lock a second chat out of order."""
    both_hold_one = threading.Barrier(2)

    def write(keys):
        with store.writing() as transaction:
            transaction.chats.find(keys[0])
            both_hold_one.wait()
            transaction.chats.find(keys[1])

    with open_store(load_settings()) as store, ThreadPoolExecutor() as threads:
        keys = [CHAT, "telegram:2"]
        for key in keys:
            add(store, chat=key)
        writers = [threads.submit(write, order) for order in (keys, keys[::-1])]
        assert {type(writer.exception()) for writer in writers} == {type(None), StoreUnavailable}


def test_a_frozen_writer_loses_its_locks(postgres, monkeypatch):
    monkeypatch.setattr("storage.database.ABANDONED_SECONDS", 1)
    with open_store(load_settings()) as store:
        add(store)
        with pytest.raises(StoreUnavailable), store.writing() as frozen:
            frozen.chats.find(CHAT).title = "too late"
            add(store, message(1))
        assert texts(store) == ["text 1"]


def test_opening_outwaits_another_process_s_slow_migration(monkeypatch):
    monkeypatch.setattr("storage.database.LOCK_WAIT_SECONDS", 0.01)
    other = open_database(load_settings())
    with closing(other), ThreadPoolExecutor() as threads:
        with other.transaction(write=True):
            opening = threads.submit(open_store, load_settings())
            assert not wait([opening], timeout=0.3).done
        with opening.result() as store:
            add(store, message(1))
            assert texts(store) == ["text 1"]
