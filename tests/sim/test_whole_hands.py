"""`whist_api.sim` deals, replays a log, and shows each seat what the server would."""

import json
import pickle
import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.client import FOUR_CLIENTS, SEATS, ok
from whist_api import sim
from whist_api.kit.arena import Contest
from whist_api.kit.players import greedy
from whist_api.kit.remote import knowledge_in
from whist_api.rules.settings import Preset

OF_THE_MATCH = ("id", "created_at", "ended_at", "prearranged")
WITH_A_SERVER = settings(
    max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def without(names, view):
    return {name: value for name, value in view.items() if name not in names}


def at_a_server(api, state):
    view = state.view("south")
    trump = {"turn_up": view["turn_up"]} if view["turn_up"] else {"trump": state.trump}
    deal = {"hands": state.hands, "dealer": view["dealer"], **trump}
    return api.create(seats=FOUR_CLIENTS, setup={"deals": [deal]})


@WITH_A_SERVER
@given(seed=st.integers(), no_trump=st.booleans())
def test_a_view_is_the_servers_view_of_the_same_position(api, seed, no_trump):
    rng = random.Random(seed)
    state = sim.deal(rng, no_trump=no_trump)
    game = at_a_server(api, state)
    while not state.done:
        for seat in (state.to_play, rng.choice(SEATS)):
            assert without(OF_THE_MATCH, state.view(seat)) == without(OF_THE_MATCH, game.view(seat))
        card = rng.choice(state.legal_cards)
        ok(game.play(state.to_play, card))
        state = state.play(card)
    assert state.view("west")["last_result"] == game.view("west")["last_result"]


@pytest.mark.parametrize("preset", Preset)
def test_a_samples_view_keeps_the_rules_and_the_score_to_the_end_of_the_match(api, preset):
    rules = {"preset": preset, "advance": "manual", "undo": True}
    game = api.create(seats=FOUR_CLIENTS, settings=rules, setup={"seed": 2})
    table, rng, phases = game.table(), random.Random(1), Counter()
    # A sample knows neither the match's earlier hands, nor who has advanced.
    unknown = (*OF_THE_MATCH, "version", "last_result", "events")
    while table["phase"] != "finished":
        table = game.step(table)
        is_scored = table["trick"] is None and len(table["waiting_for"]) in (0, 4)
        if is_scored or (table["phase"] == "playing" and rng.random() < 0.2):
            ours = sim.sample(table, rng).view(table["seat"])
            assert without(unknown, ours) == without(unknown, table)
            assert not is_scored or ours["last_result"] == table["last_result"]
            phases[table["phase"]] += 1
    assert phases.keys() >= {"playing", "finished"}


def test_a_view_is_the_same_however_the_hidden_cards_lie():
    rng = random.Random(1)
    state, changed = sim.deal(rng), 0
    while not state.done:
        for seat in SEATS:
            guess = sim.sample(state.view(seat), rng)
            assert guess.view(seat) == state.view(seat)
            changed += guess.hands != state.hands
        state = state.play(rng.choice(state.legal_cards))
    assert changed > 150


def test_a_view_is_plain_json_that_a_bot_may_change():
    state = sim.deal(random.Random(1))
    view, text = state.view("north"), json.dumps(state.view("north"))
    assert repr(view) == repr(json.loads(text))
    view["settings"].clear()
    view["memory"]["tricks"].append(None)
    assert json.dumps(pickle.loads(pickle.dumps(state)).view("north")) == text
    with pytest.raises(ValueError, match="'South' is not one of south, west"):
        state.view("South")


def test_a_deal_is_whole_and_follows_its_seed():
    states = [sim.deal(random.Random(seed)) for seed in range(60)]
    assert states[7] == sim.deal(random.Random(7))
    assert len({str(state.hands) for state in states}) == 60
    assert {state.to_play for state in states} == {*SEATS}
    assert {state.trump for state in states} == {"spades", "hearts", "diamonds", "clubs"}
    for state in states:
        view = state.view("south")
        assert [len(cards) for cards in state.hands.values()] == [13] * 4
        assert len({card for cards in state.hands.values() for card in cards}) == 52
        assert view["turn_up"] in state.hands[view["dealer"]]
        assert view["turn_up"][1] == state.trump[0].upper()
    assert sim.deal(random.Random(1), no_trump=True).trump == "no_trump"


def logged(no_trump=False):
    played = Contest("greedy", "normal", 1, seed=3, no_trump=no_trump).play(1)
    return json.loads(json.dumps(played.hands[0]))


@pytest.mark.parametrize("no_trump", [False, True])
def test_a_replay_shows_each_player_what_it_saw_in_the_arena(no_trump):
    record = logged(no_trump)
    *states, end = sim.replay(record)
    assert (states[0].hands, states[0].trump) == (record["deal"]["hands"], record["deal"]["trump"])
    assert (end.done, end.tricks) == (True, record["tricks"])
    for state, card in zip(states, record["plays"], strict=True):
        if record["seats"][state.to_play] == "greedy":
            assert greedy(knowledge_in(state.view(state.to_play))).code == card
        else:
            assert state.book_card() == card
    assert [*sim.replay(json.dumps(record))] == [*states, end]


def test_a_record_that_is_no_hand_is_refused():
    record = logged()
    deal, south = record["deal"], record["deal"]["hands"]["south"]
    for wrong, words in [
        (None, "not a line of the arena's log"),
        ("{", "not a line of the arena's log"),
        (without(["plays"], record), "not a line of the arena's log"),
        (record | {"deal": without(["dealer"], deal)}, "not a deal"),
        (record | {"deal": deal | {"hands": deal["hands"] | {"west": south}}}, south[0]),
        (record | {"deal": deal | {"turn_up": south[0]}}, "who deals"),
    ]:
        with pytest.raises(ValueError, match=words):
            sim.replay(wrong)
    with pytest.raises(sim.IllegalPlay):
        [*sim.replay(record | {"plays": record["plays"][1:]})]
