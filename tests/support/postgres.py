"""A real PostgreSQL of the tests' own, in a temporary folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.server import free_port


def find_programs():
    """The folder of initdb and pg_ctl, or None. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda p: float(p.parts[4])
    )
    found = debian[-1] if debian else on_path
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self):
        self.programs = find_programs()
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="whist-postgres-"))
        self.data = self.folder / "data"
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "-U", "whist", "-E", "UTF8", "--locale=C")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.running:
            self.stop()
        shutil.rmtree(self.folder)

    @property
    def running(self):
        return (self.data / "postmaster.pid").exists()

    @property
    def pid(self):
        return int((self.data / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c max_connections=200"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self, mode="immediate"):
        """By default a crash, from which the next start recovers."""
        self._run("pg_ctl", "stop", "--wait", "-m", mode)

    def url(self, database):
        return f"postgresql://whist@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"whist_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.data, *arguments]
        done = subprocess.run(command, user=self._user, cwd=self.folder, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
