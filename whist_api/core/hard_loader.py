"""Get Hard's search ready in a worker that is already serving.

A worker loads the search from numba's cache, on a thread, when something first needs it. If the
cache lacks it, a process of its own compiles it, and a lock file keeps other workers from doing so.
"""

import fcntl
import gc
import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import gevent

from whist_api.bots import hard
from whist_api.bots.hard import cache
from whist_api.rules.reasons import Reason, Refused
from whist_api.runtime.concurrency import NativeThread
from whist_api.runtime.logs import log

_COMPILER = [sys.executable, "-P", "-m", "whist_api.bots.hard"]
_LOCK_POLL_SECONDS = 0.2


class HardNotReady(Exception):
    """Hard must choose a card, and its search is still being loaded or compiled."""


class HardLoader:
    def __init__(self) -> None:
        self._must_load = False  # outside a server, the search just loads itself on first use
        self._stopped = False
        self._loading: gevent.Greenlet | None = None
        self._compiler: socket.socket | None = None
        self._thread = NativeThread()

    def start(self) -> None:
        """Take charge of loading in this worker, and begin now if it may have to compile."""
        self._must_load = True
        if not cache.is_stamped():
            self.prepare()

    def stop(self) -> None:
        """End any compiling, and return once its process has gone."""
        self._stopped = True
        if self._compiler:
            with suppress(OSError):  # it has just ended
                self._compiler.shutdown(socket.SHUT_WR)
        if self._loading:
            self._loading.join()

    def prepare(self) -> bool:
        """Return True if the search is ready. If not, see that it is on its way."""
        if self._must_load and not self._loading and not self._stopped:
            self._loading = gevent.spawn(self._load)
        return not self._must_load

    def wait(self, seconds: float | None = None) -> bool:
        """Return True once the search is ready, or False after `seconds`.

        If the compiling fails or the worker stops, the request is refused.
        """
        if not self.prepare() and (loading := self._loading):
            loading.join(seconds)
            if not loading.dead:
                return False
        if self._must_load:
            raise Refused(Reason("unavailable", variant="hard"))
        return True

    def _load(self) -> None:
        try:
            if self._load_cached() or self._load_after_compiling():
                gc.freeze()  # as the server does with all that it has loaded for good
                self._must_load = False
        except Exception:
            log.exception("hard failed")
        finally:
            self._loading = None

    def _load_cached(self) -> bool:
        return not self._stopped and self._thread.run(hard.load_cached)

    def _load_after_compiling(self) -> bool:
        with self._compile_lock():
            if self._load_cached():  # another worker has compiled it meanwhile
                return True
            if self._stopped:
                return False
            log.info("compiling hard")
            began = time.monotonic()
            outcome = self._run_compiler()
        if self._load_cached():
            log.info("hard compiled", seconds=round(time.monotonic() - began, 1))
            return True
        if not self._stopped:
            log.error("hard failed", cause=outcome)
        return False

    @contextmanager
    def _compile_lock(self) -> Iterator[None]:
        """Wait for the lock, or for a stop. A blocking `flock` could not be interrupted."""
        folder = cache.folder()
        assert folder, "`serve` makes one if there is none"
        with (folder / "hard.lock").open("a") as file:
            while not self._stopped:
                with suppress(BlockingIOError):
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(_LOCK_POLL_SECONDS)
            yield

    def _run_compiler(self) -> str:
        """Run the compiler to its end, and return its last line of output, or else its status."""
        ours, theirs = socket.socketpair()
        with ours, ours.makefile(errors="replace") as printed:
            with theirs:
                os.set_blocking(theirs.fileno(), True)
                streams = [(os.POSIX_SPAWN_DUP2, theirs.fileno(), number) for number in range(3)]
                # gevent's `subprocess` forks, and our other greenlets could then run in the child.
                # In a group of its own, the child does not take a Ctrl+C for a failure.
                pid = os.posix_spawn(
                    sys.executable, _COMPILER, os.environ, file_actions=streams, setpgroup=0
                )
            self._compiler = ours
            output = printed.read()
            self._compiler = None
        _, status = os.waitpid(pid, 0)
        return output.strip().rpartition("\n")[2] or f"status {os.waitstatus_to_exitcode(status)}"


HARD = HardLoader()
