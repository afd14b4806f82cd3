"""Normal follows the books' rules, in the positions on file and in others like them."""

import json
import random
from itertools import permutations
from pathlib import Path

import pytest

from tests.bots.positions import normal, position, turns, with_suit
from whist_api import bots
from whist_api.rules.cards import CARDS, Suit
from whist_api.rules.seats import Seat
from whist_api.rules.trick import beats

CONVENTIONS = json.loads((Path(__file__).parents[1] / "data" / "conventions.json").read_text())


def advice(knowledge):
    card, reason = bots.hint(knowledge)
    assert card is normal(knowledge)
    return card.code, reason.code


@pytest.mark.parametrize("case", CONVENTIONS, ids=lambda case: case["rule"])
def test_conventions_hold_in_every_suit_and_seat(case):
    for steps, order in enumerate(permutations("SHDC")):
        swap = str.maketrans("SHDC", "".join(order))
        turn_up = case["turn_up"].translate(swap)
        knowledge = position(
            case["hands"][case["seat"]].translate(swap),
            case["plays"].translate(swap),
            CARDS[turn_up].suit,
            turn_up,
            Seat(case["dealer"]).after(steps),
        )
        assert normal(knowledge).code in [code.translate(swap) for code in case["accept"]]


@pytest.mark.parametrize(
    ("spades", "plays", "rank", "code"),
    [
        ("AK73", "", "K", "lead_king"),
        ("AKQ52", "", "K", "lead_king"),
        ("KQ84", "", "K", "lead_king"),
        ("AQJ4", "", "A", "lead_ace"),
        ("A9752", "", "A", "lead_ace"),
        ("QJT3", "", "Q", "lead_from_sequence"),
        ("KJT52", "", "T", "lead_from_sequence"),
        ("JT94", "", "J", "lead_from_sequence"),
        ("A975", "", "5", "lead_fourth_best"),
        ("Q97642", "", "6", "lead_fourth_best"),
        ("K83", "4S", "3", "second_hand_low"),
        ("AQ5", "4S", "5", "second_hand_low"),
        ("AK3", "4S", "K", "split_honours"),
        ("KQ3", "4S", "Q", "split_honours"),
        ("QJ3", "4S", "J", "split_honours"),
        ("AQJ3", "4S", "J", "split_honours"),
        ("KQJ3", "4S", "J", "split_honours"),
        ("A83", "KS", "A", "cover_honour"),
        ("K3", "QS", "K", "cover_honour"),
        ("K83", "4S 2S", "K", "third_hand_high"),
        ("KQJ3", "4S 2S", "J", "third_hand_high"),
        ("AK3", "4S 9S", "K", "third_hand_high"),
        ("AQ3", "4S 2S", "Q", "finesse"),
        ("AQJ", "4S 2S", "J", "finesse"),
        ("AQ3", "4S KS", "A", "win_cheaply"),
        ("AQ3", "JS 2S", "3", "partner_is_winning"),
        ("A73", "KS 2S", "3", "partner_is_winning"),
        ("K73", "QS 2S", "3", "partner_is_winning"),
        ("AQ3", "4S 2S 9S", "Q", "win_cheaply"),
        ("AK3", "4S JS 9S", "3", "partner_is_winning"),
        ("Q73", "4S 2S KS", "3", "cannot_win"),
        ("7", "4S", "7", "only_card"),
    ],
)
def test_the_card_from_a_holding_whatever_else_is_held(spades, plays, rank, code):
    for seed in range(20):
        assert advice(with_suit(spades, plays, seed)) == (f"{rank}S", code)


@pytest.mark.parametrize(
    ("held", "plays", "card", "code"),
    [
        ("AS KS 7S 4S 3S 2S 9H 3H QC 9C 7C 5C 2C", "", "5C", "lead_trumps_from_five"),
        ("9S 7S 4S 9H 3H 8D 5D 2D KC QC JC 5C 2C", "", "KC", "lead_trumps_from_five"),
        ("9S 7S 4S 9H 5H 3H KD 5D 2D QC 9C 5C 2C", "", "2D", "lead_short_suit"),
        # North has won the first trick, which south led to.
        ("8S 3S 9H 7H 5H 2H 8D 5D 2D 9C 6C 3C", "4S 2S AS 5S", "8S", "return_higher_of_two"),
        ("9S 8S 3S 9H 7H 5H 8D 5D 2D 9C 6C 3C", "4S 2S AS 5S", "3S", "return_lowest"),
        ("8S 3S KH QH 7H 5H 2H 5D 2D 9C 6C 3C", "4S 2S AS 5S", "KH", "lead_king"),
        ("AS 3S 9H 7H 5H 2H 8D 5D 2D 9C 6C 3C", "4S 2S KS 5S", "AS", "cash_master"),
        ("8S 3S 9H 7H 5H 2H 8D 5D 2D 6D 9C 3C", "4C 2C AC 5C", "9C", "return_trumps"),
        # South has led twice, and north has played high then low, or low then high.
        ("7S 4S 9H 7H 5H 8D 5D 2D QC 6C 3C", "KS 2S 8S 5S AS 6S 3S 9S", "QC", "answer_trump_call"),
        ("7S 4S 9H 7H 5H 8D 5D QC 8C 6C 3C", "KS 2S 8S 5S AS 6S 3S 9S", "3C", "answer_trump_call"),
        ("7S 4S 9H 7H 5H 8D 5D 2D QC 6C 3C", "KS 2S 3S 5S AS 6S 8S 9S", "4S", "continue_suit"),
        ("7S 4S 9H 7H 5H 8D 5D 2D QC 6C 3C", "KS 8S 3S 5S AS 2S 6S 9S", "4S", "continue_suit"),
        ("7S 4S 9H 7H 5H 8D 5D 2D QC 6C 3C", "KS 2S 3S 5S AS 6S 2H 9S", "4S", "give_ruff"),
        ("7S 4S 9H 7H 5H 3H 2H 8D QC 6C 3C", "KS 2S 3S 5S AS 6S 8S 9S", "8D", "lead_singleton"),
        # Void in the suit led.
        ("KH 9H 7H 5H 2H JD 8D 6D 5D 2D QC 6C 3C", "4S", "3C", "ruff"),
        ("KH 9H 7H 5H 2H JD 8D 5D 2D QC 8C 6C 3C", "4S", "2D", "keep_trumps"),
        ("KH 9H 7H 5H 2H JD 8D 5D 2D QC 8C 6C 3C", "AS", "3C", "ruff"),
        ("KH 9H 7H 5H 3H 2H JD 8D 5D 2D QC 6C 3C", "AS 2S", "2D", "partner_is_winning"),
        ("KH 9H 7H 5H 3H 2H JD 8D 5D 2D QC 6C 3C", "AS 5C", "6C", "overruff"),
        ("KH 9H 7H 5H 3H 2H JD 8D 5D 2D QC 6C 3C", "AS KC", "2D", "discard"),
        ("AS KH 2H JD 9D 8D 7D 6D 5D 4D 3D TD QD", "4C", "3D", "discard"),
    ],
)
def test_partnership_play(held, plays, card, code):
    assert advice(position(held, plays)) == (card, code)


def test_without_trumps_the_ace_of_a_long_suit_is_kept():
    assert advice(with_suit("A9752", trump=None)) == ("5S", "lead_fourth_best")


def test_an_opening_lead_is_a_trump_from_five_or_else_from_the_longest_plain_suit():
    for seed in range(300):
        knowledge = position(" ".join(random.Random(seed).sample(sorted(CARDS), 13)))
        length = {suit: sum(card.suit is suit for card in knowledge.held) for suit in Suit}
        led = normal(knowledge).suit
        if length.pop(Suit.CLUBS) >= 5:
            assert led is Suit.CLUBS
        else:
            assert length[led] == max(length.values())


def test_last_hand_wins_as_cheaply_as_it_can_and_leaves_partners_trick_alone():
    for knowledge in turns(range(60)):
        trick, legal = knowledge.trick, knowledge.legal_cards
        if len(trick.cards) == 3:
            winners = [card for card in legal if beats(card, trick.winning_card, trick.trump)]
            if winners and trick.winner is not knowledge.seat.partner:
                assert normal(knowledge) is min(winners, key=lambda card: card.rank)
            elif len(winners) < len(legal):
                assert normal(knowledge) not in winners
