"""A PostgreSQL server of one's own, on the loopback address, for tests, faults and benchmarks."""

import glob
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import psycopg

# PostgreSQL refuses to run as root.
_USER = "nobody" if os.geteuid() == 0 else None


def programs() -> Path | None:
    """The folder of `initdb`. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)  # noqa: PTH207
    return Path(found).resolve().parent if found else None


class Postgres:
    """`with Postgres() as server:`. After `kill`, `start` brings it back with its data, on the same port."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sabia-postgres-"))
        if _USER:
            shutil.chown(self.folder, _USER)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._programs = programs()
        if self._programs is None:
            raise SystemExit("PostgreSQL is not installed. Install it with: sudo apt-get install postgresql")
        options = ["--username=sabia", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        command = [self._programs / "initdb", self.folder / "data", *options]
        subprocess.run(command, user=_USER, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, database="postgres"):
        return f"postgresql://sabia@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty one."""
        name = f"d{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        command = [
            self._programs / "postgres",
            "-D",
            self.folder / "data",
            "-p",
            str(self.port),
            "-h",
            "127.0.0.1",
            "-k",
            "",
        ]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(command, user=_USER, cwd=self.folder, stdout=log, stderr=log)
        while self.process.poll() is None:
            try:
                return psycopg.connect(self.url(), connect_timeout=2).close()
            except psycopg.OperationalError:
                time.sleep(0.05)
        raise RuntimeError(f"PostgreSQL did not start:\n{(self.folder / 'log').read_text()}")

    def kill(self):
        """As a crash would: the server and all its workers, with no warning."""
        server = psutil.Process(self.process.pid)
        server.suspend()
        workers = server.children()
        for each in (server, *workers):
            each.kill()
        self.process.wait()
        while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers):
            time.sleep(0.01)
