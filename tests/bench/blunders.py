"""How often a computer loses half a trick in the last six tricks: python -m tests.bench.blunders

A card is judged by DDS, on layouts drawn evenly from those that fit what its seat knew. Each level
plays against the first release's, so that both are judged in the same hands.
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import islice
from statistics import fmean

from tests.bench.strength_pimc import samples, solve
from tests.bench.strength_release import load
from tests.bots.positions import turns
from whist_api.rules.seats import Team

LAST_TRICKS = 6
FIRST_LOOK, LAYOUTS = 16, 200


def losses(knowledge, card):
    """What `card` loses on each layout, beside the card that does best over them all."""
    rng = random.Random(f"{knowledge.held} {knowledge.hand.played}")
    solved = (solve(knowledge, hands) for hands in samples(knowledge, rng, LAYOUTS))
    results = list(islice(solved, FIRST_LOOK))
    if fmean(_beside_the_best(results, card)) > 0:
        results += solved
    return _beside_the_best(results, card)


def _beside_the_best(results, card):
    best = max(results[0], key=lambda option: sum(result[option] for result in results))
    return [result[best] - result[card] for result in results]


def tally(level, hands, seed):
    names = {Team.NORTH_SOUTH: level, Team.EAST_WEST: f"released-{level}"}
    tallies = defaultdict(Counter)

    def play(knowledge):
        name = names[knowledge.seat.team]
        card = load(name)(knowledge)
        if len(knowledge.held) <= LAST_TRICKS and len(knowledge.legal_cards) > 1:
            lost = losses(knowledge, card)
            is_plain = len(knowledge.trick.cards) == 3 or len(knowledge.held) == 2
            tallies[name]["choices"] += 1
            tallies[name]["half"] += fmean(lost) >= 0.5
            tallies[name]["plain"] += is_plain and fmean(lost) >= 0.5 and min(lost) >= 0
        return card

    for _ in turns(range(hands), play, seed=seed):
        pass
    return tallies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["normal", "hard"])
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print("| Player | Choices | Lose half a trick | Of those, plain to see |")
    print("|---|--:|--:|--:|")
    for level in options.levels:
        for name, counts in sorted(tally(level, options.hands, options.seed).items()):
            choices, half = counts["choices"], counts["half"]
            cells = name, f"{choices:,}", f"{half} ({half / choices:.2%})", str(counts["plain"])
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
