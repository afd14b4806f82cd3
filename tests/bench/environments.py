"""The environment's speed beside those of two other libraries' trick-taking games."""

import random
import statistics
import time

import numpy as np

from tests.bench.measuring import report, report_ratio
from whist_api.env import env

HANDS, ROUNDS = 200, 7


def stepping(_folder, _postgres):
    """Steps in a second of CPU time, with random play and an observation for each"""
    games = {"whist_api.env": _whist, "RLCard's bridge": _bridge, "OpenSpiel's spades": _spades}
    rounds = [[*map(_steps_a_second, games.values())] for _ in range(ROUNDS)]
    ours, bridge, spades = rates = [*map(statistics.median, zip(*rounds, strict=True))]
    for name, rate in zip(games, rates, strict=True):
        report(name, f"{rate:,.0f}")
    report_ratio("ours over RLCard's", ours / bridge, least=1)
    report("OpenSpiel's over RLCard's", f"{spades / bridge:.2f}")


def _steps_a_second(game):
    steps = game(random.Random(1))
    next(steps)  # so that importing and setting up are not timed
    started = time.process_time()
    return sum(1 for _ in steps) / (time.process_time() - started)


def _whist(rng):
    table = env()
    for seed in range(HANDS):
        table.reset(seed=seed)
        for _ in table.agent_iter():
            observation, _, is_over, _, _ = table.last()
            if is_over:
                break
            yield table.step(rng.choice(np.flatnonzero(observation["action_mask"])))


def _bridge(rng):
    import rlcard  # only `make bench` installs these

    table = rlcard.make("bridge", config={"seed": 1})
    for _ in range(HANDS):
        state, _ = table.reset()
        while not table.is_over():
            state, _ = table.step(rng.choice([*state["legal_actions"]]))
            yield


def _spades(rng):
    import pyspiel

    game = pyspiel.load_game("spades")
    for _ in range(HANDS):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        while not state.is_terminal():
            state.observation_tensor()
            yield state.apply_action(rng.choice(state.legal_actions()))
