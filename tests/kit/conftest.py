import re
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from tests.support.server import eventually
from whist_api.cli import main

GUIDE = Path(__file__).parents[2] / "docs" / "bots.md"


@pytest.fixture
def example(tmp_path):
    """Saves one of the guide's programs under the name on its first line."""

    def save(name):
        [source] = re.findall(rf"```\w+\n(?:#|//) {name}\n(.*?)```", GUIDE.read_text(), re.DOTALL)
        (tmp_path / name).write_text(source)
        return tmp_path / name

    return save


@pytest.fixture
def write_bot(tmp_path):
    """Saves a bot whose function is the given line, and returns its name."""

    def write(body, before=""):
        (tmp_path / "bot.py").write_text(f"{before}\ndef play(view):\n    {body}\n")
        return f"{tmp_path / 'bot.py'}:play"

    return write


@pytest.fixture
def command():
    return lambda *words, **env: CliRunner().invoke(main, map(str, words), env=env)


@pytest.fixture
def arena(command):
    return lambda *words: command("arena", *words)


@pytest.fixture
def node_bot(example):
    if not shutil.which("node"):
        pytest.skip("The guide's Node bot needs node.")
    return f"exec:node {example('my_bot.mjs')}"


class Scripts:
    """Makes `exec:` bots of shell scripts. Each starts a child, and notes both processes' ids."""

    def __init__(self, folder):
        self._ids = folder / "process ids"
        self._ids.touch()

    def bot(self, script):
        child = f"sleep 600 >/dev/null 2>&1 & echo $$ $! >> {shlex.quote(str(self._ids))}"
        return "exec:" + shlex.join(["sh", "-c", f"{child}; {script}"])

    def playing(self, afterwards=":"):
        """One that plays its first legal card."""
        program = (
            "import json, sys\n"
            "for line in sys.stdin: print(json.loads(line)['legal_cards'][0], flush=True)"
        )
        return self.bot(f"{shlex.join([sys.executable, '-S', '-c', program])}; {afterwards}")

    def started(self):
        return [line.split() for line in self._ids.read_text().splitlines()]

    def all_ended(self):
        ids = [int(word) for pair in self.started() for word in pair]
        assert ids
        return eventually(lambda: not any(map(_is_running, ids)))


def _is_running(process_id):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def scripts(tmp_path):
    return Scripts(tmp_path)
