"""Move tournaments on by themselves. Every worker tries, and a guarded write lets one succeed."""

import random
from collections.abc import Callable
from contextlib import suppress

from gevent.pool import Pool

from whist_api.core.context import Context
from whist_api.core.fair_queue import CALLER
from whist_api.core.hard_loader import HARD
from whist_api.core.idempotency import retry_on_conflict
from whist_api.db.database import Unavailable
from whist_api.db.writes import WriteConflict
from whist_api.features.tournaments.models import Status, Tournament
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service import closing
from whist_api.features.tournaments.service.lifecycle import open_boards
from whist_api.features.tournaments.service.rounds import start_round
from whist_api.rules.settings import Difficulty
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY
from whist_api.runtime.concurrency import cooperative
from whist_api.runtime.logs import log

_BATCH = 100
_AT_ONCE = 8
_RETRY_AFTER: Millis = 10_000
_CLAIMED_FOR: Millis = 5000  # a round is that late if its worker dies while dealing it
_MISSED_AFTER: Millis = 3_600_000

Step = Callable[[Context, Tournament], None]


class _Advancing:
    def __init__(self) -> None:
        self.pool = Pool(_AT_ONCE)
        self.ids: set[str] = set()


def advance_tournaments(context: Context) -> Pool:
    """Give each due start, round or close a greenlet, so that none waits for a slow one."""
    advancing = context.instance(_Advancing)

    def advance(tournament_id: str) -> None:
        CALLER.set(tournament_id)  # its costly work takes its own turn
        try:
            _take_step(context, _advance, tournament_id)
        finally:
            advancing.ids.remove(tournament_id)

    for tournament_id in cooperative(_list_due(context, closed=False)):
        if tournament_id not in advancing.ids:
            advancing.ids.add(tournament_id)
            advancing.pool.spawn(advance, tournament_id)
    return advancing.pool


def clear_up_tournaments(context: Context) -> None:
    """End or delete closed tournaments' matches. That is slow, so no round waits behind it."""
    for tournament_id in cooperative(_list_due(context, closed=True)):
        _take_step(context, _clear_up, tournament_id)


def expire_tournaments(context: Context) -> None:
    if days := context.config.retention_days:
        with context.database.transaction() as tx:
            tournaments.mark_expired(tx, closed_before=context.now() - days * DAY)


def _list_due(context: Context, closed: bool) -> list[str]:
    due = tournaments.list_due(context.database, context.now(), _BATCH, closed)
    random.shuffle(due)  # each worker takes its own order, so that they seldom race
    return due


def _take_step(context: Context, step: Step, tournament_id: str) -> None:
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
        with suppress(Unavailable), context.database.transaction() as tx:
            tournaments.postpone(tx, tournament_id, context.now() + _RETRY_AFTER)


def _advance(context: Context, tournament: Tournament) -> None:
    now = context.now()
    step = _step_due(tournament, now)
    if step is None:
        with context.database.transaction() as tx:
            tournaments.reset_due_at(tx, tournament.id)
    elif step is not start_round:
        step(context, tournament)
    # While Hard loads, its drives stay due, and take no greenlet from the others.
    elif tournament.settings.difficulty is not Difficulty.HARD or HARD.prepare():
        with context.database.transaction() as tx:
            tournaments.claim(tx, tournament.id, now, now + _CLAIMED_FOR)
        retry_on_conflict(lambda: _advance_claimed(context, tournament.id))


def _advance_claimed(context: Context, tournament_id: str) -> None:
    latest = tournaments.find(context.database, tournament_id)
    if latest and (step := _step_due(latest, context.now())):
        step(context, latest)


def _step_due(tournament: Tournament, now: Millis) -> Step | None:
    if tournament.closed:
        return None
    if now >= tournament.closes_at:
        return closing.close
    if tournament.status is Status.OPEN:
        if tournament.starts_at is None or now < tournament.starts_at:
            return None
        if not tournament.is_drive:
            return open_boards
        # After an outage, a club's members are no longer there for the evening that it covered.
        is_missed = tournament.series_id and now > tournament.starts_at + _MISSED_AFTER
        return closing.close if is_missed or not tournament.entrants else start_round
    if not tournament.is_drive or tournament.hands_in_play:
        return None
    is_played_out = tournament.round == tournament.boards or not tournament.entrants
    return closing.close if is_played_out else start_round


def _clear_up(context: Context, tournament: Tournament) -> None:
    if tournament.deleted:
        closing.delete_matches(context, tournament.id)
    else:
        closing.abandon_hands(context, tournament.id)
