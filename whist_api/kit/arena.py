"""Play many duplicate deals across all cores, and report the statistics."""

import os
import statistics
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil, sqrt

from whist_api.kit import players, workers
from whist_api.kit.duplicate import Entrant, Played, play_deal
from whist_api.kit.failures import BotFailed
from whist_api.kit.referee import Referee
from whist_api.rules.types import Json

_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Contest:
    a: str
    b: str
    deals: int
    seed: int
    no_trump: bool = False
    load: Callable[[str], players.Player] = players.load
    partner: str | None = None
    time_limit: float | None = None

    @contextmanager
    def running(self, jobs: int | None = None) -> Iterator[Iterable[Played]]:
        """Start the workers, and yield an iterator over the played deals, in order."""
        # A bad name fails here, once, and Hard is compiled once for all the workers.
        self._entrants()
        jobs = min(jobs or _cores(), self.deals)
        with workers.running(self.play, self.deals, jobs, self.time_limit) as played:
            yield self._note_failed_deal(played)

    def play(self, number: int, referee: Referee | None = None) -> Played:
        a, b, partner = self._entrants()
        return play_deal(a, b, partner, self.seed, number, self.no_trump, referee or Referee())

    def report(self, deals: Iterable[Played]) -> Json:
        figures = ((deal.edge, deal.a_times, deal.b_times) for deal in deals)
        edges, a_times, b_times = zip(*figures, strict=True)
        return {
            "a": {"name": self.a, "think_ms": _think_ms(a_times)},
            "b": {"name": self.b, "think_ms": _think_ms(b_times)},
            "deals": len(edges),
            "seed": self.seed,
            "no_trump": self.no_trump,
            "edge": round(statistics.fmean(edges), 4),
            "margin": round(_Z_95 * statistics.stdev(edges) / sqrt(len(edges)), 4),
        }

    def _entrants(self) -> tuple[Entrant, Entrant, Entrant | None]:
        a, b = Entrant(self.a, self.load(self.a)), Entrant(self.b, self.load(self.b))
        partner = None if self.partner is None else Entrant(self.partner, self.load(self.partner))
        return a, b, partner

    def _note_failed_deal(self, deals: Iterator[Played]) -> Iterator[Played]:
        for number in range(1, self.deals + 1):
            try:
                yield next(deals)
            except BotFailed as failure:
                failure.add_note(f"This is deal {number} of --seed {self.seed}.")
                raise


def _think_ms(deals: Iterable[list[float]]) -> Json:
    times = sorted(1000 * seconds for deal in deals for seconds in deal)
    return {
        "mean": round(statistics.fmean(times), 4),
        "p99": round(times[ceil(0.99 * len(times)) - 1], 4),
        "max": round(times[-1], 4),
    }


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
