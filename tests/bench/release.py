"""A release's source, for the tests and benchmarks that run it beside this checkout."""

import subprocess
from pathlib import Path

FIRST_RELEASE, LAST_RELEASE = "b024573", "5b59d23"
ROOT = Path(__file__).parents[2]


def unpack_release(folder, release):
    """A folder that, put on PYTHONPATH, makes `whist_api` the released one."""
    source = Path(folder) / release
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", release, "whist_api"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    return source
