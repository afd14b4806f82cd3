"""The package as others get it: not editable, in a clean environment, run from an empty folder."""

import subprocess
import sys

import pytest

from tests.deploy.installed.newcomer import missing_pages, play_a_match_against_hard
from tests.deploy.tools import ROOT, find, run
from tests.support import server as servers


def built_wheel(folder):
    """Built by way of the source archive, so that one is shown to be whole too."""
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
    [wheel] = folder.glob("dist/*.whl")
    return wheel


def git_url(_folder):
    """This has only what is committed, so a page's new file is missed until then."""
    find("git")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_a_clean_install_plays_a_match_and_serves_its_pages(source, tmp_path, monkeypatch):
    programs, empty = tmp_path / "environment" / "bin", tmp_path / "empty"
    empty.mkdir()
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(sys.executable, "-m", "venv", programs.parent)
    pinned = ["--constraint", ROOT / "constraints.txt"]
    run(programs / "pip", "install", "--no-compile", *pinned, source(tmp_path))

    monkeypatch.setattr(servers, "WHIST_API", programs / "whist-api")
    with servers.Server(empty) as server:
        assert play_a_match_against_hard(server.url)["outcome"]["winner"]
        assert missing_pages(server.url) == []
    assert (empty / "whist.db").exists()

    def python(program):
        command = [programs / "python", "-c", program]
        return subprocess.run(command, cwd=empty, capture_output=True, text=True)

    dealing = (
        "import random; from whist_api import sim; print(sim.deal(random.Random()).view('west'))"
    )
    assert "legal_cards" in python(dealing).stdout
    run(programs / "whist-api", "arena", "easy", "greedy", "--deals", "2", "--jobs", "1")
    assert python("import whist_api.env").stderr.endswith("pip install 'whist-api[env]'\n")
