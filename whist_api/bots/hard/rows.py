"""Read positions from the rows of an array, which is how compiled code keeps a list of them."""

import numpy as np
from numpy.typing import NDArray

from whist_api.bots.bits import Cards
from whist_api.bots.position import Position

Integers = NDArray[np.int64]
History = Integers  # the position before each card that was played, and then the current one


def position_at(rows: Integers, index: int) -> Position:
    row = rows[index]
    return Position(
        row[0], row[1], row[2], row[3], row[4], row[5], row[6],
        row[7], row[8], row[9], row[10], row[11], row[12],
    )  # fmt: skip


def card_at(history: History, turn: int) -> Cards:
    return position_at(history, turn + 1).played ^ position_at(history, turn).played
