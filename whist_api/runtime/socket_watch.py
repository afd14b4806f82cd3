"""Wait for a socket that is read with every card.

gevent's `wait_read` makes a watcher and a Timeout each time, and has the kernel register it again.
"""

import gevent
from gevent.hub import Waiter

_READ = 1


class SocketWatch:
    def __init__(self, fileno: int) -> None:
        self._loop = gevent.get_hub().loop
        self._readable = self._loop.io(fileno, _READ)

    def wait(self, seconds: float) -> None:
        """Block until there is something to read, or raise TimeoutError."""
        waiter, timer = Waiter(), self._loop.timer(max(seconds, 0), priority=-1)
        self._readable.start(waiter.switch, True)
        timer.start(waiter.switch, False, update=True)
        try:
            if not waiter.get():
                raise TimeoutError
        finally:
            self._readable.stop()
            timer.close()

    def close(self) -> None:
        self._readable.close()
