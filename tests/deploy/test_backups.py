"""Backup and restore, by the very commands in docs/operations.md."""

import os
import re
from pathlib import Path

import pytest

from tests.deploy.tools import ROOT, find, run
from tests.support.client import Api, refusal

pytestmark = pytest.mark.slow

MANUAL = (ROOT / "docs" / "operations.md").read_text()


def commands_under(heading):
    section = MANUAL.partition(f"\n### {heading}\n")[2].partition("\n#")[0]
    return re.findall("```sh\n(.*?)```", section, re.DOTALL)


OWN_BACKUP, SQLITE_BACKUP, SQLITE_RESTORE = commands_under("SQLite")
POSTGRESQL_BACKUP, POSTGRESQL_RESTORE = commands_under("PostgreSQL")


def shell(commands, folder, programs, **variables):
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    run("sh", "-ec", commands, cwd=folder, env=os.environ | variables | {"PATH": path})


class Mishap:
    """A match is backed up in mid-hand, play goes on, and then the server is killed."""

    def __init__(self, server, back_up):
        api = Api(server.url)
        self.game = api.create()
        self.game.play_until(lambda table: table["trick_number"] == 3)
        self.view, self.events = self.game.view(), self.game.events()
        back_up()
        self.game.play_until(lambda table: table["trick_number"] == 6)
        self.later_game = api.create()
        server.kill()

    def check_undone_on(self, server):
        api = Api(server.url)
        game = self.game.through(api)
        assert (game.view(), game.events()) == (self.view, self.events)
        assert refusal(self.later_game.through(api).get()) == (404, "not_found")
        assert game.play_until(lambda table: table["last_result"])["last_result"]["number"] == 1


@pytest.mark.parametrize(
    ("program", "backup"),
    [("sqlite3", SQLITE_BACKUP), ("whist-api", OWN_BACKUP)],
    ids=["by sqlite3", "by whist-api"],
)
def test_a_live_sqlite_backup_is_restored_and_played_on(program, backup, start_server, tmp_path):
    programs = Path(find(program)).parent
    mishap = Mishap(start_server(), lambda: shell(backup, tmp_path, programs))
    assert (tmp_path / "whist.db-wal").stat().st_size, "a stale log is what can spoil a restore"

    shell(SQLITE_RESTORE, tmp_path, programs)
    mishap.check_undone_on(start_server())


@pytest.mark.parametrize("into", ["the same database", "an empty database"])
def test_a_live_postgresql_dump_is_restored_and_played_on(into, postgres, start_server, tmp_path):
    old = {"WHIST_DATABASE_URL": postgres.new_database()}
    new = old if into == "the same database" else {"WHIST_DATABASE_URL": postgres.new_database()}
    mishap = Mishap(
        start_server(**old), lambda: shell(POSTGRESQL_BACKUP, tmp_path, postgres.programs, **old)
    )

    shell(POSTGRESQL_RESTORE, tmp_path, postgres.programs, **new)
    mishap.check_undone_on(start_server(**new))
