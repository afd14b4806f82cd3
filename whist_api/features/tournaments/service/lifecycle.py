"""Create, start, close or delete a tournament for its host."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from whist_api.core.context import Context
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.core.idempotency import IdempotentRequest, retry_on_conflict, retry_or_replay
from whist_api.core.tokens import TokenKind, digest, new_id
from whist_api.features.accounts.models import Caller
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service import check_may_create
from whist_api.features.tournaments.models import Format, Tournament
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service import closing
from whist_api.features.tournaments.service.access import load_tournament
from whist_api.features.tournaments.service.boards import duplicate_boards, given_boards
from whist_api.features.tournaments.service.hands import start_round
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.rules.settings import SHARED, Settings, TrumpRule
from whist_api.rules.setup import GivenDeal, StockedDeal
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY

MAX_BOARDS = 64
MAX_DAYS = 366
MAX_FOR_A_PLAYER, MAX_FOR_A_KEY = 50, 10_000  # that have not closed
_ONE_HAND = replace(SHARED, trump=TrumpRule.ROTATION, target=None, hands=1)
_DEFAULTS = {Format.DUPLICATE: _ONE_HAND, Format.DRIVE: replace(_ONE_HAND, turn_seconds=30)}


@dataclass(frozen=True, slots=True)
class NewTournament:
    """Describes a tournament as a client asked for it."""

    format: Format
    name: str | None = None
    boards: int | None = None
    deals: Sequence[GivenDeal] = ()
    closes_at: Millis | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)


def create_tournament(
    context: Context, caller: Caller, request: IdempotentRequest, wanted: NewTournament
) -> tuple[Tournament, str]:
    """Create a tournament, and return it with its invite."""
    check_may_create(context, caller.key_id)
    settings = replace(_DEFAULTS[wanted.format], **wanted.settings)

    def invite() -> str:
        return request.token_factory().token(TokenKind.INVITE)

    def create() -> Tournament:
        now = context.now()
        if errors := _contradictions(wanted, settings, now):
            raise Invalid("conflicting_settings", errors.items())
        boards = COSTLY_WORK.run(_boards, wanted, settings)
        _check_room(context, caller)
        tournament = Tournament(
            id=new_id(),
            name=wanted.name,
            format=wanted.format,
            boards=wanted.boards or len(boards),
            settings=settings,
            prearranged=bool(wanted.deals),
            invite_digest=digest(invite()),
            host_player_id=caller.player.id if caller.player else None,
            key_id=caller.key_id,
            created_at=now,
            closes_at=wanted.closes_at or now + 7 * DAY,
        )
        with context.database.transaction() as tx:
            if caller.player:
                lock_player_row(tx, caller.player.id)
            request.save_receipt(context, tx, tournament.id)
            tournaments.insert_tournament(tx, tournament, boards)
        return tournament

    tournament = retry_or_replay(
        context, request, create, lambda receipt: load_tournament(context, receipt.subject_id)
    )
    return tournament, invite()


def start_tournament(
    context: Context, request: IdempotentRequest, tournament_id: str
) -> Tournament:
    def start() -> None:
        tournament = closing.load_unclosed(context, tournament_id)
        if not tournament.is_drive:
            with context.database.transaction() as tx:
                request.save_receipt(context, tx, tournament_id)
        elif tournament.round:
            raise Refused(Reason("already_started"))
        elif not tournament.entrants:
            raise Refused(Reason("no_entrants"))
        else:
            start_round(context, tournament, request.receipt_writes(context, tournament_id))

    retry_or_replay(context, request, start, replay=lambda _: None)
    return load_tournament(context, tournament_id)


def close_tournament(
    context: Context, request: IdempotentRequest, tournament_id: str
) -> Tournament:
    def close() -> None:
        receipt = request.receipt_writes(context, tournament_id)
        closing.close(context, load_tournament(context, tournament_id), receipt)

    retry_or_replay(context, request, close, replay=lambda _: None)
    closing.abandon_hands(context, tournament_id)
    return load_tournament(context, tournament_id)


def delete_tournament(context: Context, tournament_id: str) -> None:
    close_tournament(context, IdempotentRequest(), tournament_id)
    with context.database.transaction() as tx:
        tournaments.mark_deleted(tx, tournament_id)
    # From now on the clear-up job is deleting the same matches.
    retry_on_conflict(lambda: closing.delete_matches(context, tournament_id))


def _contradictions(wanted: NewTournament, settings: Settings, now: Millis) -> dict[str, Reason]:
    errors = {}
    if bool(wanted.boards) == bool(wanted.deals):
        errors["boards"] = Reason("boards_or_deals")
    if wanted.closes_at is not None and not now < wanted.closes_at <= now + MAX_DAYS * DAY:
        errors["closes_at"] = Reason("wrong_closing_time", days=MAX_DAYS)
    if wanted.format is Format.DRIVE:
        if wanted.deals:
            errors["deals"] = Reason("not_in_a_drive", variant="deals")
        if settings.trump is TrumpRule.TURN_UP:
            errors["settings.trump"] = Reason("not_in_a_drive", variant="turn_up")
        if settings.turn_seconds is None:
            errors["settings.turn_seconds"] = Reason("not_in_a_drive", variant="no_clock")
    return errors


def _boards(wanted: NewTournament, settings: Settings) -> list[StockedDeal]:
    if wanted.format is Format.DRIVE:
        return []
    if wanted.boards:
        return duplicate_boards(wanted.boards, settings.trump)
    return given_boards(wanted.deals, settings.trump)


def _check_room(context: Context, caller: Caller) -> None:
    assert caller.owner_id
    limit = MAX_FOR_A_KEY if caller.is_key else MAX_FOR_A_PLAYER
    if tournaments.count_unclosed(context.database, caller.owner_id, caller.is_key) >= limit:
        raise Refused(Reason("too_many_tournaments", max=limit))
