"""The club players that Hard is measured against are sound, and owe nothing to the book."""

import subprocess
import sys

import pytest

from tests.bench.release import ROOT
from tests.bench.strangers import STRANGERS
from whist_api.kit import players
from whist_api.kit.arena import Contest


@pytest.mark.parametrize("no_trump", [False, True])
@pytest.mark.parametrize("name", STRANGERS)
def test_a_stranger_plays_by_the_rules_and_beats_random(name, no_trump):
    contest = Contest(name, "random", 20, 1, no_trump, (players.BUILT_IN | STRANGERS).get)
    report = contest.report(map(contest.play, range(contest.deals)))
    assert report["edge"] > report["margin"]


def test_the_strangers_load_none_of_the_computers_code():
    check = "import sys, tests.bench.strangers; assert 'whist_api.bots' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)
