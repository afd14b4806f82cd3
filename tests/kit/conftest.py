import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from whist_api.cli import main

GUIDE = Path(__file__).parents[2] / "docs" / "bots.md"


@pytest.fixture
def example(tmp_path):
    """Saves one of the guide's programs under the name on its first line."""

    def save(name):
        [source] = re.findall(rf"```python\n# {name}\n(.*?)```", GUIDE.read_text(), re.DOTALL)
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
