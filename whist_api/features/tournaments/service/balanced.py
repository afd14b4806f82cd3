"""Decide who sits where in a balanced drive, in which everyone partners everyone in turn.

The circle method gives the partners, and is exact while nobody comes or goes. Each round is chosen
from the rounds before it, so it also does its best when they do. None stands for a computer.
"""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from whist_api.features.tournaments.service.movement import Seating
from whist_api.rules.seats import SEATS, Seat

T = TypeVar("T")
Pair = tuple[str | None, str | None]


def next_round(entries: Collection[str], earlier: Iterable[Seating]) -> list[Seating]:
    """Seat the entries at as few tables as will hold them, given every earlier table."""
    partnered: Counter[Pair] = Counter()
    opposed: Counter[Pair] = Counter()
    for table in earlier:
        for seat in SEATS:
            partnered[table[seat], table[seat.partner]] += 1
            opposed[table[seat], table[seat.left]] += 1
            opposed[table[seat.left], table[seat]] += 1
    return _choose_tables(_choose_partners(entries, partnered), opposed)


def _choose_partners(entries: Collection[str], partnered: Counter[Pair]) -> list[Pair]:
    # Ids are random, so their order is a fair draw, and is the same in every round.
    ring: list[str | None] = [*sorted(entries), *[None] * (len(entries) % 2)]
    turns = (_circle(ring, turn) for turn in range(len(ring) - 1))
    pairs = min(turns, key=lambda pairs: sum(partnered[pair] for pair in pairs))
    pairs = _swap_while_better(pairs, lambda one, other: partnered[one, other] ** 2)
    computers: list[Pair] = [(None, None)] * (len(pairs) % 2)
    return pairs + computers


def _circle(ring: Sequence[str | None], turn: int) -> list[Pair]:
    """Pair the last with the one whose turn it is, and the rest across the circle from there."""
    size = len(ring) - 1
    steps = range(1, len(ring) // 2)
    across = [(ring[(turn + step) % size], ring[(turn - step) % size]) for step in steps]
    return [(ring[turn], ring[-1]), *across]


def _choose_tables(pairs: Sequence[Pair], opposed: Counter[Pair]) -> list[Seating]:
    def meetings(ours: Pair, theirs: Pair) -> int:
        met = [(one, other) for one in ours for other in theirs if one or other]
        return sum(opposed[opponents] ** 2 for opponents in met)

    drawn = random.sample(pairs, len(pairs))
    tables = _swap_while_better([*zip(drawn[::2], drawn[1::2], strict=True)], meetings)
    return [
        {Seat.SOUTH: south, Seat.WEST: west, Seat.NORTH: north, Seat.EAST: east}
        for (south, north), (west, east) in tables
    ]


def _swap_while_better(
    couples: list[tuple[T, T]], cost: Callable[[T, T], int]
) -> list[tuple[T, T]]:
    """Have two couples exchange members, for as long as any two would cost less for it."""
    costs = [cost(*couple) for couple in couples]
    has_improved = True
    while has_improved:
        has_improved = False
        for here, there in combinations(range(len(couples)), 2):
            if not costs[here] + costs[there]:
                continue
            (one, mate), (other, others_mate) = couples[here], couples[there]
            for first, second in [
                ((one, other), (mate, others_mate)),
                ((one, others_mate), (mate, other)),
            ]:
                if cost(*first) + cost(*second) < costs[here] + costs[there]:
                    couples[here], couples[there] = first, second
                    costs[here], costs[there] = cost(*first), cost(*second)
                    has_improved = True
    return couples
