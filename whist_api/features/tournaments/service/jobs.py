"""Move tournaments on by themselves. Every worker tries, and a guarded write lets one succeed."""

import random
from collections.abc import Callable
from contextlib import suppress

from whist_api.core.context import Context
from whist_api.core.hard_loader import HARD
from whist_api.db.database import Unavailable
from whist_api.db.writes import WriteConflict
from whist_api.features.tournaments.models import Tournament
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service import closing
from whist_api.features.tournaments.service.hands import start_round
from whist_api.rules.settings import Difficulty
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative
from whist_api.runtime.logs import log

_BATCH = 100
_RETRY_MILLIS = 10_000


def advance_tournaments(context: Context) -> None:
    """Start the rounds and make the closes that are due."""
    _for_each_due(context, _advance, closed=False)


def clear_up_tournaments(context: Context) -> None:
    """End or delete closed tournaments' matches. That is slow, so no round waits behind it."""
    _for_each_due(context, _clear_up, closed=True)


def expire_tournaments(context: Context) -> None:
    if days := context.config.retention_days:
        with context.database.transaction() as tx:
            tournaments.mark_expired(tx, closed_before=context.now() - days * DAY)


def _for_each_due(
    context: Context, step: Callable[[Context, Tournament], None], closed: bool
) -> None:
    due = tournaments.list_due(context.database, context.now(), _BATCH, closed)
    random.shuffle(due)  # each worker takes its own order, so that they seldom race
    for tournament_id in cooperative(due):
        try:
            if tournament := tournaments.find(context.database, tournament_id):
                with suppress(WriteConflict):  # it is done, or is still due
                    step(context, tournament)
        except Unavailable as outage:
            # It may be only this one's row that is locked. It stays due.
            log.warning("database unavailable", chore="tournaments", cause=str(outage))
        except Exception:
            # One broken tournament must not stop the others.
            log.exception("tournament failed", tournament_id=tournament_id)
            with context.database.transaction() as tx:
                tournaments.postpone(tx, tournament_id, context.now() + _RETRY_MILLIS)


def _advance(context: Context, tournament: Tournament) -> None:
    between_rounds = tournament.round > 0 and tournament.hands_in_play == 0
    played_out = tournament.round == tournament.boards or tournament.entrants == 0
    if closing.is_over(context, tournament) or (between_rounds and played_out):
        closing.close(context, tournament)
    elif between_rounds and _can_deal_at_once(tournament):
        start_round(context, tournament)


def _can_deal_at_once(tournament: Tournament) -> bool:
    # Waiting for Hard would hold up every other tournament, so this one stays due instead.
    return tournament.settings.difficulty is not Difficulty.HARD or HARD.prepare()


def _clear_up(context: Context, tournament: Tournament) -> None:
    if tournament.deleted:
        closing.delete_matches(context, tournament.id)
    else:
        closing.abandon_hands(context, tournament.id)
