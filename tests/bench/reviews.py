"""Whom reviews blame, how steady they are and what they cost: python -m tests.bench.reviews"""

import argparse
import time
from collections import Counter
from statistics import fmean, stdev

from tests.bench.strength_release import load
from tests.bots.positions import turns
from whist_api import bots
from whist_api.bots import Verdict
from whist_api.rules.seats import Seat


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


def review_hand(name, number, seed):
    """South's plays with the same player in every seat, and the CPU time of their review."""
    plays, seconds = [], 0

    def play(knowledge):
        nonlocal seconds
        card = load(name)(knowledge)
        if knowledge.seat is Seat.SOUTH:
            reviewed, taken = timed(bots.review_play, knowledge, card)
            plays.append((knowledge, reviewed))
            seconds += taken
        return card

    list(turns([number], play, seed=seed))
    return plays, seconds


def released_think_times(number, seed):
    times = []

    def play(knowledge):
        card, taken = timed(load("released-hard"), knowledge)
        times.append(taken)
        return card

    list(turns([number], play, seed=seed))
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    bots.warm_up()

    print("| Player | Tricks lost a hand | Inaccuracies a hand | Mistakes a hand |")
    print("|---|--:|--:|--:|")
    costs, thinks, second_opinions = [], [], Counter()
    for name in ("hard", "normal", "easy", "random"):
        lost, verdicts = [], Counter()
        for number in range(options.hands):
            plays, seconds = review_hand(name, number, options.seed)
            costs.append(seconds)
            if number % 4 == 0:
                thinks += released_think_times(number, options.seed)
            lost.append(sum(play.tricks_lost for _, play in plays))
            verdicts.update(play.verdict for _, play in plays)
            second_opinions.update(
                bots.review_play(knowledge, play.card, seed=1).verdict
                for knowledge, play in plays
                if play.verdict is Verdict.MISTAKE
            )
        margin = 1.96 * stdev(lost) / options.hands**0.5
        rates = (verdicts[each] / options.hands for each in (Verdict.INACCURACY, Verdict.MISTAKE))
        cells = name, f"{fmean(lost):.2f} ± {margin:.2f}", *(f"{rate:.2f}" for rate in rates)
        print(f"| {' | '.join(cells)} |", flush=True)

    flipped, mistakes = second_opinions[Verdict.GOOD], second_opinions.total()
    print(f"\nWith other random numbers, {flipped} of {mistakes} mistakes become good.")
    for figure, seconds in (("mean", fmean(costs)), ("dearest", max(costs))):
        cards = seconds / fmean(thinks)
        print(
            f"The {figure} review takes {seconds:.2f} s, or {cards:.0f} of released Hard's cards."
        )


if __name__ == "__main__":
    main()
