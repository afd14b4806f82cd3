"""What a long history's export costs its worker, and the tables that share it."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.bench.fairness import FOUR_PEOPLE, Figures, play_times
from tests.bench.measuring import report, report_ratio, worker_of
from tests.live.replica import running_replicas
from tests.live.troubles import busy_player, repeating


def exporting(folder, postgres):
    """A worker's memory and a play's p99 during exports of 600 and 6,000 matches"""
    with running_replicas(folder, postgres.new_database(), 1) as [replica]:
        short, long = (busy_player(replica, played) for played in (600, 6000))
        play_times(replica, FOUR_PEOPLE)  # to warm up
        few, many = (_peak_megabytes(replica, token) for token in (short, long))
        report_ratio(f"peak memory: {few:.1f}, {many:.1f} MB", many / few, 1.1)

        idle = play_times(replica, FOUR_PEOPLE)
        with repeating(lambda: _export(replica, long), times=1) as ended:
            figures = Figures(play_times(replica, FOUR_PEOPLE, ended), idle)
        report_ratio(f"a play's p99: {figures}", figures.ratio, 5)


def _peak_megabytes(replica, token):
    worker, samples, began = worker_of(replica), [], time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        size = pool.submit(_export, replica, token)
        while not size.done():
            samples.append(worker.memory_info().rss / 1e6)
            time.sleep(0.02)
    report(f"an export of {size.result() / 1e6:.1f} MB", f"{time.perf_counter() - began:.1f} s")
    return max(samples)


def _export(replica, token):
    url, headers = f"{replica.url}/v1/players/me/export", {"Authorization": f"Bearer {token}"}
    with httpx.stream("GET", url, headers=headers, timeout=60, verify=False) as response:
        return sum(map(len, response.raise_for_status().iter_bytes()))
