import re

import pytest

from whist_api.rules.cards import CARD_PATTERN, CARDS, PACK, Suit, parse_card
from whist_api.rules.seats import Seat
from whist_api.rules.trick import Trick


def test_the_pack_has_52_different_cards():
    assert len({(card.suit, card.rank) for card in PACK}) == len(PACK) == 52


@pytest.mark.parametrize("text", ["TH", "th", "10h", "10H", "HT", "h10", "T♥", "♥10", "10♥\ufe0f"])
def test_a_card_is_read_as_people_write_it(text):
    assert parse_card(text) is CARDS["TH"]
    assert re.search(CARD_PATTERN, text)


@pytest.mark.parametrize(
    "text", ["", "T", "1H", "11H", "TH\n", " TH", "THH", "HH", "A\u017f", "ZZ"]
)
def test_anything_else_is_not_a_card(text):
    with pytest.raises(ValueError, match="is not a card"):
        parse_card(text)


@pytest.mark.parametrize(
    ("cards", "trump", "winner"),
    [
        ("5H KH 2H AH", Suit.SPADES, Seat.EAST),
        ("5H AD AC 2H", Suit.SPADES, Seat.SOUTH),
        ("AH 2S KH QH", Suit.SPADES, Seat.WEST),
        ("AH 2S 3S KH", Suit.SPADES, Seat.NORTH),
        ("2S AH AD AC", Suit.SPADES, Seat.SOUTH),
        ("2H AS AD 3H", None, Seat.EAST),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_led_suit(cards, trump, winner):
    assert Trick(Seat.SOUTH, trump, tuple(map(parse_card, cards.split()))).winner is winner
