"""A real PostgreSQL of the tests' own, in a temporary folder."""

import itertools
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.programs import UNPRIVILEGED
from tests.support.server import eventually, free_port


def find_programs():
    """The folder of initdb and pg_ctl, or None. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda p: float(p.parts[4])
    )
    found = debian[-1] if debian else on_path
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, standby_of=None, port=None):
        self.programs = find_programs()
        self.port = port or free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="whist-postgres-"))
        self.data = self.folder / "data"
        self._numbers = itertools.count(1)
        if UNPRIVILEGED:
            shutil.chown(self.folder, UNPRIVILEGED)
        if standby_of:
            primary = standby_of.url("postgres")
            self._run("pg_basebackup", "-d", primary, "-R", "--no-sync", "--checkpoint=fast")
        else:
            self._run(
                "initdb", "--no-sync", "-A", "trust", "-U", "whist", "-E", "UTF8", "--locale=C"
            )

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

    def promote(self):
        self._run("pg_ctl", "promote", "--wait")

    def has_synchronous_standby(self):
        return bool(self.query("SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'"))

    def backends(self, where="true"):
        """The process ids of whist-api's sessions, as the server itself lists them."""
        query = f"SELECT pid FROM pg_stat_activity WHERE application_name = 'whist-api' AND {where}"
        return [pid for (pid,) in self.query(query)]

    def signal(self, action, where="true"):
        """Cancel or terminate those sessions, and give how many there were."""
        return len([self.query(f"SELECT pg_{action}_backend({at})") for at in self.backends(where)])

    def query(self, sql, database="postgres"):
        with psycopg.connect(self.url(database)) as connection:
            return connection.execute(sql).fetchall()

    def set(self, **settings):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            for name, value in settings.items():
                connection.execute(f"ALTER SYSTEM SET {name} = '{value}'")
            connection.execute("SELECT pg_reload_conf()")

    def url(self, database):
        return f"postgresql://whist@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"whist_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.data, *arguments]
        done = subprocess.run(command, user=UNPRIVILEGED, cwd=self.folder, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()


@contextmanager
def synchronous_standby(primary):
    with Postgres(standby_of=primary) as standby:
        primary.set(synchronous_standby_names="*")
        eventually(primary.has_synchronous_standby)
        yield standby
