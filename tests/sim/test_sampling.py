"""`whist_api.sim` agrees with the server, and its samples fit the view and are even."""

import json
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations, islice
from math import sqrt
from pathlib import Path

import pytest

from tests.bots.positions import normal
from tests.support.client import ok
from whist_api import sim
from whist_api.rules import flow, moves
from whist_api.rules.cards import CARDS, PACK, codes
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.reasons import Refused
from whist_api.rules.seats import SEATS
from whist_api.rules.setup import GivenDeal, Setup
from whist_api.rules.view import seat_view, tally

CLIENTS = dict.fromkeys(SEATS, GivenSeat(Controller.CLIENT))


def one_hand(setup):
    return flow.new_match("id", 0, {"hands": 1}, CLIENTS, setup)


def random_play(seed):
    """A match before each card of a hand. Every third seed has no trumps, and so no turn-up."""
    rng, match = random.Random(seed), one_hand(Setup(seed=seed))
    if seed % 3 == 0:
        match = one_hand(Setup(seed=seed, deals=[GivenDeal(match.deal.hands, trump="no_trump")]))
    while seat := match.table.to_play:
        yield match
        match = moves.play(match, seat, rng.choice(match.knowledge(seat).legal_cards))


def after_cards(count, seed):
    return next(islice(random_play(seed), count, None))


def view_of(match, seat=None):
    seat = seat or match.table.to_play
    return json.loads(json.dumps(seat_view(match.table, seat, match.held(seat))))


def layout(state):
    """Each seat's cards, found by playing them."""
    hands = {seat: set() for seat in SEATS}
    while not state.done:
        card = state.legal_cards[0]
        hands[state.to_play].add(card)
        state = state.play(card)
    return hands


def with_layout(match, state):
    """The match as the server would have it, had it dealt the state's cards.

    The cards already played are played again, so the server refuses a layout that contradicts them.
    """
    hand, hands = match.table.hand, layout(state)
    plays = [play for trick in hand.tricks for play in trick.plays]
    for seat, card in plays:
        hands[seat].add(card.code)
    dealt = {seat: [CARDS[code] for code in held] for seat, held in hands.items()}
    given = GivenDeal(dealt, hand.turn_up, hand.trump or "no_trump")
    match = one_hand(Setup(hand.dealer, deals=[given]))
    for seat, card in plays:
        match = moves.play(match, seat, card)
    return match


@pytest.mark.parametrize("seed", range(52))
def test_a_sample_fits_the_view_and_plays_on_as_the_server_does(seed):
    rng, real = random.Random(seed), after_cards(seed, seed)
    viewer = rng.choice(SEATS)
    state = sim.sample(view_of(real, viewer), rng)
    match = with_layout(real, state)
    assert match.held(viewer) == real.held(viewer)

    while seat := match.table.to_play:
        knowledge = match.knowledge(seat)
        assert (state.done, state.to_play) == (False, seat)
        assert state.legal_cards == codes(knowledge.legal_cards)
        assert state.book_card() == normal(knowledge).code
        card = rng.choice(knowledge.legal_cards)
        state, match = state.play(card.code), moves.play(match, seat, card)
        assert state.tricks == tally(match.table.hand.tricks_won)
    assert (state.done, state.to_play, state.legal_cards) == (True, None, [])


def fitting_layouts(match, viewer):
    """Every layout that fits, by trying them all."""
    hand = match.table.hand
    others = [seat for seat in SEATS if seat is not viewer]
    hidden = {card for seat in others for card in match.held(seat)}
    for first in combinations(hidden, hand.card_count(others[0])):
        for second in combinations(hidden - {*first}, hand.card_count(others[1])):
            hands = dict(zip(others, (first, second, hidden - {*first, *second}), strict=True))
            voids_kept = all(c.suit not in hand.voids[seat] for seat in hands for c in hands[seat])
            if voids_kept and (hand.turn_up not in hidden or hand.turn_up in hands[hand.dealer]):
                yield key({viewer: codes(match.held(viewer))} | {s: codes(hands[s]) for s in hands})


def key(hands):
    return tuple(frozenset(hands[seat]) for seat in SEATS)


@pytest.mark.parametrize("seed", range(8))
def test_every_layout_that_fits_is_equally_likely(seed):
    for count in range(40, 52):  # the first position with few enough layouts to draw each often
        match = after_cards(count, seed)
        fitting = set(fitting_layouts(match, match.table.to_play))
        if len(fitting) <= 100:
            break
    rng, view, each = random.Random(seed), view_of(match), 25
    drawn = Counter(sim.sample(view, rng) for _ in range(each * len(fitting)))
    assert {key(layout(state)) for state in drawn} == fitting
    chi_squared = sum((times - each) ** 2 / each for times in drawn.values())
    assert chi_squared < len(fitting) + 4 * sqrt(2 * len(fitting))


@pytest.mark.parametrize("seed", range(3))
def test_an_illegal_play_has_the_servers_reason(seed):
    real = after_cards(5 + seed, seed)
    state = sim.sample(view_of(real), random.Random(seed))
    match, met = with_layout(real, state), set()
    while True:
        seat = match.table.to_play or SEATS[0]
        for card in PACK:
            if card.code in state.legal_cards:
                continue
            with pytest.raises(Refused) as refused:
                moves.play(match, seat, card)
            with pytest.raises(sim.IllegalPlay) as illegal:
                state.play(card.code)
            theirs, ours = refused.value.reason, illegal.value
            assert (ours.code, ours.params) == (theirs.code, theirs.params)
            assert str(ours) == ours.message == theirs.message
            met.add(ours.code)
        if state.done:
            break
        card = state.book_card()
        state, match = state.play(card), moves.play(match, seat, CARDS[card])
    assert met == {"card_not_held", "must_follow_suit", "match_over"}
    with pytest.raises(sim.IllegalPlay, match="The match is over"):
        state.book_card()


def test_cards_are_spelled_and_misspelled_as_at_a_server(api):
    game = api.create(setup={"seed": 1})
    state = sim.sample(game.view(), random.Random(1))
    card = state.legal_cards[0]
    assert state.play(card[::-1].lower()) == state.play(card)
    for wrong in ("ZZ", "", 7, ["AS"]):
        with pytest.raises(sim.IllegalPlay) as illegal:
            state.play(wrong)
        [error] = game.play("south", wrong).json()["errors"]
        assert (illegal.value.code, illegal.value.params) == (error["code"], error["params"])


def test_a_view_at_a_stop_gives_the_state_that_follows_it(api):
    game, rng = api.create(settings={"advance": "manual"}, setup={"seed": 1}), random.Random(1)
    view = game.play_until(lambda table: table["phase"] == "trick_complete")
    state = sim.sample(view, rng)
    assert (state.to_play, state.tricks) == (view["trick"]["winning"]["seat"], view["tricks"])
    view = game.play_until(lambda table: table["last_result"])
    state = sim.sample(view, rng)
    assert (state.done, state.tricks) == (True, view["last_result"]["tricks"])


def test_a_view_that_shows_no_layout_is_refused(api):
    game, rng = api.create(setup={"seed": 1}), random.Random(1)
    view = game.view()
    for wrong in (None, {}, game.table()):
        with pytest.raises(ValueError, match="not a seat view"):
            sim.sample(wrong, rng)
    with pytest.raises(ValueError, match="No layout"):
        sim.sample(view | {"hand": view["hand"][1:]}, rng)
    ok(game.post("/pause"))
    with pytest.raises(ValueError, match="waiting or paused"):
        sim.sample(game.view(), rng)


def test_a_state_is_a_value():
    view = view_of(after_cards(9, seed=1))
    state = sim.sample(view, random.Random(1))
    state.play(state.book_card())
    state.legal_cards.clear()
    state.tricks.clear()
    assert state == sim.sample(view, random.Random(1)) != sim.sample(view, random.Random(2))
    assert layout(pickle.loads(pickle.dumps(state))) == layout(state)
    assert f"{view['seat']} {' '.join(held['card'] for held in view['hand'])}" in repr(state)
    with pytest.raises((AttributeError, TypeError)):  # Python 3.11 raises the second
        state.to_play = "south"


def test_a_refusal_can_cross_between_processes():
    with pytest.raises(sim.IllegalPlay) as illegal:
        sim.sample(view_of(after_cards(0, seed=1)), random.Random(1)).play("ZZ")
    assert vars(pickle.loads(pickle.dumps(illegal.value))) == vars(illegal.value)


def test_it_is_typed_and_imports_only_the_standard_library():
    assert Path(sim.__file__).parent.with_name("py.typed").exists()
    program = (
        "import sys; before = set(sys.modules); import whist_api.sim; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"whist_api"}
