"""Hard's solver of endings, against DDS."""

import random
from itertools import islice

import numpy as np
import pytest

from tests.bench import strength_pimc as pimc
from tests.bots.positions import plain, turns
from whist_api.bots import history
from whist_api.bots.bits import BIT, bits_of
from whist_api.bots.hard.solver import MEMORY_SHAPE, STACK_SHAPE, Solver, solve
from whist_api.kit.players import any_card
from whist_api.rules.seats import SEATS
from whist_api.rules.settings import TrumpRule


@pytest.mark.parametrize(
    ("tricks", "deals"), [(5, range(10)), pytest.param(7, range(10, 30), marks=pytest.mark.slow)]
)
def test_every_card_gets_the_tricks_that_dds_gives_it(tricks, deals):
    rng = random.Random(1)
    endings = (
        k for k in turns(deals, any_card, TrumpRule.ROTATION_NO_TRUMP) if len(k.held) <= tricks
    )
    for knowledge in islice(endings, 0, None, 3):
        # The memory is kept from one layout to the next, as in a search.
        shapes = 4, STACK_SHAPE, MEMORY_SHAPE, 1
        solver = Solver(*(plain(np.zeros(shape, int)) for shape in shapes))
        now = history.positions(knowledge.hand)[-1]
        for hands in pimc.samples(knowledge, rng, 3):
            solver.dealt[:] = [bits_of(hands[seat]) for seat in SEATS]
            for card, expected in pimc.solve(knowledge, hands).items():
                assert solve(solver, now, BIT[card], rng.randint(0, tricks)) == expected
