"""The table of strengths and think times in docs/computers.md: python -m tests.bench.strength"""

import argparse
import secrets
from typing import NamedTuple

from tests.bench.strength_pimc import load
from whist_api.kit.arena import Contest

NAMES = {"pimc-8": "PIMC-20, last 8 tricks", "pimc-13": "PIMC-20, every trick"}


class Row(NamedTuple):
    a: str
    b: str
    deals: int
    aim: float | None = None
    no_trump: bool = False


ROWS = [
    Row("easy", "random", 2000, 1.0),
    Row("normal", "easy", 2000, 0.4),
    Row("normal", "greedy", 10000, 0.45),
    Row("hard", "greedy", 1150, 0.75),
    Row("hard", "normal", 1000, 0.35),
    Row("hard", "pimc-8", 1200, 0.15),
    Row("hard", "pimc-13", 80),
    Row("easy", "random", 2000, no_trump=True),
    Row("normal", "easy", 2000, no_trump=True),
    Row("hard", "normal", 1000, no_trump=True),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument("--scale", type=float, default=1, help="a factor on the numbers of deals")
    parser.add_argument("--jobs", type=int, help="processes to use; one a core by default")
    options = parser.parse_args()

    print(f"Seed {options.seed}\n")
    print("| Player | Against | Deals | Edge | Aim | Think ms, mean / p99 | The opponent's |")
    print("|---|---|--:|--:|--:|--:|--:|")
    reports = {}
    for a, b, deals, aim, no_trump in ROWS:
        contest = Contest(a, b, max(2, round(deals * options.scale)), options.seed, no_trump, load)
        with contest.running(options.jobs) as played:
            reports[a, b] = contest.report(played)
        print(in_markdown(reports[a, b], aim), flush=True)

    hard, pimc = (reports["hard", "pimc-13"][side]["think_ms"] for side in "ab")
    mean, p99 = (pimc[figure] / hard[figure] for figure in ("mean", "p99"))
    print(f"\nHard's mean think time is 1/{mean:.0f} of that of {NAMES['pimc-13']} (aim 1/20),")
    print(f"and its p99 is 1/{p99:.0f} (aim 1/50).")


def in_markdown(report, aim):
    a, b = report["a"], report["b"]
    cells = [
        a["name"] + (", no trump" if report["no_trump"] else ""),
        NAMES.get(b["name"], b["name"]),
        f"{report['deals']:,}",
        f"{report['edge']:+.3f} ± {report['margin']:.3f}",
        "" if aim is None else f"{aim:.2f}" + (" (missed)" if report["edge"] < aim else ""),
        *(f"{side['think_ms']['mean']:.2f} / {side['think_ms']['p99']:.2f}" for side in (a, b)),
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
