"""Edit, start, close or delete a tournament for its host."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_on_conflict, retry_or_replay
from whist_api.core.tokens import digest
from whist_api.db.writes import Write, execute_writes
from whist_api.features.tournaments.models import Status, Tournament
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service import closing
from whist_api.features.tournaments.service.access import changing, load_tournament
from whist_api.features.tournaments.service.creating import (
    Links,
    links_for,
    refuse_any,
    wrong_times,
)
from whist_api.features.tournaments.service.rounds import start_round
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.types import Millis


def edit_tournament(context: Context, tournament_id: str, changes: Mapping[str, Any]) -> None:
    def attempt() -> None:
        tournament = closing.load_unclosed(context, tournament_id)
        new = {name: value for name, value in changes.items() if value != getattr(tournament, name)}
        _check_times(tournament, new, context.now())
        if "starts_at" in new:
            new["scheduled"] = new["starts_at"] is not None
        if new:
            with changing(context, tournament) as tx:
                tournaments.edit(tx, tournament, **new)

    retry_on_conflict(attempt)


def _check_times(tournament: Tournament, new: Mapping[str, Any], now: Millis) -> None:
    is_open = tournament.status is Status.OPEN
    if "starts_at" in new and not is_open:
        raise Refused(Reason("start_is_past"))
    errors = wrong_times(new.get("starts_at"), new.get("closes_at"), now)
    starts_at = new.get("starts_at", tournament.starts_at) if is_open else None
    if not errors and starts_at and starts_at >= new.get("closes_at", tournament.closes_at):
        errors["starts_at" if "starts_at" in new else "closes_at"] = Reason("starts_after_close")
    refuse_any(errors)


def replace_links(context: Context, request: IdempotentRequest, tournament_id: str) -> Links:
    """Make a new invite and spectator token. The standings are still wanted after the close."""

    def attempt() -> None:
        invite, spectator_token = map(digest, links_for(request))
        with context.database.transaction() as tx:
            tournaments.replace_links(tx, tournament_id, invite, spectator_token)
            request.save_receipt(context, tx, tournament_id)

    retry_or_replay(context, request, attempt, replay=lambda _: None)
    return links_for(request)


def start_tournament(context: Context, request: IdempotentRequest, tournament_id: str) -> None:
    def attempt() -> None:
        tournament = closing.load_unclosed(context, tournament_id)
        receipt = request.receipt_writes(context, tournament_id)
        if not tournament.is_drive:
            open_boards(context, tournament, receipt)
        elif tournament.round:
            raise Refused(Reason("already_started"))
        elif not tournament.entrants:
            raise Refused(Reason("no_entrants"))
        else:
            start_round(context, tournament, receipt)

    retry_or_replay(context, request, attempt, replay=lambda _: None)


def open_boards(context: Context, duplicate: Tournament, receipt: Sequence[Write] = ()) -> None:
    """Let a duplicate be played, if it was waiting for its start."""
    with changing(context, duplicate) as tx:
        if duplicate.scheduled:
            tournaments.edit(tx, duplicate, scheduled=False)
        execute_writes(tx, receipt)


def close_tournament(context: Context, request: IdempotentRequest, tournament_id: str) -> None:
    def attempt() -> None:
        receipt = request.receipt_writes(context, tournament_id)
        closing.close(context, load_tournament(context, tournament_id), receipt)

    retry_or_replay(context, request, attempt, replay=lambda _: None)
    closing.abandon_hands(context, tournament_id)


def close_unstartable(context: Context, host_id: str) -> None:
    """Close the drives that were waiting for a host who is being deleted."""
    for tournament_id in tournaments.list_unstartable(context.database, host_id):
        with suppress(Refused):  # it has gone
            close_tournament(context, IdempotentRequest(), tournament_id)


def delete_tournament(context: Context, tournament_id: str) -> None:
    close_tournament(context, IdempotentRequest(), tournament_id)
    with context.database.transaction() as tx:
        tournaments.mark_deleted(tx, tournament_id)
    # From now on the clear-up job is deleting the same matches.
    retry_on_conflict(lambda: closing.delete_matches(context, tournament_id))
