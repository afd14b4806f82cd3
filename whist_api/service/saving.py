"""Saving a change together with all that follows from it."""

from collections.abc import Sequence

from whist_api.rules import clock
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.table import Table
from whist_api.service import computers, webhooks
from whist_api.service.context import Context
from whist_api.storage import listings, matches, players
from whist_api.storage.database import Write
from whist_api.storage.notices import EVERYONE, Notice
from whist_api.storage.players import Record
from whist_api.storage.stored import StoredMatch


def played_on(context: Context, stored: StoredMatch) -> StoredMatch:
    """The match once the computers have replied and the next clock is running."""
    match = computers.reply(stored.match)
    return stored.with_match(clock.wind(match, context.now()))


def creating(context: Context, stored: StoredMatch) -> list[Write]:
    now = context.now()
    return [
        *matches.creating(stored, now),
        *listings.following(None, stored, now),
        *webhooks.following(None, stored, now),
    ]


def save(
    context: Context, before: StoredMatch, after: StoredMatch, also: Sequence[Write] = ()
) -> StoredMatch:
    """Let the computers reply, and commit it all unless `before` is out of date (LostRace)."""
    if after is before:
        if also:
            context.database.write(*also)
        return before

    after = played_on(context, after)
    table, now = after.table, context.now()
    # Anyone's token may have died with a change of locks, so all waiters must look.
    everyone = table.over or after.locks is not before.locks
    notice = Notice(table.id, table.version, EVERYONE if everyone else ",".join(table.waiting_for))
    writes = [
        *matches.updating(context.database, after, before.table.version, now, notice),
        *listings.following(before, after, now),
        *webhooks.following(before, after, now),
        *_counting(before, after),
        *also,
    ]
    with context.waiters.saving(notice, after):
        context.database.write(*writes)
    return after


def _counting(before: StoredMatch, after: StoredMatch) -> list[Write]:
    """Add a match to its players' records, in the one write that finishes it."""
    table = after.table
    if table.outcome is None or before.table.outcome or table.prearranged:
        return []
    winner, writes = table.outcome.winner, []
    # In order of id, so that two matches of the same players cannot deadlock.
    for seat, player_id in sorted(after.locks.players.items(), key=lambda tie: tie[1]):
        result = "drawn" if winner is None else "won" if winner is seat.team else "lost"
        writes.append(players.counting(player_id, _opposition(table, seat), Record(**{result: 1})))
    return writes


def _opposition(table: Table, seat: Seat) -> Difficulty:
    """The weaker computer opponent's level, or against two people the match's setting."""
    faced = [table.seats[opponent].difficulty for opponent in seat.opponents]
    return next((level for level in Difficulty if level in faced), table.settings.difficulty)
