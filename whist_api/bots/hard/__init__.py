"""Hard is a Monte Carlo player: it guesses the hidden cards many times and tries each card.

The search is imported on first use, since numba is slow to load and only Hard needs it.
"""

from collections.abc import Sequence

from whist_api.bots.bits import ONE_SUIT, Cards, lowest
from whist_api.bots.hard.stakes import TRICKS_ONLY, Payoffs, payoffs
from whist_api.bots.position import Position

__all__ = ["best_card", "expected_tricks", "payoffs", "warm_up"]


def best_card(positions: Sequence[Position], held: Cards, stakes: Payoffs) -> Cards:
    from whist_api.bots.hard import deciding

    return deciding.best_card(positions, held, stakes)


def expected_tricks(positions: Sequence[Position], held: Cards, seed: int) -> dict[Cards, float]:
    from whist_api.bots.hard import deciding

    return deciding.expected_tricks(positions, held, seed)


def warm_up() -> None:
    """Load or compile the machine code, by running a one-guess search on an opening lead."""
    from whist_api.bots.hard import compiled

    opening = Position(trumps=0, turn_up=0, dealer=0, seat=1)
    compiled.run([opening], ONE_SUIT, lowest(ONE_SUIT), TRICKS_ONLY, work=1)
