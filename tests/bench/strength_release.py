"""The first release's computers, loaded beside today's so that both play in one process."""

import importlib
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

from tests.bench import strength_pimc
from tests.bench.release import FIRST_RELEASE, unpack_release

PACKAGE = f"bots_{FIRST_RELEASE}"


@cache
def load(name):
    """`released-hard` and its like are the release's. Other names are as for PIMC."""
    if not name.startswith("released-"):
        return strength_pimc.load(name)
    return partial(_released_bots().choose, name.removeprefix("released-"))


@cache
def _released_bots():
    """The release's `bots` under another name. It plays by today's `rules`."""
    with tempfile.TemporaryDirectory() as folder:
        source = unpack_release(folder, FIRST_RELEASE)
        package = (source / "whist_api" / "bots").rename(Path(folder) / PACKAGE)
        for file in package.rglob("*.py"):
            file.write_text(file.read_text().replace("whist_api.bots", PACKAGE))
        sys.path.append(folder)
        bots = importlib.import_module(PACKAGE)
        bots.warm_up()
        sys.path.remove(folder)
    return bots
