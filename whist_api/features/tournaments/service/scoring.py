"""Work out matchpoints and ranks. A scorecard is one entrant's tricks, board by board."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from operator import getitem
from statistics import fmean
from typing import NamedTuple

from whist_api.rules.hand import TRICKS_IN_HAND

Scorecard = Sequence[int]


class Score(NamedTuple):
    rank: int
    percent: float | None


def matchpoints(results: Iterable[int | None] | Counter[int]) -> list[int]:
    """List what each number of tricks earns on a board with these results. None is skipped."""
    times = Counter(results)
    earned, fewer = [], 0
    for tricks in range(TRICKS_IN_HAND + 1):
        earned.append(2 * fewer + times[tricks] - 1)
        fewer += times[tricks]
    return earned


def score_drive(scorecards: Sequence[Scorecard], tiers: Sequence[int] = ()) -> list[Score]:
    return [Score(rank, None) for rank in _ranks([sum(card) for card in scorecards], tiers)]


def score_duplicate(scorecards: Sequence[Scorecard], tiers: Sequence[int] = ()) -> list[Score]:
    boards = [*zip_longest(*scorecards)]
    tops = [2 * (len(results) - results.count(None) - 1) for results in boards]
    # Shares of a top are counted in whole parts, since floats would split entrants who are equal.
    whole = math.lcm(2, *filter(None, tops))
    shares = [
        [points * whole // top if top else whole // 2 for points in matchpoints(results)]
        for results, top in zip(boards, tops, strict=True)
    ]
    totals = [sum(map(getitem, shares, card)) for card in scorecards]
    # No total can make up for a board fewer.
    per_board = whole * len(boards) + 1
    merits = [len(card) * per_board + total for card, total in zip(scorecards, totals, strict=True)]
    return [
        Score(rank, 100 * total / (whole * len(card)) if card else None)
        for rank, total, card in zip(_ranks(merits, tiers), totals, scorecards, strict=True)
    ]


def percent_against(scorecard: Scorecard, others: Sequence[Counter[int]]) -> float | None:
    """Score one scorecard, given how many others took each number of tricks on each board."""
    shares = []
    for tricks, times in zip(scorecard, others, strict=False):
        beaten = sum(times[fewer] for fewer in range(tricks)) + times[tricks] / 2
        shares.append(beaten / times.total() if times.total() else 0.5)
    return 100 * fmean(shares) if shares else None


def _ranks(merits: Sequence[int], tiers: Sequence[int]) -> list[int]:
    """Rank each as one more than the number who did better, so that equals share a rank.

    Everyone in a higher tier comes after everyone in a lower one.
    """
    if any(tiers):
        step = max(merits) + 1
        merits = [merit - tier * step for merit, tier in zip(merits, tiers, strict=True)]
    ordered = sorted(merits)
    return [1 + len(ordered) - bisect_right(ordered, merit) for merit in merits]
