import itertools
import random
from collections import Counter

import pytest

from whist_api.rules import dealing
from whist_api.rules.cards import PACK
from whist_api.rules.dealing import shuffle_and_deal, shuffled
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.settings import TrumpRule


def chi_square(counts, cells):
    expected = counts.total() / cells
    unseen = (cells - len(counts)) * expected
    return unseen + sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize("seeded", [True, False], ids=["from a seed", "from the system"])
def test_the_shuffle_is_uniform(seeded, monkeypatch):
    source = random.Random(7)
    monkeypatch.setattr(dealing.secrets, "SystemRandom", lambda: source)
    packs = [shuffled(PACK, seed if seeded else None, "test") for seed in range(2600)]

    places = Counter((card, place) for pack in packs for place, card in enumerate(pack))
    neighbours = Counter(pair for pack in packs for pair in itertools.pairwise(pack))
    # Both have about 2,600 degrees of freedom, so a deviation of 72. These are four of them.
    assert 2360 < chi_square(places, 52 * 52) < 2940
    assert 2310 < chi_square(neighbours, 52 * 51) < 2890


def test_each_seat_is_as_likely_to_deal_first():
    dealers = Counter(shuffled(SEATS, seed, "first dealer")[0] for seed in range(2000))
    assert chi_square(dealers, 4) < 16.3  # p = 0.001


def test_cards_go_singly_from_the_dealers_left_and_the_last_is_turned_up():
    pack = shuffled(PACK, 5, "hand 1")
    deal = shuffle_and_deal(Seat.WEST, TrumpRule.TURN_UP, 1, seed=5)
    for first, seat in enumerate([Seat.NORTH, Seat.EAST, Seat.SOUTH, Seat.WEST]):
        assert set(deal.hands[seat]) == set(pack[first::4])
    assert deal.turn_up is pack[51]
    assert deal.trump is pack[51].suit


def test_a_seed_gives_the_same_deal_in_every_release():
    deal = shuffle_and_deal(Seat.SOUTH, TrumpRule.TURN_UP, 1, seed=42)
    assert " ".join(map(str, deal.hands[Seat.SOUTH])) == "9S 7S 4S 3S KH TH 9H 3H JD TD 6C 5C 3C"
