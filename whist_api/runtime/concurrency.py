"""Share a worker fairly. gevent switches only where a socket blocks, so long work must yield."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import cached_property
from typing import TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

from whist_api.runtime.logs import log

T = TypeVar("T")

_TIME_SLICE_SECONDS = 0.001

# Tells whether the client that this greenlet serves has closed its connection.
HAS_HUNG_UP: ContextVar[Callable[[], bool]] = ContextVar("has_hung_up", default=lambda: False)


def yield_to_others() -> None:
    time.sleep(0.0001)  # after a sleep of 0, gevent would not poll its sockets


def cooperative(items: Iterable[T]) -> Iterator[T]:
    """Iterate over the items, and let other requests run after each millisecond of the loop."""
    slice_ends = time.perf_counter() + _TIME_SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > slice_ends:
            yield_to_others()
            slice_ends = time.perf_counter() + _TIME_SLICE_SECONDS


def start_loop(
    name: str, step: Callable[[], object], pause_seconds: float, until: Callable[[], bool]
) -> threading.Thread:
    """Repeat `step` in the background, with a pause after each run. An error never ends it."""

    def loop() -> None:
        while not until():
            try:
                step()
            except Exception:
                log.exception("chore failed", chore=name)  # the log's word for a job
            time.sleep(pause_seconds)

    thread = threading.Thread(target=loop, name=name, daemon=True)
    thread.start()
    return thread


class NativeThread:
    """Runs calls that would block the event loop, one at a time. They must not use a socket."""

    def run(self, call: Callable[..., T], *args: object) -> T:
        if not monkey.is_module_patched("threading"):
            return call(*args)
        outcome: T | Exception = self._pool.apply(_result_or_error, (call, *args))
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    @cached_property
    def _pool(self) -> ThreadPool:
        return ThreadPool(1)


def _result_or_error(call: Callable[..., T], *args: object) -> T | Exception:
    try:
        return call(*args)
    except Exception as error:  # gevent would print it, and its message can quote a secret
        return error
