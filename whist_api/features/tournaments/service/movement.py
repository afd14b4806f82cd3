"""Decide who sits where in a progressive drive, in which the winners move on."""

from collections.abc import Collection, Mapping, Sequence

from whist_api.rules.seats import SEATS, Seat, Team

# The entry in each seat of one table. None is a computer.
Seating = Mapping[Seat, str | None]


def first_round(entries: Sequence[str]) -> list[Seating]:
    """Fill tables in the order given. Computers fill the last."""
    places = [*entries, *[None] * (-len(entries) % len(SEATS))]
    return [
        dict(zip(SEATS, places[start : start + len(SEATS)], strict=True))
        for start in range(0, len(places), len(SEATS))
    ]


def next_round(tables: Sequence[Seating], winners: Sequence[Team]) -> list[Seating]:
    """Move the winners opposite ways round the ring, and keep the losers as opponents."""
    moved: list[dict[Seat, str | None]] = [{} for _ in tables]
    for number, (table, winning) in enumerate(zip(tables, winners, strict=True)):
        for seat, entry in table.items():
            south_or_west = seat in (Seat.SOUTH, Seat.WEST)
            if seat.team is not winning:
                moved[number][Seat.EAST if south_or_west else Seat.SOUTH] = entry
            elif south_or_west:
                moved[(number + 1) % len(tables)][Seat.WEST] = entry
            else:
                moved[number - 1][Seat.NORTH] = entry
    return [{seat: table[seat] for seat in SEATS} for table in moved]


def with_newcomers(tables: Sequence[Seating], entries: Collection[str]) -> list[Seating]:
    """Give each entry that has no seat the place of a computer, or else one at a new table."""
    seated = {entry for table in tables for entry in table.values()}
    waiting = iter([entry for entry in entries if entry not in seated])
    # The fullest tables come first, so that a newcomer has company.
    filled = [dict(table) for table in tables]
    for table in sorted(filled, key=lambda table: [*table.values()].count(None)):
        table.update({seat: entry or next(waiting, None) for seat, entry in table.items()})
    return [*filled, *first_round([*waiting])]


def with_only(tables: Sequence[Seating], entries: Collection[str]) -> list[Seating]:
    """Put a computer in the place of anyone who is not in `entries`."""
    return [
        {seat: entry if entry in entries else None for seat, entry in table.items()}
        for table in tables
    ]
