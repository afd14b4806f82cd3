"""The programs in the manual."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.platforms import keys_command
from tests.support.server import eventually
from tests.test_docs import blocks

MANUAL = Path(__file__).parents[2] / "docs" / "shared-tables.md"


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed.")
def test_the_manuals_program_plays_a_hand_through_a_crash(start_replicas, sqlite_url, tmp_path):
    [replica] = start_replicas(sqlite_url)
    program = "".join(re.findall("```js\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    assert program.count("http://127.0.0.1:8000") == 1
    script, output = tmp_path / "table.mjs", tmp_path / "output"
    script.write_text(program.replace("http://127.0.0.1:8000", replica.url))

    with output.open("w") as shown, subprocess.Popen(["node", script], stdout=shown) as node:
        try:
            eventually(lambda: "hand_dealt" in output.read_text() or node.poll() is not None)
            replica.kill()
            replica.start()
            assert node.wait(timeout=120) == 0
        finally:
            node.kill()

    versions, types = zip(*map(str.split, output.read_text().splitlines()), strict=True)
    assert [*map(int, versions)] == [*range(1, len(versions) + 1)]
    assert (types.count("card_played"), types[-1]) == (52, "match_finished")


@pytest.mark.parametrize("page", ["docs/tutorial.md", "docs/apps.md", "docs/platforms.md"])
def test_a_guides_python_prints_what_it_shows(page, replica):
    program = "".join(blocks(page, "python")).replace("http://127.0.0.1:8000", replica.url)
    environment = dict(os.environ)
    if "WHIST_KEY" in program:
        environment["WHIST_KEY"] = keys_command(replica, "create", "--json")["key"]
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed
    assert printed == "".join(blocks(page, "output"))
