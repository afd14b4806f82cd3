import os

import pytest

from tests.live.replica import Replica
from tests.support.server import eventually
from whist_api.cli.serve import has_wal_reset_bug

OLD_SQLITE = "import sqlite3\nsqlite3.sqlite_version_info = (3, 40, 1)\n"


def test_the_versions_of_sqlite_that_can_corrupt_a_shared_file():
    affected = [(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 46, 9), (3, 50, 6), (3, 51, 0), (3, 51, 2)]
    mended = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    assert [*filter(has_wal_reset_bug, affected + mended)] == affected


@pytest.mark.parametrize(("workers", "warnings"), [(1, []), (2, ["sqlite unsafe"])])
def test_serve_warns_of_several_workers_on_such_a_version(tmp_path, sqlite_url, workers, warnings):
    (tmp_path / "sitecustomize.py").write_text(OLD_SQLITE)
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with Replica(tmp_path, sqlite_url, workers, PYTHONPATH=path) as replica:
        eventually(lambda: '"serving"' in replica.log)
        assert [at["event"] for at in replica.log_lines if at["level"] == "warning"] == warnings
