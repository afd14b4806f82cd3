"""A small neural network estimates a card's value in tricks, relative to the seat's other cards.

It computes in integers, so that every machine gets the same answer.
`python -m tests.bench.training` makes its weights.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whist_api.bots.hard.features import FEATURES, KINDS, VALUES, Features

HIDDEN = 32
INPUT_SCALE, OUTPUT_SCALE = 64, 256
TRICK = INPUT_SCALE * OUTPUT_SCALE  # the score of one trick
# For each kind of card, a row for each value of each feature, and then the row of output weights.
ROWS_PER_KIND = FEATURES * VALUES + 1
SHAPE = KINDS * ROWS_PER_KIND, HIDDEN
FILE = Path(__file__).with_name("network.npz")

Weights = NDArray[np.int16]


def load() -> Weights:
    with np.load(FILE) as stored:
        weights: Weights = stored["weights"]
    assert weights.shape == SHAPE, "compiled code does not check its bounds"
    return weights


def score(weights: Weights, kind: int, features: Features) -> int:
    """Run the network on one card. `machine_code` does the same with vector instructions."""
    rows = [row_of(kind, place, value) for place, value in enumerate(features)]
    hidden = np.maximum(weights[rows].sum(axis=0), 0)
    return int(hidden @ weights[row_of(kind, FEATURES, 0)])


def row_of(kind: int, place: int, value: int) -> int:
    return kind * ROWS_PER_KIND + place * VALUES + value
