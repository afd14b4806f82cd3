"""Compile the search into numba's cache, for a server that must not stop to do it.

The process gives up when its standard input closes, so it cannot outlive the one that started it.
"""

import os
import threading

from whist_api.bots import hard


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    hard.warm_up()
