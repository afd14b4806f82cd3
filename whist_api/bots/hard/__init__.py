"""Hard: guess at the hidden cards many times over, and play each guess out.

`compiled` is imported on first use, since numba is slow to load and only Hard needs it.
"""

from collections.abc import Sequence

from whist_api.bots.bits import ONE_SUIT, Cards
from whist_api.bots.hard.stakes import Payoffs, payoffs
from whist_api.bots.position import Position

__all__ = ["payoffs", "think", "warm_up"]


def think(positions: Sequence[Position], held: Cards, stakes: Payoffs) -> Cards:
    from whist_api.bots.hard import compiled

    return compiled.think(positions, held, stakes)


def warm_up() -> None:
    """Think about an opening lead from a whole suit, which is soon done."""
    think([Position(trumps=0, turn_up=0, dealer=0, seat=1)], ONE_SUIT, ((0,),))
