"""The last release's source, for benchmarks that compare with it in one run."""

import subprocess
from pathlib import Path

RELEASE = "b024573"
ROOT = Path(__file__).parents[2]


def unpack_release(folder):
    """A folder that, put on PYTHONPATH, makes `whist_api` the released one."""
    source = Path(folder) / RELEASE
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE, "whist_api"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    return source
