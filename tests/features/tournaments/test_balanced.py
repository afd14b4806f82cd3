import random
from collections import Counter
from itertools import combinations

import pytest

from whist_api.features.tournaments.service import balanced, movement
from whist_api.rules.seats import SEATS, Team


def seated(tables):
    return sorted(entry for table in tables for entry in table.values() if entry)


def rounds_of(count, rounds):
    entries, earlier = [f"e{number}" for number in range(count)], []
    for _ in range(rounds):
        tables = balanced.next_round(entries, earlier)
        assert (len(tables), seated(tables)) == ((count + 3) // 4, sorted(entries))
        earlier += tables
        yield entries, tables


@pytest.mark.parametrize("count", [*range(4, 41), pytest.param(400, marks=pytest.mark.slow)])
def test_nobody_repeats_a_partner_early_and_computers_are_shared_out(count):
    partners = {}
    for entries, tables in rounds_of(count, min(64, 2 * count)):
        for table in tables:
            for seat in SEATS:
                partners.setdefault(table[seat], Counter())[table[seat.partner]] += 1
        for entry in entries:
            times = [partners[entry][other] for other in entries if other != entry]
            assert max(times) - min(times) <= 1
        with_a_computer = [partners[entry][None] for entry in entries]
        assert max(with_a_computer) - min(with_a_computer) <= 1


def times_opposed(count):
    opposed = Counter()
    for _, tables in rounds_of(count, count - 1 + count % 2):
        for table in tables:
            opposed.update(frozenset([table[seat], table[seat.left]]) for seat in SEATS)
    return [opposed[frozenset(two)] for two in combinations(seated(tables), 2)]


@pytest.mark.parametrize("count", [4, 7, 8, 11, 12, 16, 20, 23, 24])
def test_in_a_small_room_of_full_tables_everyone_opposes_everyone_twice(count):
    assert {*times_opposed(count)} == {2}


@pytest.mark.parametrize("count", [10, 13, 18, 28])
def test_in_other_rooms_opponents_are_spread(count):
    times = times_opposed(count)
    # Two each would be perfect, and a random draw reaches six or more.
    assert max(times) <= 4
    assert sum(1 <= met <= 3 for met in times) >= 0.9 * len(times)


def progressive(entries, tables):
    moved = movement.next_round(tables, [Team.NORTH_SOUTH] * len(tables))
    return movement.with_newcomers(movement.with_only(moved, entries), entries)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("is_balanced", [True, False])
def test_as_people_come_and_go_every_seat_is_filled_and_nobody_sits_twice(seed, is_balanced):
    rng, everyone = random.Random(seed), [f"e{number}" for number in range(5 + 2 * seed)]
    entries, earlier, tables = everyone[::2], [], []
    for _ in range(16):
        if is_balanced:
            tables = balanced.next_round(entries, earlier)
            assert len(tables) == (len(entries) + 3) // 4
        else:
            tables = progressive(entries, tables)
        assert all(tuple(table) == SEATS for table in tables)
        assert seated(tables) == sorted(entries)
        earlier += tables
        changed = [one for one in everyone if (one in entries) != (rng.random() < 0.1)]
        entries = changed or entries


def test_a_latecomer_brings_no_repeated_partner():
    random.seed(1)
    entries, earlier = [f"e{number}" for number in range(11)], []
    for number in range(7):
        earlier += balanced.next_round(entries + ["late"] * (number >= 2), earlier)
    pairs = [frozenset([at[seat], at[seat.partner]]) for at in earlier for seat in SEATS[:2]]
    assert len(set(pairs)) == len(pairs)
