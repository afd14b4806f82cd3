"""Run costly work on native threads, taking its callers in turn.

A job is one request's work, in one or more steps. A caller has at most one step running, so however
much one asks for, a thread is left for the others.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from gevent import monkey

from whist_api.core.tokens import TokenKind
from whist_api.rules.reasons import Reason, Refused
from whist_api.runtime.concurrency import NativeThread

T = TypeVar("T")

THREADS = 2
MAX_FOR_A_CALLER = 16
MAX_FOR_A_KEY = 256  # a platform asks for all its users
MAX_FOR_A_WORKER = 512

# The current request's token or, if it has none, its address.
CALLER = ContextVar("caller", default="")

_CALLER_FULL = Reason("rate_limited", variant="queue")
_WORKER_FULL = Reason("unavailable", variant="queue")


class CostlyJob:
    """Holds a place in the queue. Between steps it has no thread, so it may read or wait."""

    def __init__(self, queue: "FairQueue") -> None:
        self._queue = queue
        self.callers: set[str] = set()  # it runs in the turn of any of them
        self.has_begun = False
        self.outcome: Future[Any] = Future()

    def step(self, call: Callable[..., T], *args: object) -> T:
        """Wait for a turn, and make the call on a thread. It must not use a socket."""
        with self._queue.turn(self) as thread:
            return thread.run(call, *args)


class _Turn:
    caller: str
    thread: NativeThread

    def __init__(self) -> None:
        self.has_come = threading.Event()


class FairQueue:
    def __init__(self, threads: int = THREADS) -> None:
        self._lock = monkey.get_original("threading", "Lock")()  # never held across a switch
        self._idle_threads = [NativeThread() for _ in range(threads)]
        self._jobs: set[CostlyJob] = set()
        # Each caller's jobs, with the caller who was served longest ago first.
        self._lines: dict[str, set[CostlyJob]] = {}
        self._waiting: dict[CostlyJob, _Turn] = {}
        self._being_served: set[str] = set()
        self._shared: dict[Hashable, CostlyJob] = {}

    def run(self, call: Callable[..., T], *args: object) -> T:
        """Run a job of one step."""
        with self.job() as job:
            return job.step(call, *args)

    @contextmanager
    def job(self) -> Iterator[CostlyJob]:
        """Take a place for the current caller, or refuse at once if there is none."""
        with self._lock:
            job = self._admit()
        try:
            yield job
        finally:
            self._dismiss(job)

    def share(self, key: Hashable, work: Callable[[CostlyJob], T], fresh: bool = False) -> T:
        """Run `work` as a job, once for all who ask for `key` meanwhile. Do not change the result.

        Use `fresh` for work that reads the database. A request then never gets what was read before
        it came: those who find the work begun share the next run.
        """
        with self._lock:
            earlier = self._shared.get(key)
            if earlier and not (fresh and earlier.has_begun):
                job = earlier
                self._add_caller(job)
                self._give_turns()
            else:
                job = self._shared[key] = self._admit()
        if job is not earlier:
            try:
                if earlier:
                    earlier.outcome.exception()  # waits for it to end, well or badly
                job.has_begun = True
                job.outcome.set_result(work(job))
            except BaseException as error:
                job.outcome.set_exception(error)
            finally:
                self._dismiss(job, key)
        return cast(T, job.outcome.result())

    @contextmanager
    def turn(self, job: CostlyJob) -> Iterator[NativeThread]:
        turn = _Turn()
        with self._lock:
            self._waiting[job] = turn
            self._give_turns()
        turn.has_come.wait()
        try:
            yield turn.thread
        finally:
            with self._lock:
                self._idle_threads.append(turn.thread)
                self._being_served.remove(turn.caller)
                self._lines[turn.caller] = self._lines.pop(turn.caller)  # to the back
                self._give_turns()

    def _give_turns(self) -> None:
        for caller, jobs in self._lines.items():
            if not (self._idle_threads and self._waiting):
                return
            if caller in self._being_served or self._waiting.keys().isdisjoint(jobs):
                continue
            turn = self._waiting.pop(next(job for job in self._waiting if job in jobs))
            turn.caller, turn.thread = caller, self._idle_threads.pop()
            self._being_served.add(caller)
            turn.has_come.set()

    def _admit(self) -> CostlyJob:
        caller = CALLER.get()
        most = MAX_FOR_A_KEY if caller.startswith(TokenKind.KEY) else MAX_FOR_A_CALLER
        if len(self._lines.get(caller, ())) >= most:
            raise Refused(_CALLER_FULL)
        if len(self._jobs) >= MAX_FOR_A_WORKER:
            raise Refused(_WORKER_FULL)
        job = CostlyJob(self)
        self._jobs.add(job)
        self._add_caller(job)
        return job

    def _add_caller(self, job: CostlyJob) -> None:
        job.callers.add(CALLER.get())
        self._lines.setdefault(CALLER.get(), set()).add(job)

    def _dismiss(self, job: CostlyJob, key: Hashable = None) -> None:
        with self._lock:
            if self._shared.get(key) is job:
                del self._shared[key]
            self._jobs.remove(job)
            for caller in job.callers:
                self._lines[caller].remove(job)
                if not self._lines[caller]:
                    del self._lines[caller]


COSTLY_WORK = FairQueue()
