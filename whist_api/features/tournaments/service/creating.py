"""Check what a host asks for, and make the tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from whist_api.core.context import Context
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import TokenKind, digest, new_id
from whist_api.features.accounts.models import Caller
from whist_api.features.accounts.queries import lock_player_row
from whist_api.features.accounts.service import check_may_create
from whist_api.features.tournaments.models import Format, Movement, Tournament
from whist_api.features.tournaments.queries import tournaments
from whist_api.features.tournaments.service.access import load_tournament
from whist_api.features.tournaments.service.boards import duplicate_boards, given_boards
from whist_api.rules.names import clean_name
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.rules.settings import SHARED, Settings, TrumpRule
from whist_api.rules.setup import GivenDeal, StockedDeal
from whist_api.rules.types import Json, Millis
from whist_api.runtime.clock import DAY

MAX_BOARDS = 64
MAX_DAYS = 366
MAX_FOR_A_PLAYER, MAX_FOR_A_KEY = 50, 10_000  # that have not closed
_ONE_HAND = replace(SHARED, trump=TrumpRule.ROTATION, target=None, hands=1)
DEFAULT_SETTINGS = {
    Format.DUPLICATE: _ONE_HAND,
    Format.PAIRS: replace(_ONE_HAND, turn_seconds=60),
    Format.DRIVE: replace(_ONE_HAND, turn_seconds=30),
}


@dataclass(frozen=True, slots=True)
class NewTournament:
    """Describes a tournament as a client asked for it."""

    format: Format
    name: str | None = None
    boards: int | None = None
    deals: Sequence[GivenDeal] = ()
    starts_at: Millis | None = None
    closes_at: Millis | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    movement: Movement | None = None
    late_entry: bool = False
    external_id: str | None = None
    metadata: Json | None = None

    @property
    def full_settings(self) -> Settings:
        return replace(DEFAULT_SETTINGS[self.format], **self.settings)


class Links(NamedTuple):
    invite: str
    spectator_token: str


def links_for(request: IdempotentRequest) -> Links:
    factory = request.token_factory()
    return Links(factory.token(TokenKind.INVITE), factory.token(TokenKind.SPECTATOR))


def create_tournament(
    context: Context, caller: Caller, request: IdempotentRequest, wanted: NewTournament
) -> tuple[Tournament, Links]:
    check_may_create(context, caller.key_id)

    def create() -> Tournament:
        now = context.now()
        refuse_any(contradictions(wanted) | wrong_times(wanted.starts_at, wanted.closes_at, now))
        boards, links = COSTLY_WORK.run(_boards, wanted), links_for(request)
        _check_room(context, caller)
        tournament = Tournament(
            id=new_id(),
            name=wanted.name,
            format=wanted.format,
            boards=wanted.boards or len(boards),
            settings=wanted.full_settings,
            prearranged=bool(wanted.deals),
            invite_digest=digest(links.invite),
            spectator_digest=digest(links.spectator_token),
            host_player_id=caller.player_id,
            key_id=caller.key_id,
            created_at=now,
            starts_at=wanted.starts_at,
            scheduled=wanted.starts_at is not None,
            closes_at=wanted.closes_at or (wanted.starts_at or now) + 7 * DAY,
            movement=wanted.movement or Movement.PROGRESSIVE,
            late_entry=wanted.late_entry,
            external_id=wanted.external_id,
            metadata=wanted.metadata,
            labels=[clean_name(deal.label) for deal in wanted.deals],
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
    return tournament, links_for(request)


def refuse_any(errors: Mapping[str, Reason]) -> None:
    if errors:
        raise Invalid("conflicting_settings", errors.items())


def wrong_times(
    starts_at: Millis | None, closes_at: Millis | None, now: Millis
) -> dict[str, Reason]:
    """Return what is wrong with the times that a client gave, by field."""
    errors = {}
    if starts_at is not None and not now < starts_at <= now + MAX_DAYS * DAY:
        errors["starts_at"] = Reason("wrong_starting_time", days=MAX_DAYS)
    if closes_at is not None and not now < closes_at <= now + MAX_DAYS * DAY:
        errors["closes_at"] = Reason("wrong_closing_time", days=MAX_DAYS)
    if not errors and starts_at and closes_at and starts_at >= closes_at:
        errors["starts_at"] = Reason("starts_after_close")
    return errors


def contradictions(wanted: NewTournament) -> dict[str, Reason]:
    """Return what does not fit the format, by field."""
    errors, settings = {}, wanted.full_settings
    if bool(wanted.boards) == bool(wanted.deals):
        errors["boards"] = Reason("boards_or_deals")
    if wanted.format is Format.DRIVE:
        if wanted.deals:
            errors["deals"] = Reason("not_in_a_drive", variant="deals")
        if settings.trump is TrumpRule.TURN_UP:
            errors["settings.trump"] = Reason("not_in_a_drive", variant="turn_up")
        if settings.turn_seconds is None:
            errors["settings.turn_seconds"] = Reason("not_in_a_drive", variant="no_clock")
    else:
        given = [name for name in ("movement", "late_entry") if getattr(wanted, name)]
        errors |= dict.fromkeys(given, Reason("only_in_a_drive"))
    if wanted.format is Format.PAIRS and settings.turn_seconds is None:
        errors["settings.turn_seconds"] = Reason("needs_a_clock")
    return errors


def _boards(wanted: NewTournament) -> list[StockedDeal]:
    if wanted.format is Format.DRIVE:
        return []
    if wanted.boards:
        return duplicate_boards(wanted.boards, wanted.full_settings.trump)
    return given_boards(wanted.deals, wanted.full_settings.trump)


def _check_room(context: Context, caller: Caller) -> None:
    assert caller.owner_id
    limit = MAX_FOR_A_KEY if caller.is_key else MAX_FOR_A_PLAYER
    if tournaments.count_unclosed(context.database, caller.owner_id, caller.is_key) >= limit:
        raise Refused(Reason("too_many_tournaments", max=limit))
