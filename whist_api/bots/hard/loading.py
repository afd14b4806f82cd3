"""Bring the search's machine code into this process, from numba's cache or by compiling it."""

from numba.core import event

from whist_api.bots.bits import ONE_SUIT, lowest
from whist_api.bots.hard import cache, compiled
from whist_api.bots.hard.stakes import TRICKS_ONLY
from whist_api.bots.position import Position


class _RefuseToCompile(event.Listener):
    def on_start(self, _event: event.Event) -> None:
        raise LookupError("The search is not in the cache.")

    def on_end(self, _event: event.Event) -> None:
        pass


def load_cached() -> bool:
    try:
        with event.install_listener("numba:compile", _RefuseToCompile()):
            _search_once()
    except Exception:  # unpickling a damaged file can raise anything
        return False
    return True


def load_or_compile() -> None:
    try:
        _search_once()
    except Exception:
        cache.clear()
        _search_once()


def _search_once() -> None:
    opening = Position(trumps=0, turn_up=0, dealer=0, seat=1)
    compiled.run([opening], ONE_SUIT, lowest(ONE_SUIT), TRICKS_ONLY, work=1)
    cache.stamp()
