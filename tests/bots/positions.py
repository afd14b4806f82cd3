"""Positions for the computers' tests: written out, or met in seeded play."""

import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np

from whist_api import bots
from whist_api.kit.players import any_card
from whist_api.rules.cards import CARDS, PACK, Suit, in_order
from whist_api.rules.dealing import shuffle_and_deal
from whist_api.rules.hand import Hand
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.settings import SOLO, Difficulty, TrumpRule

CASES = json.loads((Path(__file__).parents[1] / "data" / "blunders.json").read_text())


def cards(text):
    return [CARDS[code] for code in text.split()]


def position(held, plays="", trump=Suit.CLUBS, turn_up=None, dealer=Seat.EAST, **changes):
    """What the seat on turn knows, if it holds `held` and `plays` have been made."""
    played = cards(plays)
    hand = Hand.replay(dealer, trump, CARDS.get(turn_up), played, len(played) // 4)
    seat, held = hand.trick.to_play, hand.unplayed(cards(held))
    assert len(set(held)) == hand.card_count(seat)
    return replace(Knowledge(seat, in_order(held), hand, SOLO, Tally(), 1), **changes)


def on_file(case):
    """The position of one of the cases in tests/data."""
    turn_up, dealer, played = (
        CARDS.get(case.get("turn_up")),
        Seat(case["dealer"]),
        cards(case["plays"]),
    )
    trump = turn_up and turn_up.suit
    seat = Hand.replay(dealer, trump, turn_up, played, len(played) // 4).trick.to_play
    return position(case["hands"][seat], case["plays"], trump, case.get("turn_up"), dealer)


def with_suit(spades, plays="", seed=0, **details):
    """A position in which spades, held as given, are the longest suit and clubs are trumps."""
    rng, held = random.Random(seed), [f"{rank}S" for rank in spades]
    free = [card for card in PACK if card not in cards(plays)]
    others = [Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS]
    wanted = 13 - len(cards(plays)) // 4 - len(held)
    for place, suit in enumerate(others):
        codes = [card.code for card in free if card.suit is suit]
        held += rng.sample(codes, len(range(place, wanted, len(others))))
    return position(" ".join(held), plays, **details)


def plain(numbers):
    """An array of Python's own numbers, on which the search runs uncompiled."""
    return np.array(np.asarray(numbers).tolist(), object)


def normal(knowledge):
    return bots.choose(Difficulty.NORMAL, knowledge)


def wayward(knowledge):
    """Mostly by the book, as a person plays."""
    strays = random.Random(f"{knowledge.hand.played} {knowledge.held}").random() < 0.25
    return any_card(knowledge) if strays else normal(knowledge)


def turns(deals, choose=normal, rule=TrumpRule.TURN_UP, seed=2024):
    """Every turn of some seeded deals, all played by `choose`."""
    for number in deals:
        dealer = SEATS[number % 4]
        deal = shuffle_and_deal(dealer, rule, number, seed)
        hand = Hand.begin(dealer, deal.trump, deal.turn_up)
        while hand.trick:
            seat = hand.trick.to_play
            knowledge = Knowledge(seat, hand.unplayed(deal.hands[seat]), hand, SOLO, Tally(), 1)
            yield knowledge
            hand = hand.with_trick(hand.trick.with_card(choose(knowledge)))
            hand = hand.gather() if hand.trick.complete else hand
