"""How soon a server is ready, with and without Hard's machine code."""

import statistics
import tempfile
import time
from functools import partial

from tests.bench.fairness import FOUR_PEOPLE, play_times
from tests.bench.measuring import report, report_ratio
from tests.live.replica import in_background
from tests.support.client import Api
from tests.support.server import Server
from whist_api import bots

ROUNDS = 5


def cold_and_warm(folder, _postgres):
    """Time from the command to a first card played, with an empty cache and with a full one"""
    bots.warm_up()
    rounds = [
        (_first_card(folder, NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=folder)), _first_card(folder))
        for _ in range(1 + ROUNDS)
    ][1:]  # the first creates the database
    for name, times in zip(("empty cache", "full cache"), zip(*rounds, strict=True), strict=True):
        report(name, f"{statistics.median(times):.2f} s")
    report_ratio("empty / full", statistics.median(cold / warm for cold, warm in rounds), 2)

    with Server(folder) as server, Api(server.url, checks_answers=False) as api:
        api.create().finish()  # to warm up
        loading = in_background(partial(_first_trick_against_hard, api))
        times = play_times(server, FOUR_PEOPLE, loading.done)
    report("a worker's first trick against Hard", f"{loading.result():.2f} s")
    median, longest = statistics.median(times), max(times)
    report("plays at another table meanwhile", f"median {median:.0f} ms, longest {longest:.0f} ms")


def _first_trick_against_hard(api):
    began = time.perf_counter()
    api.create(settings={"difficulty": "hard"}).step()
    return time.perf_counter() - began


def _first_card(folder, **settings):
    began = time.perf_counter()
    with Server(folder, **settings) as server, Api(server.url, checks_answers=False) as api:
        api.create().step()
        return time.perf_counter() - began
