"""The table of strengths and think times in docs/computers.md: python -m tests.bench.strength"""

import argparse
import secrets
from typing import NamedTuple

from tests.bench import strength_release
from tests.bench.strangers import STRANGERS
from whist_api.kit.arena import Contest

NAMES = {"pimc-8": "PIMC-20, last 8 tricks", "pimc-13": "PIMC-20, every trick"}


class Row(NamedTuple):
    a: str
    b: str
    deals: int
    no_trump: bool = False


ROWS = [
    Row("hard", "released-hard", 1600),
    Row("hard", "greedy", 400),
    Row("released-hard", "greedy", 400),
    Row("hard", "pimc-8", 400),
    Row("released-hard", "pimc-8", 400),
    Row("hard", "normal", 100),
    Row("normal", "released-normal", 2000),
    Row("normal", "greedy", 1000),
    Row("normal", "easy", 1000),
    Row("easy", "random", 500),
    Row("hard", "normal", 100, no_trump=True),
    Row("normal", "easy", 500, no_trump=True),
    Row("easy", "random", 500, no_trump=True),
    Row("hard", "pimc-13", 40),
    *(Row("hard", name, 200) for name in STRANGERS),
]


def load(name):
    return STRANGERS.get(name) or strength_release.load(name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, help="row numbers, from 1; all by default")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument("--scale", type=float, default=1, help="a factor on the numbers of deals")
    parser.add_argument("--jobs", type=int, help="processes to use; one a core by default")
    options = parser.parse_args()

    print(f"Seed {options.seed}\n")
    print("| Player | Against | Deals | Edge | Think ms, mean / p99 | The opponent's |")
    print("|---|---|--:|--:|--:|--:|")
    for a, b, deals, no_trump in [ROWS[number - 1] for number in options.rows] or ROWS:
        contest = Contest(a, b, max(2, round(deals * options.scale)), options.seed, no_trump, load)
        with contest.running(options.jobs) as played:
            print(in_markdown(contest.report(played)), flush=True)


def in_markdown(report):
    a, b = report["a"], report["b"]
    cells = [
        a["name"] + (", no trump" if report["no_trump"] else ""),
        NAMES.get(b["name"], b["name"]),
        f"{report['deals']:,}",
        f"{report['edge']:+.3f} ± {report['margin']:.3f}",
        *(f"{side['think_ms']['mean']:.2f} / {side['think_ms']['p99']:.2f}" for side in (a, b)),
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
