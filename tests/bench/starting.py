"""How soon a server is ready, with and without Hard's machine code."""

import statistics
import tempfile
import time

from tests.bench.measuring import report, report_ratio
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

    with Server(folder) as server, Api(server.url) as api:
        began = time.perf_counter()
        api.create(settings={"difficulty": "hard"}).step()
        report("a worker's first trick against Hard", f"{time.perf_counter() - began:.2f} s")


def _first_card(folder, **settings):
    began = time.perf_counter()
    with Server(folder, **settings) as server, Api(server.url) as api:
        api.create().step()
        return time.perf_counter() - began
