"""Run the processes that play the arena's deals.

A stock pool cannot stop a task that hangs, or say what a dead worker was doing. Here each worker
leads a process group, so that one signal ends it and all that its bots have started.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle, islice
from multiprocessing.connection import Connection

from whist_api.kit.duplicate import Played
from whist_api.kit.exec_bot import kill_group
from whist_api.kit.failures import BotFailed, CannotLoad
from whist_api.kit.referee import Referee

Play = Callable[[int, Referee], Played]

_SECONDS_BETWEEN_CHECKS = 0.1
_SECONDS_TO_FINISH = 15  # a second for each of its bots' processes, and some to spare


class WorkerDied(Exception):
    """A worker exited while no Python bot was running in it."""


@contextmanager
def running(
    play: Play, deals: int, jobs: int, time_limit: float | None
) -> Iterator[Iterator[Played]]:
    """Share the deals, numbered from 1, among workers, and yield their results in order."""
    with ExitStack() as stack:
        workers = [
            stack.enter_context(closing(_Worker(play, range(first, deals + 1, jobs), time_limit)))
            for first in range(1, jobs + 1)
        ]
        yield (worker.next_deal() for worker in islice(cycle(workers), deals))
        for worker in workers:
            worker.finish()


class _Worker:
    def __init__(self, play: Play, numbers: range, time_limit: float | None) -> None:
        self._referee = Referee(time_limit)
        self._results, sender = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.Process(
            target=_work, args=(play, numbers, self._referee, sender)
        )
        self._process.start()
        sender.close()

    def next_deal(self) -> Played:
        # A process that a bot forked can hold the pipe open after the worker has died.
        while not self._results.poll(_SECONDS_BETWEEN_CHECKS) and self._process.is_alive():
            pass
        if self._results.poll():
            with suppress(EOFError):
                result: Played | Exception = self._results.recv()
                if isinstance(result, Exception):
                    raise result
                return result
        self._process.join()
        raise self._referee.failure_after_exit(self._process.exitcode or 0) or WorkerDied()

    def finish(self) -> None:
        """Wait for the worker to exit, so that its bots can see EOF and save their state."""
        self._process.join(_SECONDS_TO_FINISH)

    def close(self) -> None:
        assert self._process.pid
        self._process.kill()  # it may not have made its group yet
        kill_group(self._process.pid)
        self._process.join()
        self._results.close()


def _work(play: Play, numbers: range, referee: Referee, results: Connection) -> None:
    os.setpgid(0, 0)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with closing(referee):
        try:
            for number in numbers:
                results.send(play(number, referee))
        except (BotFailed, CannotLoad) as failure:
            results.send(failure)


def _end_with_parent() -> None:
    """Kill this process group when the parent dies, which cannot clean up after SIGKILL."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    kill_group(os.getpid())
