"""Finding and running the programs that check a deployment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Where `make deploy-tools` puts what it takes from conda-forge.
TOOLS = ROOT / ".venv" / "tools"


def find(program):
    """The program's path. Without it the test is skipped, which in CI is a failure."""
    folders = [TOOLS / "bin", Path(sys.executable).parent, os.environ["PATH"]]
    found = shutil.which(program, path=os.pathsep.join(map(str, folders)))
    return found or pytest.skip(f"{program} is not installed: see docs/operations.md.")


def run(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
