"""The lowest versions that pyproject.toml allows are enough."""

import sys
import time

from tests.deploy.installed.newcomer import play_a_match_against_hard
from tests.deploy.tools import ROOT, find, run
from tests.support import server as servers

# Longer than PostgreSQL's listener stays silent, after which too old a psycopg loses it.
QUIET_SECONDS = 10


def test_the_lowest_versions_play_a_match_on_both_databases(
    postgres, sqlite_url, tmp_path, monkeypatch
):
    uv, programs = find("uv"), tmp_path / "environment" / "bin"
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(uv, "venv", "--python", sys.executable, programs.parent)
    # Only with -r do the project's dependencies count as direct ones.
    lowest = ["--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml"]
    run(uv, "pip", "install", "--python", programs / "python", *lowest, ROOT)

    monkeypatch.setattr(servers, "WHIST_API", programs / "whist-api")
    with (
        servers.Server(tmp_path, WHIST_DATABASE_URL=postgres.new_database()) as on_postgresql,
        servers.Server(tmp_path, WHIST_DATABASE_URL=sqlite_url) as on_sqlite,
    ):
        for server in (on_postgresql, on_sqlite):
            assert play_a_match_against_hard(server.url)["outcome"]["winner"]
        time.sleep(QUIET_SECONDS)
        lines = on_postgresql.log_lines + on_sqlite.log_lines
    assert [line for line in lines if line["level"] != "info"] == []
