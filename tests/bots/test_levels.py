"""What is true of every level: it is legal, fair, repeatable, and in its place in the order."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bots.positions import position, turns
from whist_api import bots
from whist_api.kit.arena import Contest
from whist_api.kit.players import any_card
from whist_api.rules import flow, moves
from whist_api.rules.cards import in_order
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.settings import Difficulty, TrumpRule
from whist_api.rules.setup import Setup

COUNTING = [Difficulty.NORMAL, Difficulty.HARD]


@pytest.mark.parametrize("no_trump", [False, True], ids=["trumps", "no trump"])
@pytest.mark.parametrize(
    ("better", "worse", "deals"),
    [
        ("easy", "random", 15),
        ("normal", "easy", 50),
        pytest.param("hard", "normal", 25, marks=pytest.mark.slow),
    ],
)
def test_the_levels_stay_in_order(better, worse, deals, no_trump):
    contest = Contest(better, worse, deals, seed=7, no_trump=no_trump)
    report = contest.report(map(contest.play, range(deals)))
    assert report["edge"] > report["margin"]


@pytest.mark.parametrize("level", Difficulty)
@pytest.mark.parametrize("rule", [TrumpRule.TURN_UP, TrumpRule.ROTATION_NO_TRUMP])
def test_cards_are_legal_however_wildly_the_others_have_played(level, rule):
    for knowledge in turns(range(1, 6), any_card, rule):
        assert bots.choose(level, knowledge) in knowledge.legal_cards


@settings(max_examples=40)
@given(seed=st.integers(0, 2**32), plays=st.integers(0, 44), trump=st.sampled_from(TrumpRule))
def test_no_choice_depends_on_a_card_that_the_seat_cannot_know(seed, plays, trump):
    clients = dict.fromkeys(SEATS, GivenSeat(Controller.CLIENT))
    match = flow.new_match("id", 0, {"trump": trump}, clients, Setup(seed=seed))
    for _ in range(plays):
        seat = match.table.to_play
        match = moves.play(match, seat, any_card(match.knowledge(seat)))
    seat = match.table.to_play
    other = with_hidden_cards_shuffled(match, seat, random.Random(seed))

    for level in Difficulty:
        assert bots.choose(level, match.knowledge(seat)) is bots.choose(
            level, other.knowledge(seat)
        )
    assert bots.hint(match.knowledge(seat)) == bots.hint(other.knowledge(seat))
    assert bots.analyse(match.knowledge(seat)) == bots.analyse(other.knowledge(seat))


def with_hidden_cards_shuffled(match, seat, rng):
    """Another match, with another seed too, that looks the same from `seat`."""
    deal = match.deal
    hidden = [c for s in SEATS if s is not seat for c in match.held(s) if c is not deal.turn_up]
    moved = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    hands = {s: in_order(moved.get(c, c) for c in cards) for s, cards in deal.hands.items()}
    return replace(match, deal=replace(deal, hands=hands), stock=replace(match.stock, seed=-1))


@pytest.mark.parametrize("level", COUNTING)
def test_partners_trumps_are_not_drawn_once_both_opponents_have_shown_out(level):
    plays = "AC 2C 3C 4C  KC 2H 5C 2D"
    knowledge = position("QC JC TC AS KS QS AH KH AD KD 3D", plays)
    assert bots.choose(level, knowledge).suit is not knowledge.hand.trump

    met = 0
    for knowledge in turns(range(120)):
        if not knowledge.trick.cards and could_draw_only_partners_trumps(knowledge):
            assert bots.choose(level, knowledge).suit is not knowledge.hand.trump
            met += 1
    assert met >= 5


def could_draw_only_partners_trumps(knowledge):
    hand, trump = knowledge.hand, knowledge.hand.trump
    held = sum(card.suit is trump for card in knowledge.held)
    seen = held + sum(card.suit is trump for card in hand.played)
    shown_out = all(trump in hand.voids[seat] for seat in knowledge.seat.opponents)
    return shown_out and seen < 13 and 0 < held < len(knowledge.held)


@pytest.mark.parametrize("level", COUNTING)
def test_the_last_trump_is_not_drawn_when_it_is_partners_turn_up(level):
    plays = "2C AC 3C 4C  KC 6C 7C 8C  QC 2H 9C TC"
    knowledge = position("JC AS KS QS AH KH AD KD 4D 3D", plays, turn_up="5C", dealer=Seat.NORTH)
    assert knowledge.seat is Seat.SOUTH
    assert bots.choose(level, knowledge).suit is not knowledge.hand.trump


def test_easy_spends_its_high_cards_early():
    held = "AS 8S 3S KH QH 9H 7H 2H 8D 5D 9C 6C 3C"
    assert bots.choose(Difficulty.EASY, position(held)).code == "AS"
    assert bots.choose(Difficulty.EASY, position(held, "4H")).code == "KH"


def test_easy_never_wastes_a_card_on_a_trick_that_it_cannot_win():
    def easy(knowledge):
        return bots.choose(Difficulty.EASY, knowledge)

    for knowledge in turns(range(20), easy):
        trick, card = knowledge.trick, easy(knowledge)
        if trick.with_card(card).winner is not knowledge.seat:
            assert card.rank == min(each.rank for each in knowledge.held if each.suit is card.suit)
