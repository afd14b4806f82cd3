"""Track this worker's long polls and streams, and wake them when what they wait for changes."""

import sys
import threading
import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from whist_api.config import Config
from whist_api.db.notices import EVERYONE, REVOKED, Notice
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.runtime import metrics
from whist_api.runtime.concurrency import HAS_HUNG_UP, cooperative

# How long the current request has waited, which is no part of its latency.
SECONDS_ASLEEP = ContextVar("seconds_asleep", default=0.0)
# Where the current request is from, if its waits are limited by address.
COUNTED_ADDRESS: ContextVar[str | None] = ContextVar("counted_address", default=None)

_WORKER_FULL = Reason("unavailable", variant="waits")
_TOKEN_FULL = Reason("rate_limited", variant="waits")
_ADDRESS_FULL = Reason("rate_limited", variant="address")


class Waiter:
    """Waits for any change to its subject or, given a seat, for that seat's turn."""

    def __init__(
        self, kind: str, subject_id: str, token: str, owner_id: str | None, seat: Seat | None = None
    ) -> None:
        self.kind, self.subject_id, self.token, self.seat = kind, subject_id, token, seat
        self.owner_id = owner_id  # the player or key whose token it is
        self.address = COUNTED_ADDRESS.get()
        # Whose limits it counts against. A token's is by match, as an API key hosts thousands.
        self.holders = ((token, subject_id), self.address)
        self.has_hung_up = HAS_HUNG_UP.get()
        self.is_dropped = False  # its client has gone, so its request should end
        self._event = threading.Event()
        self._notified = self._seen = 0
        self.latest_version = 0  # of any notice, whoever it concerned
        # The changes that this process has saved meanwhile, which spare the waiter a read.
        self.saved: list[Any] = []

    def wake(self, version: int = sys.maxsize) -> None:
        if version > self._seen:  # a worker hears its own notices again, from the database
            self._notified = max(self._notified, version)
            self._event.set()

    def sleep(self, seen: int, until: float) -> int | None:
        """Return a version past `seen` once one is announced, or None at the monotonic `until`."""
        self._seen, self.latest_version = seen, max(self.latest_version, seen)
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
    def __init__(self, config: Config) -> None:
        self.closed = False
        self._config = config
        self._by_subject: defaultdict[str, set[Waiter]] = defaultdict(set)
        self._by_holder: defaultdict[Hashable, set[Waiter]] = defaultdict(set)
        self._all: set[Waiter] = set()

    def add(self, waiter: Waiter) -> None:
        """Start listening. Do so before reading the subject, or a change can slip in between."""
        config = self._config
        if self._is_full((waiter.token, waiter.subject_id), config.max_waiters_per_token):
            raise Refused(_TOKEN_FULL)
        if waiter.address and self._is_full(waiter.address, config.max_waiters_per_address):
            raise Refused(_ADDRESS_FULL)
        if len(self._all) >= config.max_waiters or self.closed:
            raise Refused(_WORKER_FULL)
        self._all.add(waiter)
        self._by_subject[waiter.subject_id].add(waiter)
        for holder in waiter.holders:
            self._by_holder[holder].add(waiter)
        metrics.WAITERS.set(len(self._all))

    def remove(self, waiter: Waiter) -> None:
        if waiter.is_dropped:
            return
        self._all.remove(waiter)
        _take_out(self._by_subject, waiter.subject_id, waiter)
        for holder in waiter.holders:
            _take_out(self._by_holder, holder, waiter)
        metrics.WAITERS.set(len(self._all))

    def drop_departed(self) -> None:
        """Free the places of all whose clients have gone, and end their requests."""
        self._drop_departed(cooperative([*self._all]))

    def _is_full(self, holder: Hashable, most: int) -> bool:
        # Sockets are looked at only here and by a job, so an ordinary wait pays nothing for it.
        if len(self._by_holder.get(holder, ())) >= most:
            self._drop_departed([*self._by_holder.get(holder, ())])
        return len(self._by_holder.get(holder, ())) >= most

    def _drop_departed(self, waiters: Iterable[Waiter]) -> None:
        for waiter in waiters:
            if waiter in self._all and waiter.has_hung_up():
                self.remove(waiter)
                waiter.is_dropped = True
                waiter.wake()

    @contextmanager
    def waiting(self, waiter: Waiter) -> Iterator[Waiter]:
        self.add(waiter)
        try:
            yield waiter
        finally:
            self.remove(waiter)

    def count(self, subject_id: str) -> int:
        return len(self._by_subject.get(subject_id, ()))

    def notify(self, notice: Notice, saved: object = None) -> None:
        """Wake those whom the notice concerns. `saved` is the subject, if this worker saved it."""
        if notice.kind == REVOKED:
            self.wake_all(owner_id=notice.id)
            return
        for waiter in [*self._by_subject.get(notice.id, ())]:
            waiter.latest_version = max(waiter.latest_version, notice.version)
            if saved:
                waiter.saved.append(saved)
            if waiter.seat is None or notice.seats == EVERYONE or waiter.seat in notice.seats:
                waiter.wake(notice.version)

    def awaited_ids(self, kind: str) -> list[str]:
        groups = self._by_subject.items()
        return [subject_id for subject_id, group in groups if next(iter(group)).kind == kind]

    def wake_if_behind(self, subject_id: str, version: int | None) -> None:
        """Wake those that have had no notice of this version. None means a deleted subject."""
        version = sys.maxsize if version is None else version
        for waiter in [*self._by_subject.get(subject_id, ())]:
            if waiter.latest_version < version:
                waiter.latest_version = version
                waiter.wake(version)

    def wake_all(self, owner_id: str | None = None) -> None:
        """Have every waiter, or each of one player or key, read again and check its token."""
        for waiters in [*self._by_subject.values()]:
            for waiter in [*waiters]:
                if owner_id in (None, waiter.owner_id):
                    waiter.wake()

    def close(self) -> None:
        """End every wait, and take no more."""
        self.closed = True
        self.wake_all()


def _take_out(groups: dict[Any, set[Waiter]], key: Hashable, waiter: Waiter) -> None:
    groups[key].remove(waiter)
    if not groups[key]:
        del groups[key]
