"""The PettingZoo environment plays by the server's rules, and shows a seat only what it knows."""

import random
import re
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from tests.support.client import SEATS
from tests.test_docs import ROOT
from whist_api import sim
from whist_api.env import CARDS, PARTS, env, observe

TABLES = [{}, {"west": "greedy", "east": "random"}, dict.fromkeys(SEATS[1:], "normal")]
SUITS = ["spades", "hearts", "diamonds", "clubs"]


def cards_in(flags):
    return [CARDS[index] for index in np.flatnonzero(flags)]


def listed(observation):
    return {name: array.tolist() for name, array in observation.items()}


def played_to(view, hands):
    """An environment in the view's position, in which the seats still hold these cards."""
    plays = [
        (SEATS[(SEATS.index(trick["leader"]) + turn) % 4], card)
        for trick in view["memory"]["tricks"]
        for turn, card in enumerate(trick["cards"])
    ] + [(play["seat"], play["card"]) for play in view["trick"]["plays"]]
    dealt = {seat: hands[seat] + [card for who, card in plays if who == seat] for seat in SEATS}
    deal = {"dealer": view["dealer"], "trump": view["trump"], "turn_up": view["memory"]["turn_up"]}
    table = env()
    table.reset(options={"deal": {**deal, "hands": dealt}})
    for _, card in plays:
        table.step(CARDS.index(card))
    return table


# These are its advice on style, which its own card games do not follow either.
@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("players", TABLES)
def test_it_passes_pettingzoos_own_tests(players):
    make = partial(env, players=players)
    api_test(make(), num_cycles=100)
    seed_test(make)
    render_test(make)


@pytest.mark.parametrize("no_trump", [False, True])
def test_it_plays_as_the_simulator_does_and_rewards_the_teams_tricks(no_trump):
    table, rng, rewards = env(no_trump=no_trump), random.Random(1), dict.fromkeys(SEATS, 0)
    table.reset(seed=5)
    state = sim.deal(random.Random(5), no_trump=no_trump)
    for agent in table.agent_iter():
        observation, reward, is_over, _, _ = table.last()
        rewards[agent] += reward
        assert is_over == state.done
        assert cards_in(observation["action_mask"]) == state.legal_cards
        if is_over:
            table.step(None)
            continue
        assert agent == state.to_play
        for seat in SEATS:
            assert listed(table.observe(seat)) == listed(observe(state.view(seat)))
        card = rng.choice(state.legal_cards)
        table.step(np.int64(CARDS.index(card)))
        state = state.play(card)
    assert [*rewards.values()] == 2 * [*state.tricks.values()]


def test_each_part_holds_what_the_manual_says():
    rng = random.Random(2)
    state = sim.deal(rng)
    while not state.done:
        view = state.view(seat := rng.choice(SEATS))
        part = {name: observe(view)["observation"][where] for name, where in PARTS.items()}
        seats = (2 * SEATS)[SEATS.index(seat) :][:4]
        trick, memory, tricks = view["trick"], view["memory"], [*view["tricks"].values()]
        on_table = {play["seat"]: [play["card"]] for play in trick["plays"]}
        leads = [old["cards"][0] for old in memory["tricks"]] + on_table.get(trick["leader"], [])

        assert cards_in(part["hand"]) == state.hands[seat]
        assert cards_in(part["winning"]) == ([trick["winning"]["card"]] if on_table else [])
        assert {*cards_in(part["leads"])} == {*leads}
        assert cards_in(part["turn_up"]) == [memory["turn_up"]]
        for place, other in enumerate(seats):
            turns = [
                (SEATS.index(other) - SEATS.index(old["leader"])) % 4 for old in memory["tricks"]
            ]
            gathered = {
                old["cards"][turn] for old, turn in zip(memory["tricks"], turns, strict=True)
            }
            assert {*cards_in(part["gathered"].reshape(4, 52)[place])} == gathered
            assert cards_in(part["trick"].reshape(4, 52)[place]) == on_table.get(other, [])
            voids = part["voids"].reshape(4, 4)[place]
            assert [*voids] == [suit in memory["voids"][other] for suit in SUITS]
        for name, index in {
            "trump": SUITS.index(view["trump"]),
            "dealer": seats.index(view["dealer"]),
            "leader": seats.index(trick["leader"]),
            "our_tricks": tricks[SEATS.index(seat) % 2],
            "their_tricks": tricks[1 - SEATS.index(seat) % 2],
        }.items():
            assert [*np.flatnonzero(part[name])] == [index]
        state = state.play(rng.choice(state.legal_cards))

    rows = re.findall(r"\| `(\w+)` \| (\d+) \| (\d+) \|", (ROOT / "docs/training.md").read_text())
    assert {name: slice(int(at), int(at) + int(size)) for name, at, size in rows} == PARTS


@pytest.mark.parametrize("seed", range(3))
def test_an_observation_is_the_same_however_the_hidden_cards_lie(seed):
    rng = random.Random(seed)
    state, changed = sim.deal(rng), 0
    while not state.done:
        view = state.view(seat := rng.choice(SEATS))
        guess = sim.sample(view, rng)
        real, other = (played_to(view, one.hands) for one in (state, guess))
        assert listed(real.observe(seat)) == listed(other.observe(seat))
        assert real.infos[seat] == {}
        changed += guess.hands != state.hands
        state = state.play(rng.choice(state.legal_cards))
    assert changed > 35


def test_built_in_players_take_their_own_turns():
    table = env(players=TABLES[2])
    table.reset(seed=3)
    state = sim.deal(random.Random(3))
    while not state.done:
        if state.to_play == "south":
            assert (table.agents, table.agent_selection) == (["south"], "south")
            assert listed(table.last()[0]) == listed(observe(state.view("south")))
            table.step(CARDS.index(state.book_card()))
        state = state.play(state.book_card())
    assert table.last()[1:3] == (state.tricks["north_south"], True)


def test_a_seed_fixes_the_hands_that_follow_it_too():
    def hands(seed):
        table = env(render_mode="ansi")
        return [table.reset(seed=given) or table.render() for given in (seed, None, None)]

    assert hands(1) == hands(np.int64(1))
    assert len({*hands(1), *hands(2)}) == 6


def test_an_illegal_action_is_explained_and_changes_nothing():
    table = env()
    table.reset(seed=1)
    table.step(table.last()[0]["action_mask"].argmax())
    before = table.last()[0]
    held, legal = before["observation"][PARTS["hand"]], before["action_mask"]
    for action, code in [
        ((held - legal).argmax(), "must_follow_suit"),
        (held.argmin(), "card_not_held"),
    ]:
        with pytest.raises(sim.IllegalPlay, match=f"Action {action}, the .* action_mask") as error:
            table.step(action)
        assert error.value.code == code
    for action in (-1, 52, 1.0, "AS", None):
        with pytest.raises(ValueError, match="an integer from 0 to 51"):
            table.step(action)
    assert listed(table.last()[0]) == listed(before)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (partial(env, {"left": "easy"}), "'left' is not one of south"),
        (partial(env, {"west": "best"}), "'best' is not one of random"),
        (partial(env, dict.fromkeys(SEATS, "easy")), "at least one seat"),
        (partial(env, render_mode="rgb_array"), "not a render mode"),
        (lambda: env().reset(options={"deal": {}}), "not a deal"),
        (partial(observe, {}), "not a seat view"),
        (partial(observe, {"phase": "finished"}), "a hand in play"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_it_loads_no_web_framework_database_or_compiler():
    check = (
        "import sys, whist_api.env; assert not {'flask', 'sqlalchemy', 'numba'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
