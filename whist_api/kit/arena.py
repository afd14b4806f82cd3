"""Many duplicate deals, across all cores, and what they show."""

import os
import signal
import statistics
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

from whist_api.kit import players
from whist_api.kit.duplicate import Side, play_deal
from whist_api.kit.user_bot import BotFailed
from whist_api.rules.types import Json

_Z_95 = 1.96
_MOST_DEALS_A_TASK = 8


class Played(NamedTuple):
    edge: float
    a_times: list[float]
    b_times: list[float]


@dataclass(frozen=True, slots=True)
class Contest:
    a: str
    b: str
    deals: int
    seed: int
    no_trump: bool = False
    load: Callable[[str], players.Player] = players.load

    @contextmanager
    def running(self, jobs: int | None = None) -> Iterator[Iterable[Played]]:
        """Start the deals, and give each in order as it ends."""
        # A bad name fails here, once, and Hard is compiled once for all the workers.
        self.load(self.a)
        self.load(self.b)
        jobs = min(jobs or _cores(), self.deals)
        task = min(_MOST_DEALS_A_TASK, ceil(self.deals / (20 * jobs)))
        # Ctrl-C ends the workers outright, even one whose bot never answers.
        pool = ProcessPoolExecutor(
            jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL)
        )
        try:
            yield pool.map(self.play, range(1, self.deals + 1), chunksize=task)
        finally:
            pool.shutdown(cancel_futures=True)

    def play(self, number: int) -> Played:
        a, b = Side(self.load(self.a)), Side(self.load(self.b))
        try:
            edge = play_deal(a, b, self.seed, number, self.no_trump)
        except BotFailed as failure:
            failure.add_note(f"This is deal {number} of --seed {self.seed}.")
            raise
        return Played(edge, a.think_times, b.think_times)

    def report(self, deals: Iterable[Played]) -> Json:
        edges, a_times, b_times = zip(*deals, strict=True)
        return {
            "a": {"name": self.a, "think_ms": _think_ms(a_times)},
            "b": {"name": self.b, "think_ms": _think_ms(b_times)},
            "deals": len(edges),
            "seed": self.seed,
            "no_trump": self.no_trump,
            "edge": round(statistics.fmean(edges), 4),
            "margin": round(_Z_95 * statistics.stdev(edges) / sqrt(len(edges)), 4),
        }


def _think_ms(deals: Iterable[list[float]]) -> Json:
    times = sorted(1000 * seconds for deal in deals for seconds in deal)
    return {
        "mean": round(statistics.fmean(times), 4),
        "p99": round(times[ceil(0.99 * len(times)) - 1], 4),
        "max": round(times[-1], 4),
    }


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
