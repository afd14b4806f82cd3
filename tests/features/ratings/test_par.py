"""Par: what it depends on, what it is worth, and when it may be seen."""

from dataclasses import replace
from statistics import correlation, mean

import pytest

from tests.support.client import FOUR_CLIENTS, ok, refusal
from tests.support.deals import BOOK_DEAL
from tests.support.tournaments import Club
from whist_api import bots
from whist_api.features.ratings.service.par import par_of
from whist_api.rules import flow, moves
from whist_api.rules.cards import PACK, Suit
from whist_api.rules.dealing import Deal, shuffle_and_deal
from whist_api.rules.seats import SEATS, Seat, Team
from whist_api.rules.settings import Advance, Difficulty, TrumpRule
from whist_api.rules.setup import Setup

ONE_HAND = {"hands": 1, "advance": "auto"}
SOUTH, OURS, THEIRS = Seat.SOUTH, Team.NORTH_SOUTH, Team.EAST_WEST


def played_by_normal(seed):
    match = flow.new_match("id", 0, {"hands": 1, "advance": Advance.AUTO}, {}, Setup(seed=seed))
    while seat := match.table.to_play:
        match = moves.play_for(match, seat, bots.choose(Difficulty.NORMAL, match.knowledge(seat)))
    return match.scored[0]


def test_par_is_close_to_what_normal_takes():
    hands = [played_by_normal(seed) for seed in range(40)]
    taken = [scored.result.tricks[OURS] for scored in hands]
    pars = [par_of(scored.deal, scored.hand.dealer)[OURS] for scored in hands]
    assert correlation(taken, pars) > 0.9
    assert mean(taken) == pytest.approx(mean(pars), abs=0.25)


@pytest.mark.parametrize(("trump", "ours"), [(Suit.SPADES, 13), (Suit.HEARTS, 0), (None, 0)])
def test_a_suit_each_gives_every_trick_to_the_trumps_or_else_to_the_leader(trump, ours):
    suits = dict(zip(SEATS, (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS), strict=True))
    hands = {seat: tuple(card for card in PACK if card.suit is suits[seat]) for seat in SEATS}
    assert par_of(Deal(hands, trump, None), SOUTH) == {OURS: ours, THEIRS: 13 - ours}


@pytest.mark.parametrize("seed", range(5))
def test_par_goes_with_the_cards_whatever_their_seats_and_order(seed):
    deal = shuffle_and_deal(SOUTH, TrumpRule.TURN_UP, 1, seed)
    moved = {seat.left: cards[::-1] for seat, cards in deal.hands.items()}
    par = par_of(deal, SOUTH)
    assert par[OURS] + par[THEIRS] == 13
    assert par_of(replace(deal, hands=moved, turn_up=None), SOUTH.left)[THEIRS] == par[OURS]


def test_a_deal_has_one_par_however_and_by_whom_it_was_played(api):
    pars = []
    for seats in ({}, FOUR_CLIENTS):
        game = api.create(settings=ONE_HAND, seats=seats, setup={"deals": [BOOK_DEAL]})
        game.finish()
        pars += [ok(game.get("/hands/1/par", token)) for token in (game.host, game.spectator)]
    assert pars == 4 * pars[:1]
    assert pars[0]["north_south"] + pars[0]["east_west"] == 13


def test_par_is_shown_exactly_when_the_cards_are(api):
    game = api.create(settings={"hands": 4})

    def statuses():
        return [game.get(f"/hands/{n}{part}").status_code for n in (1, 2) for part in ("", "/par")]

    game.play_until(lambda table: (table["trick_number"], table["to_play"]) == (13, None))
    assert statuses() == [404, 404, 404, 404]
    game.play_until(lambda table: table["hand_number"] == 2)
    assert statuses() == [200, 200, 404, 404]
    ok(game.post("/abandon"))
    assert statuses() == [200, 200, 404, 404]


def test_a_duplicates_par_is_kept_from_all_who_have_yet_to_play_the_board(api):
    club = Club(api, format="duplicate", boards=2)
    ada, bea = club.entrant("Ada"), club.entrant("Bea")
    adas, beas = (f"/v1/matches/{one.next()['match_id']}/hands" for one in (ada, bea))
    ada.play_board()
    ok(api.send_as("GET", f"{adas}/1/par", ada.token))
    assert refusal(api.send_as("GET", f"{adas}/2/par", ada.token)) == (404, "not_found")
    assert refusal(api.send_as("GET", f"{beas}/1/par", bea.token)) == (404, "not_found")
    for token in (bea.token, club.host):
        assert refusal(api.send_as("GET", f"{adas}/1/par", token)) == (401, "invalid_token")
