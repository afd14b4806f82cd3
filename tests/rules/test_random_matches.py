"""Random matches in every variant, with every kind of action tried, allowed or not."""

import copy
import pickle
import random
from dataclasses import replace

import pytest

from tests.support.sentences import check_sentences
from whist_api.features.matches import formats
from whist_api.features.matches.models import Credentials, StoredMatch
from whist_api.features.matches.service.computers import choose_card, play_computer_turns
from whist_api.rules import clock, flow, hosting, moves, refusals, seating, view
from whist_api.rules.cards import PACK, in_order
from whist_api.rules.events import PlayerLeft, PlayUndone, SeatChanged, SeatReturned
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.reasons import Refused
from whist_api.rules.seats import SEATS
from whist_api.rules.settings import Advance, HonoursRule, TrumpRule
from whist_api.rules.setup import Setup
from whist_api.rules.table import Phase

SCORINGS = [
    *({"target": target} for target in (5, 7, 10)),
    *({"target": target, "honours": HonoursRule.CAPPED} for target in (5, 7, 10)),
    {"honours": HonoursRule.TRADITIONAL},
    {"honours": HonoursRule.TRADITIONAL, "rubber": True},
    {"rubber": True},
    *({"hands": hands} for hands in (1, 4, 8)),
]
VARIANTS = [{"trump": trump, **scoring} for trump in TrumpRule for scoring in SCORINGS]
# Every fourth is quick, which takes in each trump rule and most ways of scoring.
SOME_QUICK = [
    pytest.param(variant, marks=[pytest.mark.slow] if (number + number // 12) % 4 else [])
    for number, variant in enumerate(VARIANTS)
]


def start(variant, rng, **settings):
    clients = rng.sample(SEATS, rng.randint(1, 4))
    seats = {
        seat: GivenSeat(Controller.CLIENT if seat in clients else Controller.COMPUTER)
        for seat in SEATS
    }
    settings |= {**variant, "undo": True, "advance": rng.choice([*Advance])}
    return play_computer_turns(
        flow.new_match("id", 0, settings, seats, Setup(seed=rng.getrandbits(32)))
    )


def seen_by(match, seat):
    return view.seat_view(match.table, seat, match.held(seat), is_host=True)


def but_version(seen):
    return {**seen, "version": None}


def attempt(action, expected):
    """Do `action`, which must be refused exactly when the view gave a reason, and for that one."""
    try:
        after = action()
    except Refused as refusal:
        said = view.reason(refusal.reason)
        check_sentences(said)
    else:
        assert expected is None
        return after
    assert said == expected
    return None


def try_a_card(match, seat, seen, rng):
    card = rng.choice(match.held(seat) if match.held(seat) and rng.random() < 0.9 else PACK)
    shown = {held["card"]: held["reason"] for held in seen["hand"]}
    expected = shown.get(card.code, seen["actions"]["play"]["reason"])
    if card.code not in shown and expected is None:
        with pytest.raises(Refused, match="You do not hold"):
            moves.play(match, seat, card)
        return None
    after = attempt(lambda: play_computer_turns(moves.play(match, seat, card)), expected)
    assert (after is not None) == (card.code in seen["legal_cards"])
    if after is None:
        return None

    led = match.table.trick.led_suit
    assert card.suit is led or all(held.suit is not led for held in match.held(seat))
    same_trick = after.table.hand.gathered == match.table.hand.gathered
    if same_trick and rng.random() < 0.2:
        undone = moves.undo(after, seat)
        assert but_version(seen_by(undone, seat)) == but_version(seen)
        assert play_computer_turns(moves.play(undone, seat, card)).table.hand == after.table.hand
    return after


def try_something(match, rng):
    table = match.table
    anyone = table.seats_of(Controller.CLIENT)
    seat = rng.choice(table.waiting_for if table.waiting_for and rng.random() < 0.9 else anyone)
    seen = seen_by(match, seat)
    usual = "resume" if table.pause else "play" if table.to_play else "advance"
    name = (
        usual if rng.random() < 0.85 else rng.choice(["play", "undo", "advance", "pause", "resume"])
    )
    if name == "play":
        return try_a_card(match, seat, seen, rng) or match

    action = {
        "undo": lambda: moves.undo(match, seat),
        "advance": lambda: moves.advance(match, seat),
        "pause": lambda: hosting.pause(match),
        "resume": lambda: hosting.resume(match),
    }[name]
    reason = seen["actions"][name]["reason"]
    if reason and (name in ("pause", "resume") or reason["code"] == "already_advanced"):
        assert action() is match
        return match
    return play_computer_turns(attempt(action, reason) or match)


def check_cards(match, rng):
    hand = match.table.hand
    assert in_order([*hand.played, *(card for at in SEATS for card in match.held(at))]) == PACK
    assert all(hand.card_count(seat) == len(match.held(seat)) for seat in SEATS)

    seat = rng.choice(SEATS)
    hidden = [card for at in SEATS if at is not seat for card in match.held(at)]
    swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    hands = {at: [swapped.get(card, card) for card in match.deal.hands[at]] for at in SEATS}
    other = replace(match, deal=replace(match.deal, hands=hands))
    assert seen_by(other, seat) == seen_by(match, seat)
    shown = repr(seen_by(match, seat)) + repr([view.event(event) for event in match.events])
    undone = [event for event in match.events if isinstance(event, PlayUndone)]
    taken_back = [card.code for event in undone for _, card in event.plays]
    # The hand just scored is public, and the same cards are dealt again.
    if not match.scored and not match.table.last_result:
        leaked = {card.code for card in hidden if f"'{card.code}'" in shown}
        assert leaked <= {view.code(hand.turn_up), *taken_back}


def stored_and_loaded(match):
    """The match as the next request finds it, which must be just as it was left."""
    stored = StoredMatch(replace(match, events=(), scored=()), Credentials("host", "spectator"))
    assert formats.load_match(formats.dump_match(stored)) == stored
    assert formats.load_events(formats.dump_events(match.events)) == [*match.events]
    for scored in match.scored:
        assert formats.load_scored_hand(formats.dump_scored_hand(scored)) == scored
    return stored.match


def check_ending(table):
    settings, winner = table.settings, table.outcome.winner
    assert winner is table.score.leader
    if settings.hands:
        assert table.hand_number == settings.hands
    else:
        assert table.score[winner] >= settings.target > min(view.tally(table.score).values())
        assert table.games[winner] == (2 if settings.rubber else 1)
    assert table.outcome.rubber_bonus == (2 if settings.rubber else 0)


@pytest.mark.parametrize("variant", SOME_QUICK, ids=lambda v: "-".join(map(str, v.values())))
def test_the_invariants_hold_through_a_whole_match(variant):
    rng = random.Random(VARIANTS.index(variant))
    match = stored_and_loaded(start(variant, rng))
    while not match.table.over:
        version = match.table.version
        match = try_something(match, rng)
        versions = [event.version for event in match.events]
        check_sentences(seen_by(match, SEATS[version % 4]))
        assert versions == [*range(version + 1, match.table.version + 1)]
        if versions:
            check_cards(match, rng)
            match = stored_and_loaded(match)
    check_ending(match.table)


@pytest.mark.parametrize("seed", range(12))
def test_a_match_is_never_stuck_whoever_comes_and_goes(seed):
    rng, now, left = random.Random(seed), 0, set()
    match = clock.set_deadline(start({"hands": 4}, rng, turn_seconds=5), now)
    while not match.table.over:
        table, seat, now = match.table, rng.choice(SEATS), now + rng.choice([1, 1, 5000])
        if table.halted:
            assert table.deadline is None
        else:
            assert table.deadline is not None
            assert table.waiting_for
            assert set(table.waiting_for) <= set(table.present)

        if table.seats[seat].controller is Controller.OPEN:
            match = seating.join(match, seat, None)
        elif table.seats[seat].away and rng.random() < 0.3:
            match = seating.come_back(match, seat)
        elif table.seats[seat].away and not refusals.advance(table, seat):
            match = moves.advance(match, seat)
        elif seat in table.present and rng.random() < 0.01:
            match = seating.forget_player(match, seat, was_host=False)
        elif rng.random() < 0.03 and seat is not table.only_client:
            controller = rng.choice([Controller.OPEN, Controller.COMPUTER])
            match = seating.reassign(match, seat, controller, None)
        elif table.phase is not Phase.WAITING and table.present and rng.random() < 0.5:
            match = try_a_turn(match, rng)
        else:
            match = clock.time_out(match, now, choose_card)
        left = who_has_left(left, match.events)
        match = stored_and_loaded(clock.set_deadline(play_computer_turns(match), now))
        _, successor = hosting.restart(match, "next", now)
        assert left <= away_at(successor.table) <= left | away_at(match.table)
        assert successor.table.present or not match.table.people
    check_ending(match.table)


def away_at(table):
    return {seat for seat, occupant in table.seats.items() if occupant.away}


def who_has_left(before, events):
    left = set(before)
    for event in events:
        if isinstance(event, PlayerLeft):
            left.add(event.seat)
        elif isinstance(event, SeatReturned | SeatChanged):
            left.discard(event.seat)
    return left


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda at: pickle.loads(pickle.dumps(at))])
def test_a_copy_of_a_match_is_equal_and_plays_on(copied):
    match = start({"hands": 1}, random.Random(1))
    seat = match.table.to_play
    card = match.knowledge(seat).legal_cards[0]
    assert copied(match) == match
    assert moves.play(copied(match), seat, card) == moves.play(match, seat, copied(card))


def try_a_turn(match, rng):
    if rng.random() < 0.05 or match.table.pause:
        return hosting.resume(match) if match.table.pause else hosting.pause(match)
    seat = rng.choice(match.table.waiting_for)
    if match.table.to_play:
        return moves.play(match, seat, rng.choice(match.knowledge(seat).legal_cards))
    return moves.advance(match, seat)
