"""Decide who sits where in a balanced drive, in which everyone partners everyone in turn.

The circle method gives the partners, and is exact while nobody comes or goes. Each round is chosen
from the rounds before it, so it also does its best when they do. None stands for a computer.
"""

import random
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import TypeVar

from whist_api.features.tournaments.service.movement import Seating
from whist_api.rules.seats import SEATS, Seat

T = TypeVar("T")
Pair = tuple[str | None, str | None]

# Places on the circle, a table at a time and clockwise. Turning it gives the later rounds, in which
# everyone partners each other once and opposes them twice. A search found these. A larger room
# seldom plays enough rounds to meet twice.
_PERFECT_FIRST_ROUNDS = {
    8: (6, 2, 1, 3, 4, 5, 0, 7),
    12: (1, 3, 9, 8, 5, 2, 4, 0, 11, 10, 7, 6),
    16: (9, 1, 15, 3, 12, 0, 4, 14, 13, 6, 7, 2, 8, 10, 11, 5),
    20: (4, 12, 9, 3, 2, 16, 15, 5, 13, 1, 11, 17, 6, 8, 10, 19, 7, 18, 14, 0),
    24: (22, 5, 4, 17, 13, 1, 21, 3, 14, 10, 7, 16, 0, 8, 23, 12, 6, 15, 9, 2, 19, 11, 18, 20),
}


def next_round(entries: Collection[str], earlier: Sequence[Seating]) -> list[Seating]:
    """Seat the entries at as few tables as will hold them, given every earlier table."""
    # Ids are random, so their order is a fair draw, and is the same in every round.
    ring: list[str | None] = [*sorted(entries), *[None] * (len(entries) % 2)]
    if len(ring) in _PERFECT_FIRST_ROUNDS:
        played = len(earlier) // (len(ring) // 4)
        if [*earlier] == [table for turn in range(played) for table in _perfect(ring, turn)]:
            return _perfect(ring, played)

    partnered: Counter[Pair] = Counter()
    opposed: Counter[Pair] = Counter()
    for table in earlier:
        for seat in SEATS:
            partnered[table[seat], table[seat.partner]] += 1
            opposed[table[seat], table[seat.left]] += 1
            opposed[table[seat.left], table[seat]] += 1
    return _choose_tables(_choose_partners(ring, partnered), opposed)


def _perfect(ring: Sequence[str | None], turn: int) -> list[Seating]:
    last = len(ring) - 1  # who stays put as the others turn
    places = _PERFECT_FIRST_ROUNDS[len(ring)]
    order = [ring[place if place == last else (place + turn) % last] for place in places]
    return [dict(zip(SEATS, order[at : at + 4], strict=True)) for at in range(0, len(ring), 4)]


def _choose_partners(ring: Sequence[str | None], partnered: Counter[Pair]) -> list[Pair]:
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

    # The ring is in a random order already, so this draw may be the same in every drive.
    drawn = random.Random(opposed.total()).sample(pairs, len(pairs))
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
