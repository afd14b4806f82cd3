"""Hard: guess at the hidden cards many times over, and try each card on every guess.

The search is imported on first use, since numba is slow to load and only Hard needs it.
"""

from collections.abc import Sequence

from whist_api.bots.bits import ONE_SUIT, Cards, lowest
from whist_api.bots.hard.stakes import TRICKS_ONLY, Payoffs, payoffs
from whist_api.bots.position import Position

__all__ = ["expected_tricks", "payoffs", "think", "warm_up"]


def think(positions: Sequence[Position], held: Cards, stakes: Payoffs) -> Cards:
    from whist_api.bots.hard import deciding

    return deciding.think(positions, held, stakes)


def expected_tricks(positions: Sequence[Position], held: Cards, seed: int) -> dict[Cards, float]:
    from whist_api.bots.hard import estimating

    return estimating.expected_tricks(positions, held, seed)


def warm_up() -> None:
    """Make one guess at an opening lead, which takes the same machine code as any search."""
    from whist_api.bots.hard import compiled

    opening = Position(trumps=0, turn_up=0, dealer=0, seat=1)
    compiled.run([opening], ONE_SUIT, lowest(ONE_SUIT), TRICKS_ONLY, work=1)
