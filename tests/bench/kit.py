"""What bot authors pay: for a hand played out through `sim`, and for a card from a process."""

import json
import os
import random
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.bench.measuring import report, report_ratio
from tests.bench.release import FIRST_RELEASE, unpack_release
from whist_api import sim
from whist_api.kit.arena import Contest
from whist_api.rules import flow
from whist_api.rules.setup import Setup
from whist_api.rules.view import seat_view

DEALS, ROUNDS = 100, 3
SIM_ROUNDS = 15  # each is so short that one pause of the machine can spoil it

RELEASED_ARENA = f"""
import json, time
from whist_api.kit.arena import Contest

contest = Contest("normal", "normal", {DEALS}, seed=1)
started = time.process_time()
deals = [contest.play(number) for number in range({DEALS})]
seconds = time.process_time() - started
thinking = sum(sum(deal.a_times) + sum(deal.b_times) for deal in deals)
print(json.dumps([seconds / {2 * DEALS}, thinking / {2 * DEALS}]))
"""

FIRST_CARD = """
import json, sys

def play(view):
    return view["legal_cards"][0]

if __name__ == "__main__":
    for line in sys.stdin:
        print(play(json.loads(line)), flush=True)
"""


def playing_out(folder, _postgres):
    """CPU time for a hand by the book: through sim, and in the first release's arena"""
    release = unpack_release(folder, FIRST_RELEASE)
    rounds = [(_hand_through_sim(), *_hand_in_arena(release)) for _ in range(SIM_ROUNDS)]
    ours, theirs, thinking = map(statistics.median, zip(*rounds, strict=True))
    report("sim, with a sample for each hand", f"{1000 * ours:.2f} ms")
    report("the released arena", f"{1000 * theirs:.2f} ms")
    report("of which Normal's think time", f"{1000 * thinking:.2f} ms")
    report_ratio("sim over the released arena", ours / theirs, 0.2)


def _hand_through_sim():
    views, rng = [_opening_view(seed) for seed in range(2 * DEALS)], random.Random(1)
    started = time.process_time()
    for view in views:
        state = sim.sample(view, rng)
        while not state.done:
            state = state.play(state.book_card())
    return (time.process_time() - started) / len(views)


def _opening_view(seed):
    match = flow.new_match("id", 0, {}, {}, Setup(seed=seed))
    seat = match.table.to_play
    return seat_view(match.table, seat, match.held(seat))


def _hand_in_arena(release):
    settings = {**os.environ, "PYTHONPATH": str(release)}
    program = [sys.executable, "-c", RELEASED_ARENA]
    return json.loads(subprocess.check_output(program, cwd=release, env=settings))


def exec_cards(folder, _postgres):
    """Time for a card in the arena: the same bot as a function, and as a process"""
    bot = Path(folder) / "first_card.py"
    bot.write_text(FIRST_CARD)
    names = f"{bot}:play", "exec:" + shlex.join([sys.executable, str(bot)])
    rounds = [[ms for name in names for ms in _ms_a_card(name)] for _ in range(ROUNDS)]
    function, function_cpu, process, process_cpu = map(statistics.median, zip(*rounds, strict=True))
    report("file.py:function", f"{function:.3f} ms, CPU {function_cpu:.3f} ms")
    report("exec:, with starting its processes", f"{process:.3f} ms, CPU {process_cpu:.3f} ms")
    report_ratio("exec: over the function, in CPU time", process_cpu / function_cpu, 2)
    # On a busy machine, each hand-over between processes also waits for a core.
    report_ratio("exec: over the function, by the clock", process / function, 2)


def _ms_a_card(name):
    """By the clock and in the CPU time of all processes, with the bot in all four seats."""
    contest = Contest(name, name, DEALS, seed=1)
    started, cpu_before = time.perf_counter(), sum(os.times()[:4])
    with contest.running(jobs=1) as played:
        cards = sum(len(deal.a_times) + len(deal.b_times) for deal in played)
    seconds, cpu = time.perf_counter() - started, sum(os.times()[:4]) - cpu_before
    return 1000 * seconds / cards, 1000 * cpu / cards
