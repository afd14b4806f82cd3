"""Hard is a Monte Carlo player: it guesses the hidden cards many times and tries each card.

The search is imported on first use, since numba is slow to load and only Hard needs it.
"""

from collections.abc import Sequence

from whist_api.bots.bits import Cards
from whist_api.bots.hard.evidence import Evidence
from whist_api.bots.hard.stakes import Payoffs, payoffs
from whist_api.bots.position import Position

__all__ = ["best_card", "examine", "load_cached", "payoffs", "warm_up"]


def best_card(positions: Sequence[Position], held: Cards, stakes: Payoffs) -> Cards:
    from whist_api.bots.hard import deciding

    return deciding.best_card(positions, held, stakes)


def examine(positions: Sequence[Position], held: Cards, seed: int, reads: bool = True) -> Evidence:
    from whist_api.bots.hard import deciding

    return deciding.examine(positions, held, seed, reads)


def warm_up() -> None:
    """Load the machine code, or compile it if the cache lacks it or is damaged."""
    from whist_api.bots.hard import loading

    loading.load_or_compile()


def load_cached() -> bool:
    """Load the machine code, or return False if it would have to be compiled."""
    from whist_api.bots.hard import loading

    return loading.load_cached()
