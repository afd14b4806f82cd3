import random

import pytest

from whist_api.features.tournaments.service.movement import first_round, next_round, with_only
from whist_api.rules.seats import SEATS, Seat, Team


def seated(tables):
    return [entry for table in tables for entry in table.values() if entry]


def partnerships(tables):
    pairs = [{table[seat], table[seat.partner]} for table in tables for seat in SEATS]
    return {frozenset(pair) for pair in pairs if None not in pair}


@pytest.mark.parametrize("count", range(1, 51))
def test_every_seat_is_filled_once_and_everyone_changes_partner(count):
    rng, entries = random.Random(count), [f"e{number}" for number in range(count)]
    tables = first_round(entries)
    assert len(seated(tables[:-1])) == 4 * (len(tables) - 1)
    for _ in range(24):
        assert len(tables) == (count + 3) // 4
        assert all(tuple(table) == SEATS for table in tables)
        assert sorted(seated(tables)) == sorted(entries)
        entries = [entry for entry in entries if rng.random() > 0.02]
        before = tables
        tables = with_only(next_round(tables, rng.choices([*Team], k=len(tables))), entries)
        assert not partnerships(before) & partnerships(tables)


def test_winners_go_opposite_ways_and_losers_stay():
    tables = first_round([f"{seat[0]}{number}" for number in (1, 2, 3) for seat in SEATS])
    moved = next_round(tables, [Team.NORTH_SOUTH, Team.EAST_WEST, Team.NORTH_SOUTH])
    assert [[table[seat] for seat in Seat] for table in moved] == [
        ["e1", "s3", "e2", "w1"],
        ["n2", "s1", "n3", "s2"],
        ["e3", "w2", "n1", "w3"],
    ]
