"""The baseline that Hard is measured against must itself be sound."""

import random
from itertools import islice

from tests.bench import strength_pimc as pimc
from tests.bots.positions import position, turns
from whist_api.kit.players import any_card
from whist_api.rules.cards import PACK


def test_samples_fit_the_voids_and_the_turn_up():
    for knowledge in islice(turns(range(4), any_card), 0, None, 9):
        hand = knowledge.hand
        for hands in pimc.samples(knowledge, random.Random(1), 3):
            assert {card for held in hands.values() for card in held} == set(hand.unplayed(PACK))
            assert hand.turn_up in hand.played + hands[hand.dealer]
            for seat, held in hands.items():
                assert len(held) == hand.card_count(seat)
                assert not any(card.suit in hand.voids[seat] for card in held)


def test_the_solver_scores_each_legal_card():
    # Every seat holds one whole suit but for the spade deuce and heart deuce, which are swapped.
    spades, hearts, diamonds, clubs = (list(PACK[at : at + 13]) for at in range(0, 52, 13))
    spades[-1], hearts[-1] = hearts[-1], spades[-1]
    knowledge = position(" ".join(card.code for card in spades), trump=None)
    hands = dict(zip(pimc.SEATS, (spades, hearts, diamonds, clubs), strict=True))
    tricks = {card.code: won for card, won in pimc.solve(knowledge, hands).items()}
    assert len(tricks) == 13
    assert (tricks["AS"], tricks["3S"], tricks["2H"]) == (12, 12, 1)
