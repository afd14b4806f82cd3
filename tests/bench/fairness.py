"""A play's latency while another client, or a webhook's receiver, does its worst."""

import asyncio
import os
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from tests.bench.driver import Table, connected
from tests.bench.measuring import report, report_ratio
from tests.bench.release import LAST_RELEASE, unpack_release
from tests.live import troubles, webhook_troubles
from tests.live.replica import running_replicas
from tests.support.client import FOUR_CLIENTS
from tests.support.server import eventually

SECONDS = 6
FOUR_PEOPLE = {"settings": {"hands": 1}, "seats": FOUR_CLIENTS}
AGAINST_HARD = {"settings": {"hands": 1, "advance": "auto", "difficulty": "hard"}}
ENDLESS = [
    troubles.endless_body,
    troubles.endless_chunks,
    troubles.pipelined_requests,
    troubles.faulty_creates,
    webhook_troubles.endless_answers,
    webhook_troubles.closed_tls_connections,
    webhook_troubles.slow_name,
]
ONE_REQUEST = [
    troubles.deleting_a_busy_player,
    troubles.streaming_a_long_match,
    troubles.deleting_a_long_match,
]


def beside_trouble(folder, postgres):
    """A play's p99 beside each trouble, to its p99 on an idle worker, here and in the release"""
    folder = Path(folder)
    ours = webhook_troubles.trouble_settings(folder)
    path = f"{unpack_release(folder, LAST_RELEASE)}{os.pathsep}{ours['PYTHONPATH']}"
    released = ours | {"PYTHONPATH": path}
    urls = {
        "PostgreSQL": [postgres.new_database() for _ in range(2)],
        "SQLite": [f"sqlite:///{folder}/{name}.db" for name in ("ours", "released")],
    }
    for database, (our_url, released_url) in urls.items():
        # In turn, so that one server's trouble takes no time from the other.
        now, then = _measure(folder, our_url, ours), _measure(folder, released_url, released)
        report(database, f"this checkout, and under it {LAST_RELEASE}")
        for name, figures in now.items():
            report_ratio(f"  {name}: {figures}", figures.ratio, 5)
            report(f"    {LAST_RELEASE}: {then[name]}", f"{then[name].ratio:.2f}")


class Figures(NamedTuple):
    """The times of the plays beside a trouble, and of those on the idle worker."""

    troubled: list
    idle: list

    @property
    def ratio(self):
        return _p99(self.troubled) / _p99(self.idle)

    def __str__(self):
        return f"{_p99(self.troubled):.1f} ms to {_p99(self.idle):.1f}"


def _measure(folder, url, settings):
    figures = {}
    with running_replicas(folder, url, 1, **settings) as [replica]:
        replica.api.event_hooks = {}  # a release's responses lack the fields added since
        play_times(replica, FOUR_PEOPLE)  # to warm up
        idle = play_times(replica, FOUR_PEOPLE)
        for trouble in ENDLESS + ONE_REQUEST:
            with trouble(replica) as ended:
                times = play_times(replica, FOUR_PEOPLE, ended if trouble in ONE_REQUEST else None)
                if trouble in ONE_REQUEST:
                    eventually(ended, seconds=600)
            figures[trouble.__name__] = Figures(times, idle)

        replica.create(seats={}, difficulty="hard").step()  # to load Hard
        idle = play_times(replica, AGAINST_HARD)
        with webhook_troubles.slow_name(replica):
            figures["slow_name, against Hard"] = Figures(play_times(replica, AGAINST_HARD), idle)
    return figures


def taking_turns(folder, _postgres):
    """Whether requests on SQLite are kept waiting by a long one, or by each other's timeouts"""
    with running_replicas(folder, f"sqlite:///{folder}/whist.db", 1) as [replica]:
        for trouble in troubles.LONG_REQUESTS:
            served = troubles.served_during(trouble, replica)
            report_ratio(f"served during {trouble.func.__name__}", served, least=20)
        refused = troubles.plays_on_a_locked_file(replica)
        took = [replica.log_lines_of(response)[-1]["ms"] for response in refused]
    report_ratio("refusals on a locked file, slowest / quickest", max(took) / min(took), 2)


def _p99(times):
    return statistics.quantiles(times, n=100, method="inclusive")[98]


def play_times(replica, body, has_ended=None):
    """Over some seconds, or only as long as the trouble lasts."""
    until = time.monotonic() + SECONDS

    def is_over():
        return time.monotonic() > until or (has_ended and has_ended())

    async def play():
        times = []
        async with connected(replica) as line:
            while not is_over():
                table = await Table.create(line, **body)
                while not table.over and not is_over():
                    times.append(await table.play())
        return times

    return asyncio.run(play())
