"""Real Redis and PostgreSQL servers on free loopback ports, which can be killed and started again."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.running import wait_for

SECRET_KEY = "a passphrase for tests only"


class NotInstalled(Exception):
    pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """Its files lie in a folder of its own, under `parent` if one is given."""

    def __init__(self, parent=None):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="yoyak-server-", dir=parent))
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        wait_for(self.keep_up)
        return self

    def keep_up(self):
        """Starts it if it is not running, as a supervisor would. True once it answers."""
        if self.process is None or self.process.poll() is not None:
            self.process = self._launch()
        return self.answers()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()


class Redis(Server):
    def __init__(self, *options, parent=None):
        self._program = shutil.which("redis-server")
        if not self._program:
            raise NotInstalled("needs redis-server")
        super().__init__(parent)
        self.options = options
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def answers(self):
        with suppress(redis.RedisError):
            return self.client.dbsize() is not None
        return False

    def _launch(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder]
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        return subprocess.Popen([self._program, *address, *durable, *self.options], stdout=subprocess.DEVNULL)


class Postgres(Server):
    def __init__(self, parent=None):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
        if not found:
            raise NotInstalled("needs the PostgreSQL server")
        super().__init__(parent)
        self._programs = Path(found[0]).parent
        # PostgreSQL refuses to run as root.
        self._as_user = {"user": "nobody", "cwd": self.folder} if os.geteuid() == 0 else {}
        if self._as_user:
            shutil.chown(self.folder, "nobody")
        options = ["-U", "yoyak", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        command = [self._programs / "initdb", "-D", self.folder, *options]
        subprocess.run(command, check=True, capture_output=True, **self._as_user)

    def url(self, database="postgres"):
        return f"postgresql://yoyak@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"yoyak_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True
        return False

    def kill(self):
        """With all its backends, as a power cut would."""
        if self.process and self.process.poll() is None:
            pid = self.process.pid
            self.process.send_signal(signal.SIGSTOP)
            children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
            for child in children.split():
                with suppress(ProcessLookupError):
                    os.kill(int(child), signal.SIGKILL)
        super().kill()

    def _launch(self):
        # No shared memory that would outlive a kill.
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "--dynamic_shared_memory_type=mmap"]
        command = [self._programs / "postgres", "-D", self.folder, *options]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as_user)
