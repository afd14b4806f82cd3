"""The requests of this process that are waiting for a match to change."""

import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from whist_api import metrics
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.storage.notices import EVERYONE, REVOKED, Notice
from whist_api.storage.stored import StoredMatch

# How long the current request has waited, which is no part of its latency.
SECONDS_ASLEEP = ContextVar("seconds_asleep", default=0.0)

_WORKER_FULL = Reason("unavailable", variant="waits")
_TOKEN_FULL = Reason("rate_limited", variant="waits")


class Waiter:
    """Woken when `seat` has to act, or with no seat, by every change."""

    __slots__ = (
        "_event",
        "_notified",
        "latest_version",
        "match_id",
        "owner_id",
        "saved",
        "seat",
        "token",
    )

    def __init__(self, match_id: str, token: str, owner_id: str | None, seat: Seat | None) -> None:
        self.match_id, self.token, self.seat = match_id, token, seat
        self.owner_id = owner_id  # the player or key whose token it is
        self._event = threading.Event()
        self._notified = 0
        self.latest_version = 0  # of any notice, whoever it concerned
        # The changes that this process has saved meanwhile, which spare the waiter a read.
        self.saved: list[StoredMatch] = []

    def wake(self, version: int = sys.maxsize) -> None:
        self._notified = max(self._notified, version)
        self._event.set()

    def sleep(self, seen: int, until: float) -> int | None:
        """The version past `seen` that was announced, or None if `until` (monotonic) came first."""
        while True:
            self._event.clear()
            if self._notified > seen:
                version, self._notified = self._notified, 0
                return version
            began = time.monotonic()
            woken = self._event.wait(max(0, until - began))
            SECONDS_ASLEEP.set(SECONDS_ASLEEP.get() + time.monotonic() - began)
            if not woken:
                return None


class Waiters:
    def __init__(self, most: int, most_per_token: int) -> None:
        self.closed = False
        self._most, self._most_per_token = most, most_per_token
        self._by_match: defaultdict[str, set[Waiter]] = defaultdict(set)
        # By match too, since one API key hosts thousands of tables.
        self._by_token: Counter[tuple[str, str]] = Counter()
        self._count = 0
        self._being_saved: list[Notice] = []

    def add(self, match_id: str, token: str, owner_id: str | None, seat: Seat | None) -> Waiter:
        """Start listening. Do so before reading the match, or a change can slip in between."""
        if self._by_token[token, match_id] >= self._most_per_token:
            raise Refused(_TOKEN_FULL)
        if self._count >= self._most or self.closed:
            raise Refused(_WORKER_FULL)
        waiter = Waiter(match_id, token, owner_id, seat)
        self._by_match[match_id].add(waiter)
        self._by_token[token, match_id] += 1
        self._count += 1
        metrics.WAITERS.set(self._count)
        return waiter

    def remove(self, waiter: Waiter) -> None:
        match_id, holder = waiter.match_id, (waiter.token, waiter.match_id)
        self._by_match[match_id].remove(waiter)
        self._by_token[holder] -= 1
        self._count -= 1
        metrics.WAITERS.set(self._count)
        if not self._by_match[match_id]:
            del self._by_match[match_id]
        if not self._by_token[holder]:
            del self._by_token[holder]

    @contextmanager
    def waiting(
        self, match_id: str, token: str, owner_id: str | None, seat: Seat | None
    ) -> Iterator[Waiter]:
        waiter = self.add(match_id, token, owner_id, seat)
        try:
            yield waiter
        finally:
            self.remove(waiter)

    @contextmanager
    def saving(self, notice: Notice, saved: StoredMatch) -> Iterator[None]:
        """Around a write by this process, which then tells the waiters itself."""
        committed = None
        self._being_saved.append(notice)
        try:
            yield
            committed = saved
        finally:
            self._being_saved.remove(notice)
            # After a failure too: a rival's notice may have been taken for this one.
            self._deliver(notice, committed)

    def notify(self, notice: Notice) -> None:
        if notice.seats == REVOKED:
            self.wake_all(owner_id=notice.match_id)
        # The database's notice often outruns its answer to the write.
        elif notice not in self._being_saved:
            self._deliver(notice, None)

    def _deliver(self, notice: Notice, saved: StoredMatch | None) -> None:
        for waiter in [*self._by_match.get(notice.match_id, ())]:
            waiter.latest_version = max(waiter.latest_version, notice.version)
            if saved:
                waiter.saved.append(saved)
            if waiter.seat is None or notice.seats == EVERYONE or waiter.seat in notice.seats:
                waiter.wake(notice.version)

    def wake_all(self, owner_id: str | None = None) -> None:
        """Have every waiter, or each of one player or key, read afresh and check its token."""
        for waiters in [*self._by_match.values()]:
            for waiter in [*waiters]:
                if owner_id in (None, waiter.owner_id):
                    waiter.wake()

    def close(self) -> None:
        """End every wait, and take no more."""
        self.closed = True
        self.wake_all()
