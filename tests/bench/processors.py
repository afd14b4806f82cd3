"""Hard's think time when it is compiled for each kind of processor that an image could name."""

import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from tests.bench.measuring import report

ROUNDS = 5
# For each line that it reads, it prints the CPU time of the same hands, and their cards.
PLAYER = """
import sys, time
from tests.bots.positions import turns
from whist_api import bots

bots.warm_up()
positions = list(turns(range(4)))
for _ in sys.stdin:
    began = time.process_time()
    cards = "".join(bots.choose("hard", knowledge).code for knowledge in positions)
    print(1000 * (time.process_time() - began) / len(positions), cards, flush=True)
"""


def main():
    with ExitStack() as stack:
        players = {"this processor": stack.enter_context(_player())}
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        for name in ("generic", "x86-64-v2"):
            # Unless the features are given, numba adds all those of this processor.
            settings = {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ""}
            players[name] = stack.enter_context(_player(NUMBA_CACHE_DIR=folder, **settings))
            _play(players[name])  # to compile
        rounds = [{name: _play(player) for name, player in players.items()} for _ in range(ROUNDS)]

    assert len({cards for results in rounds for _, cards in results.values()}) == 1
    for name in players:
        took = statistics.median(results[name][0] for results in rounds)
        ratio = statistics.median(results[name][0] / results["generic"][0] for results in rounds)
        report(name, f"{took:.1f} ms a card, {ratio:.2f} of generic's")


def _player(**settings):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", PLAYER], env=os.environ | settings, **pipes)


def _play(player):
    print(file=player.stdin, flush=True)
    milliseconds, cards = player.stdout.readline().split()
    return float(milliseconds), cards


if __name__ == "__main__":
    main()
