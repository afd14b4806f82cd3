"""Random numbers that are the same on every machine and in every version of every library."""

import numpy as np
from numpy.typing import NDArray

from whist_api.bots.bits import Cards, count, lowest

Integers = NDArray[np.int64]
Dice = Integers  # one number: the state of drand48's generator


def roll(dice: Dice, sides: int) -> int:
    """A number from 0 up to, but not including, `sides`."""
    dice[0] = (dice[0] * 0x5DEECE66D + 11) & (1 << 48) - 1
    return int((dice[0] >> 18) * sides >> 30)


def draw(dice: Dice, cards: Cards) -> Cards:
    """One of `cards`, or 0 if there are none."""
    for _ in range(roll(dice, count(cards))):
        cards &= cards - 1
    return lowest(cards)


def fraction(dice: Dice) -> float:
    """A number from 0 up to, but not including, 1."""
    return roll(dice, 1 << 30) / (1 << 30)
