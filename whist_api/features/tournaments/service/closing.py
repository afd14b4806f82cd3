"""Close a tournament, and clear up its matches a batch at a time."""

from collections.abc import Sequence
from contextlib import suppress

from whist_api.core.context import Context
from whist_api.db.writes import Write, execute_writes
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service.access import MatchNotFound, load_match
from whist_api.features.matches.service.delete import delete_version
from whist_api.features.matches.service.update import Change, update_match
from whist_api.features.tournaments.models import Tournament, TournamentClosed
from whist_api.features.tournaments.queries import entries, hands, tournaments
from whist_api.features.tournaments.service.access import changing, load_tournament
from whist_api.features.webhooks.service.outbox import webhook_writes
from whist_api.rules import hosting
from whist_api.rules.reasons import Reason, Refused
from whist_api.runtime.concurrency import cooperative

_BATCH = 100


def close(context: Context, tournament: Tournament, receipt: Sequence[Write] = ()) -> None:
    """Make the standings final, or raise WriteConflict if another request just has."""
    now = context.now()
    news = [TournamentClosed(tournament.id, tournament.format, tournament.external_id)]
    with changing(context, tournament) as tx:
        if not tournament.closed:
            if broken_round := tournaments.close(tx, tournament.id, now):
                entries.strike_round(tx, tournament.id, broken_round)
            entries.unseat_all(tx, tournament.id)
            execute_writes(tx, webhook_writes(tournament.key_id, news, now))
        execute_writes(tx, receipt)


def load_unclosed(context: Context, tournament_id: str) -> Tournament:
    tournament = load_tournament(context, tournament_id)
    if is_over(context, tournament):
        raise Refused(Reason("tournament_closed"))
    return tournament


def is_over(context: Context, tournament: Tournament) -> bool:
    """Return True if it is closed, or the background job is about to close it."""
    return tournament.closed or context.now() >= tournament.closes_at


def abandon_hands(context: Context, tournament_id: str) -> None:
    """Abandon a batch of a closed tournament's hands. It stays due until none is left."""
    database = context.database
    in_play = hands.list_match_ids(database, tournament_id, _BATCH, only_in_play=True)
    for match_id in cooperative(in_play):
        abandon_match(context, match_id)
    if len(in_play) < _BATCH:
        with database.transaction() as tx:
            tournaments.clear_due_at(tx, tournament_id)


def delete_matches(context: Context, tournament_id: str) -> None:
    """Delete a batch of a deleted tournament's matches and, with the last of them, itself."""
    database = context.database
    match_ids = hands.list_match_ids(database, tournament_id, _BATCH)
    for match_id, version in cooperative(matches.find_versions(database, match_ids).items()):
        delete_version(context, match_id, version)
    with database.transaction() as tx:
        if len(match_ids) < _BATCH:
            tournaments.delete_tournament(tx, tournament_id)
        else:
            hands.delete_hands(tx, match_ids)


def abandon_match(context: Context, match_id: str) -> None:
    with suppress(MatchNotFound):  # the tournament is being deleted
        update_match(context, load_match(context, match_id), _abandon)


def _abandon(stored: StoredMatch) -> Change:
    if stored.table.over:
        return Change(stored)
    return Change(stored.with_match(hosting.abandon(stored.match)))
