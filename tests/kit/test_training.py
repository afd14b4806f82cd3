"""The manual's path from an untrained policy to a place on the ladder."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.server import environment
from tests.test_docs import blocks

PAGE = "docs/training.md"


def test_the_first_example_prints_what_the_manual_shows():
    printed = subprocess.check_output([sys.executable, "-c", blocks(PAGE, "python")[0]], text=True)
    assert [printed] == blocks(PAGE, "output")


def test_the_manuals_policy_beats_greedy_and_is_ranked(server, tmp_path):
    for source in blocks(PAGE, "python")[1:]:
        (tmp_path / source.split()[1]).write_text(source)
    script = "".join(blocks(PAGE, "bash")).replace("http://127.0.0.1:8000", server.url)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "-euc", script]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment(PATH=path), text=True)

    [(edge, margin)] = re.findall(r"against greedy: (\S+) ± (\S+)", printed)
    assert float(edge) > float(margin)
    assert re.search(r"Its rating is \d+ ± \d+ after 32 hands, which ranks \d+\.\n$", printed)
