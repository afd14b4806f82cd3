"""Train Hard's network by self-play, and write its weights: python -m tests.bench.training

At every choice in a deal, each card is played out by the network as it stands. The network is then
moved towards the tricks that each card won, less their mean.
"""

import argparse
from pathlib import Path

import numba
import numpy as np

from whist_api.bots.bits import PACK, count, lowest, suit_of
from whist_api.bots.book import apply_maxims
from whist_api.bots.hard import machine_code, network
from whist_api.bots.hard.choices import including, natural
from whist_api.bots.hard.features import FEATURES, KINDS, features_of, kind_of, look
from whist_api.bots.hard.guessing import draw, roll
from whist_api.bots.hard.network import HIDDEN, row_of
from whist_api.bots.hard.playout import BOOK, EXPERT, card_in_style, play_out
from whist_api.bots.position import Position, after

DEALS_A_STEP = 32
RATE = 0.01
DECAY = 0.02  # of each weight, at a rate of 1
OUTPUT_ROWS = [row_of(kind, FEATURES, 0) for kind in range(KINDS)]

jit = numba.njit(error_model=machine_code.OPTIONS["error_model"])


@jit
def deal(dice, dealt):
    """Fill `dealt` with four hands, and give the opening position. One in six has no trumps."""
    pack = PACK
    dealt[:] = 0
    for place in range(52):
        card = draw(dice, pack)
        dealt[place % 4] |= card
        pack ^= card
    turn_up = card if roll(dice, 6) else 0
    return Position(suit_of(turn_up) if turn_up else 0, turn_up, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)


@jit
def tricks_after(weights, dealt, styles, now, card):
    """The tricks that the team on turn goes on to win."""
    _, winners, _ = play_out(weights, dealt, styles, now, card)
    return count(winners & (dealt[now.seat] | dealt[now.seat ^ 2]))


@jit
def self_play(weights, dice, rows, tricks, ends):
    """Note the `rows` and `tricks` of each card tried, and where each choice `ends` among them."""
    dealt, styles = np.zeros(4, np.int64), np.full(4, EXPERT)
    tried = choices = 0
    for _ in range(DEALS_A_STEP):
        now = deal(dice, dealt)
        while now.played != PACK:
            held = dealt[now.seat] & ~now.played
            outlook = look(now, held, apply_maxims(now, held))
            cards = rest = including(outlook.book, natural(now, held), now, held)
            while rest and count(cards) > 1:
                card = lowest(rest)
                kind = kind_of(now, card)
                for place, value in enumerate(features_of(outlook, card)):
                    rows[tried, place] = row_of(kind, place, value)
                rows[tried, FEATURES] = row_of(kind, FEATURES, 0)
                tricks[tried] = tricks_after(weights, dealt, styles, now, card)
                tried += 1
                rest ^= card
            if count(cards) > 1:
                ends[choices] = tried
                choices += 1
            # Now and then a card is the book's or any other, so that odd positions are met too.
            whim = roll(dice, 20)
            style = BOOK if whim < 4 else EXPERT
            now = after(
                now, card_in_style(weights, style, now, held) if whim else draw(dice, cards)
            )
    return choices


@jit
def add_gradient(model, gradient, rows, tricks, ends):
    """Of the squared error in how each choice's cards differ from their mean."""
    hidden, errors = np.zeros((13, HIDDEN), np.float32), np.zeros(13, np.float32)
    back = np.zeros(HIDDEN, np.float32)
    start = 0
    for end in ends:
        for card in range(end - start):
            used = rows[start + card]
            hidden[card] = 0
            for row in used[:FEATURES]:
                for unit in range(HIDDEN):
                    hidden[card, unit] += model[row, unit]
            errors[card] = -tricks[start + card]
            for unit in range(HIDDEN):
                hidden[card, unit] = max(hidden[card, unit], np.float32(0))
                errors[card] += hidden[card, unit] * model[used[FEATURES], unit]
        mean = np.float32(errors[: end - start].mean())
        for card in range(end - start):
            used, error = rows[start + card], errors[card] - mean
            for unit in range(HIDDEN):
                gradient[used[FEATURES], unit] += error * hidden[card, unit]
                back[unit] = error * model[used[FEATURES], unit] * (hidden[card, unit] > 0)
            for row in used[:FEATURES]:
                for unit in range(HIDDEN):
                    gradient[row, unit] += back[unit]
        start = end


@jit
def descend(model, gradient, spread, scales, weights, rate):
    """One step of RMSprop, after which `weights` is the model in integers."""
    keep, new = np.float32(0.998), np.float32(0.002)
    for at in range(len(model)):
        slope, gradient[at] = gradient[at], 0
        spread[at] = keep * spread[at] + new * (slope * slope + np.float32(0.01))
        model[at] -= rate * (slope / np.sqrt(spread[at]) + np.float32(DECAY) * model[at])
        weights[at] = np.rint(model[at] * scales[at])


def train(seed, deals):
    rng, dice = np.random.default_rng(seed), np.array([seed])
    model = rng.normal(0, 0.05, network.SHAPE).astype(np.float32)
    scales = np.full_like(model, network.INPUT_SCALE)
    scales[OUTPUT_ROWS] = network.OUTPUT_SCALE
    gradient, spread = np.zeros_like(model), np.ones_like(model)
    weights, met = np.zeros(network.SHAPE, np.int16), np.zeros(len(model), bool)
    most = DEALS_A_STEP * 52 * 13
    rows = np.zeros((most, FEATURES + 1), np.int64)
    tricks, ends = np.zeros((2, most), np.int64)
    flat = [array.ravel() for array in (model, gradient, spread, scales, weights)]

    steps = deals // DEALS_A_STEP
    for step in range(steps):
        choices = self_play(weights, dice, rows, tricks, ends)
        add_gradient(model, gradient, rows, tricks, ends[:choices])
        descend(*flat, np.float32(RATE * (1 - step / steps)))
        met[rows[: ends[choices - 1]]] = True
    weights[~met] = 0
    return weights


@jit
def edge_over_the_book(weights, dice, deals):
    """Tricks a hand over 6.5 on duplicate deals, with no search."""
    dealt, styles = np.zeros(4, np.int64), np.array([EXPERT, BOOK, EXPERT, BOOK, EXPERT])
    edges = np.zeros(deals)
    for number in range(deals):
        now = deal(dice, dealt)
        for side, sign in ((0, 0.5), (1, -0.5)):
            card = card_in_style(weights, styles[side], now, dealt[0])
            edges[number] += sign * tricks_after(weights, dealt, styles[side:], now, card)
    return edges.mean(), 1.96 * edges.std() / deals**0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deals", type=int, default=500_000)
    parser.add_argument("--out", type=Path, default=network.FILE)
    options = parser.parse_args()

    weights = train(options.seed, options.deals)
    np.savez_compressed(options.out, weights=weights)
    edge, margin = edge_over_the_book(weights, np.array([options.seed + 1]), 100_000)
    print(f"With no search, its edge over the book's maxims is {edge:+.3f} ± {margin:.3f}.")


if __name__ == "__main__":
    main()
