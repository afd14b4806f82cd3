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


def run_python(page, replica, **environment):
    """The lines that a page's Python prints."""
    program = "".join(blocks(page, "python")).replace("http://127.0.0.1:8000", replica.url)
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, env=os.environ | environment, text=True).splitlines()


def test_the_manuals_app_has_friends_a_history_and_a_second_device(replica):
    assert run_python("docs/apps.md", replica) == [
        "Ada invites you to play 1 hand.",
        "Ada, Grace, North, East: finished",
        "Against people: 1",
        "The rematch has a computer in the west: True",
    ]


def test_the_manuals_platform_seats_its_members(replica):
    key = keys_command(replica, "create", "--json")["key"]
    assert run_python("docs/platforms.md", replica, WHIST_KEY=key) == [
        "Table 1: Ada, Grace, Alan, Edsger",
        "Barbara holds 13 cards in the east",
        "Edsger sat at: table-1",
    ]
