"""Start a match: a new one, or the successor of another."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from whist_api.core.context import Context
from whist_api.core.fair_queue import COSTLY_WORK
from whist_api.core.hard_loader import HARD, HardNotReady
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import TokenFactory, TokenKind, digest, new_id
from whist_api.db.receipts import Receipt
from whist_api.db.writes import Write
from whist_api.features.accounts import queries as accounts
from whist_api.features.accounts.models import Caller, Player, PlayerDeleted
from whist_api.features.accounts.service import check_may_create
from whist_api.features.matches.models import HOST, Credentials, StoredMatch
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service import rated
from whist_api.features.matches.service.access import (
    MatchAccess,
    Permission,
    authorize,
    load_match,
    reload_with_events,
)
from whist_api.features.matches.service.computers import play_computer_turns
from whist_api.features.matches.service.kept_seats import find_guests
from whist_api.features.matches.service.seating import seat_name
from whist_api.features.matches.service.update import Change, hook_writes, update_match
from whist_api.rules import flow, hosting, seating
from whist_api.rules.clock import set_deadline
from whist_api.rules.match import Match
from whist_api.rules.occupants import Controller, GivenSeat, controllers_for, default_name
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.setup import Setup
from whist_api.rules.table import Control
from whist_api.rules.types import Json
from whist_api.runtime.concurrency import cooperative


@dataclass(frozen=True, slots=True)
class NewMatch:
    """Describes a match as a client asked for it."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    seats: Mapping[Seat, GivenSeat] = field(default_factory=dict)
    player_ids: Mapping[Seat, str] = field(default_factory=dict)
    handles: Mapping[Seat, str] = field(default_factory=dict)
    setup: Setup = field(default_factory=Setup)
    external_id: str | None = None
    metadata: Json | None = None
    control: Control = Control.STANDARD
    fill_after_seconds: int | None = None
    remember_settings: bool = True
    rated: bool = False


@dataclass(frozen=True, slots=True)
class Tokens:
    host: str
    spectator: str
    seats: Mapping[Seat, str]
    invites: Mapping[Seat, str]


def create_match(
    context: Context, caller: Caller, request: IdempotentRequest, wanted: NewMatch
) -> tuple[Tokens, MatchAccess]:
    check_may_create(context, caller.key_id)
    controllers = controllers_for(wanted.seats)
    if wanted.rated:
        rated.check_may_be_rated(caller, controllers, wanted.settings, wanted.setup)
    with_secrets = {seat: controllers[seat] for seat in controllers if seat not in wanted.handles}

    def host(tokens: Tokens) -> str:
        # A key is shown more than the host token is.
        return caller.token if caller.is_key and caller.token else tokens.host

    def create() -> tuple[Tokens, MatchAccess]:
        seated = _seated_players(context, caller, wanted, controllers)
        kept = find_guests(context, caller, wanted.handles, controllers, seated)
        seats = dict(wanted.seats)
        for seat, player in seated.items():
            given = seats.get(seat, GivenSeat())
            name, has_alias = seat_name(given.name, player)
            seats[seat] = replace(given, name=name, has_alias=has_alias)
        new_match = partial(
            flow.new_match,
            new_id(),
            context.now(),
            {**wanted.settings, **rated.NO_HELP} if wanted.rated else wanted.settings,
            seats,
            wanted.setup,
            wanted.control,
            wanted.fill_after_seconds,
            wanted.rated,
        )
        match = COSTLY_WORK.run(new_match) if wanted.setup.deals else new_match()

        tokens = _make_tokens(request.token_factory(), with_secrets)
        credentials = Credentials(
            host=digest(tokens.host),
            spectator=digest(tokens.spectator),
            seats={seat: digest(token) for seat, token in tokens.seats.items()},
            invites={seat: digest(invite) for seat, invite in tokens.invites.items()},
            kept=kept,
            players={seat: player.id for seat, player in seated.items()},
            host_player_id=caller.player.id if caller.player else None,
            key_id=caller.key_id,
            host_seat=None if caller.token else next(iter(tokens.seats), None),
        ).given_to(caller.device_id, [HOST, *seated])
        stored = StoredMatch(match, credentials, wanted.external_id, wanted.metadata)
        [stored], writes = start_matches(context, [stored])
        if caller.player and wanted.settings and wanted.remember_settings:
            player_id, settings = caller.player.id, match.table.settings
            if wanted.rated:  # the player did not choose to go without help
                own = caller.player.settings
                settings = replace(settings, undo=own.undo, hints=own.hints)
            writes.append(partial(accounts.save_settings, player_id=player_id, settings=settings))
        # In order of id, so that two matches of the same players cannot deadlock.
        involved = {player.id for player in (*seated.values(), caller.player) if player}
        locks = [
            partial(accounts.lock_player_row, player_id=one, even_if_suspended=one not in involved)
            for one in sorted(involved | {guest.player_id for guest in kept.values()})
        ]
        receipt = request.receipt_writes(context, match.table.id)
        try:
            context.database.write(*locks, *receipt, *writes)
        except PlayerDeleted:
            _seated_players(context, caller, wanted, controllers)  # tells a key which one
            raise
        return tokens, authorize(
            context, stored, host(tokens), Permission.READ, stored.match.events
        )

    def replay(receipt: Receipt) -> tuple[Tokens, MatchAccess]:
        tokens = _make_tokens(request.token_factory(), with_secrets)
        return tokens, _read_from_start(context, receipt.subject_id, host(tokens))

    tokens, access = retry_or_replay(context, request, create, replay)
    rated.abandon_other_solos(context, access.stored)
    return tokens, access


def restart_match(context: Context, access: MatchAccess, request: IdempotentRequest) -> MatchAccess:
    """Return the successor of a match, which is created now unless it already has one."""

    def change(stored: StoredMatch) -> Change:
        if stored.table.next_match_id:
            if matches.find(context.database, stored.table.next_match_id) is None:
                raise Refused(Reason("not_found", variant="successor"))
            return Change(stored)
        check_may_create(context, live_key_of(context, stored))

        players = _players_by_seat(context, stored)
        match, names = _without_suspended(stored.match, players), _current_names(stored, players)
        ended, successor = hosting.restart(
            match, new_id(), context.now(), names, asked_by=access.role
        )
        credentials = replace(
            stored.credentials, former_players={}, departures={}, substitutes=frozenset()
        )
        for seat in successor.table.seats_of(Controller.COMPUTER):
            credentials = credentials.without_seat(seat, is_dealt=False)
        _, writes = start_matches(context, [stored.with_match(successor, credentials)])
        return Change(stored.with_match(ended), writes)

    ended = update_match(context, access.stored, change, access, request).stored.table
    assert ended.next_match_id
    successor = _read_from_start(context, ended.next_match_id, access.token)
    rated.abandon_other_solos(context, successor.stored)
    return successor


def live_key_of(context: Context, stored: StoredMatch) -> str | None:
    """Return the id of the match's API key, unless it has none or that was revoked."""
    key_id = stored.credentials.key_id
    return key_id if key_id and accounts.is_key_live(context.database, key_id) else None


def start_matches(
    context: Context, new: Iterable[StoredMatch]
) -> tuple[list[StoredMatch], list[Write]]:
    """Play new matches up to a person's turn. Return them, and the writes that store them."""
    started = [
        stored.with_match(set_deadline(_opened(stored.match), context.now()))
        for stored in cooperative(new)
    ]
    hooks = hook_writes(context, [(None, stored) for stored in started])
    return started, [*matches.insert_matches(started, context.now()), *hooks]


def _opened(match: Match) -> Match:
    if match.table.settings.difficulty is Difficulty.HARD:
        HARD.prepare()  # it can load while the players look at their cards
    try:
        return play_computer_turns(match)
    except HardNotReady:
        HARD.wait()
    return play_computer_turns(match)


def _read_from_start(context: Context, match_id: str, token: str) -> MatchAccess:
    access = authorize(context, load_match(context, match_id), token, Permission.READ)
    return reload_with_events(context, access, after=0)


def _make_tokens(factory: TokenFactory, controllers: Mapping[Seat, Controller]) -> Tokens:
    def for_seats(controller: Controller, kind: TokenKind) -> dict[Seat, str]:
        seats = [seat for seat in controllers if controllers[seat] is controller]
        return {seat: factory.token(kind, seat) for seat in seats}

    return Tokens(
        host=factory.token(TokenKind.HOST),
        spectator=factory.token(TokenKind.SPECTATOR),
        seats=for_seats(Controller.CLIENT, TokenKind.SEAT),
        invites=for_seats(Controller.OPEN, TokenKind.INVITE),
    )


def _players_by_seat(context: Context, stored: StoredMatch) -> dict[Seat, Player]:
    seats = {player_id: seat for seat, player_id in stored.credentials.players.items()}
    return {seats[player.id]: player for player in accounts.find_players(context.database, seats)}


def _without_suspended(match: Match, players: Mapping[Seat, Player]) -> Match:
    """Decline the rematch for each suspended player."""
    for seat, player in players.items():
        if player.suspended and match.table.over:
            match = seating.leave(match, seat)
    return match


def _current_names(stored: StoredMatch, players: Mapping[Seat, Player]) -> dict[Seat, str]:
    return {
        seat: player.name or default_name(seat)
        for seat, player in players.items()
        if player.name_locked or not stored.table.seats[seat].has_alias
    }


def _seated_players(
    context: Context, caller: Caller, wanted: NewMatch, controllers: Mapping[Seat, Controller]
) -> dict[Seat, Player]:
    """Decide who sits where. A key may seat its own players; a player, only itself."""
    allowed = {caller.player.id: caller.player} if caller.player else {}
    if caller.is_key and wanted.player_ids:
        found = accounts.find_players(context.database, [*wanted.player_ids.values()])
        allowed = {player.id: player for player in found if player.key_id == caller.key_id}

    seated: dict[Seat, Player] = {}
    for seat, player_id in wanted.player_ids.items():
        name = f"seats.{seat}.player_id"
        if controllers[seat] is not Controller.CLIENT:
            raise Invalid.field("conflicting_settings", name, Reason("not_a_client"))
        if player_id not in allowed:
            reason = Reason("not_your_player", variant="key" if caller.is_key else "caller")
            raise Invalid.field("invalid_request", name, reason)
        if allowed[player_id] in seated.values():
            raise Invalid.field("conflicting_settings", name, Reason("player_seated_twice"))
        seated[seat] = allowed[player_id]

    clients = [seat for seat in controllers if controllers[seat] is Controller.CLIENT]
    if caller.player and clients and not seated:
        return {clients[0]: caller.player}
    return seated
