"""Starting matches, afresh or as the successor of another."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from whist_api.rules import flow, hosting
from whist_api.rules.occupants import Controller, GivenSeat, controllers_for
from whist_api.rules.reasons import Invalid, Json, Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.setup import Setup
from whist_api.service import access, reading, saving
from whist_api.service.access import Caller, Need, Visit
from whist_api.service.context import Context
from whist_api.service.once import Intent, once
from whist_api.service.tokens import Kind, Mint, digest, new_id
from whist_api.storage import keys, players
from whist_api.storage.players import Player
from whist_api.storage.receipts import Receipt
from whist_api.storage.stored import Locks, StoredMatch

_KEY_REQUIRED = Reason(
    "invalid_token", "On this server, creating takes an API key or one of its players."
)


@dataclass(frozen=True, slots=True)
class MatchRequest:
    settings: Mapping[str, Any] = field(default_factory=dict)
    seats: Mapping[Seat, GivenSeat] = field(default_factory=dict)
    player_ids: Mapping[Seat, str] = field(default_factory=dict)
    setup: Setup = field(default_factory=Setup)
    external_id: str | None = None
    metadata: Json | None = None


@dataclass(frozen=True, slots=True)
class Tokens:
    host: str
    spectator: str
    seats: Mapping[Seat, str]
    invites: Mapping[Seat, str]


def may_create(context: Context, caller: Caller) -> None:
    if context.config.require_key and caller.key_id is None:
        raise Refused(_KEY_REQUIRED)


def create(
    context: Context, caller: Caller, intent: Intent, request: MatchRequest
) -> tuple[Tokens, Visit]:
    controllers = controllers_for(request.seats)

    def attempt() -> tuple[Tokens, Visit]:
        seated = _seated_players(context, caller, request, controllers)
        seats = dict(request.seats)
        for seat, player in seated.items():
            given = seats.get(seat, GivenSeat())
            seats[seat] = replace(given, name=given.name or player.name)
        match = flow.new_match(new_id(), context.now(), request.settings, seats, request.setup)

        tokens = _tokens(intent.mint(), controllers)
        locks = Locks(
            host=digest(tokens.host),
            spectator=digest(tokens.spectator),
            seats={seat: digest(token) for seat, token in tokens.seats.items()},
            invites={seat: digest(invite) for seat, invite in tokens.invites.items()},
            players={seat: player.id for seat, player in seated.items()},
            host_player_id=caller.player.id if caller.player else None,
            key_id=caller.key_id,
        )
        stored = StoredMatch(match, locks, request.external_id, request.metadata)
        stored = saving.played_on(context, stored)
        writes = saving.creating(context, stored) + intent.receipting(context, match.table.id)
        if caller.player:
            writes.append(players.setting(caller.player.id, match.table.settings))
        context.database.write(*writes)
        return tokens, Visit(tokens.host, Need.HOST, True, stored, stored.match.events)

    def replay(receipt: Receipt) -> tuple[Tokens, Visit]:
        tokens = _tokens(intent.mint(), controllers)
        return tokens, _open_from_start(context, receipt.subject_id, tokens.host)

    return once(context, intent, attempt, replay)


def restart(context: Context, visit: Visit, intent: Intent) -> Visit:
    """The successor of a match, made now unless it already has one."""
    attempts = access.visits(context, visit)

    def attempt() -> Visit:
        current = next(attempts)
        before = current.stored
        next_id = before.table.next_match_id or new_id()
        receipt = intent.receipting(context, next_id)
        if before.table.next_match_id:
            found = _open_from_start(context, next_id, visit.token)
            saving.save(context, before, before, receipt)
            return found
        if context.config.require_key and not keys.is_live(context.database, before.locks.key_id):
            raise Refused(_KEY_REQUIRED)

        ended, match = hosting.restart(before.match, next_id, context.now())
        successor = saving.played_on(context, before.with_match(match))
        writes = saving.creating(context, successor) + receipt
        saving.save(context, before, before.with_match(ended), writes)
        return replace(current, stored=successor, events=successor.match.events)

    def replay(receipt: Receipt) -> Visit:
        return _open_from_start(context, receipt.subject_id, visit.token)

    return once(context, intent, attempt, replay)


def _open_from_start(context: Context, match_id: str, token: str) -> Visit:
    visit = access.admit(context, access.load(context, match_id), token, Need.ANY_TOKEN)
    return reading.reread(context, visit, after=0)


def _tokens(mint: Mint, controllers: Mapping[Seat, Controller]) -> Tokens:
    def for_seats(controller: Controller, kind: Kind) -> dict[Seat, str]:
        return {at: mint.token(kind, at) for at in controllers if controllers[at] is controller}

    return Tokens(
        host=mint.token(Kind.HOST),
        spectator=mint.token(Kind.SPECTATOR),
        seats=for_seats(Controller.CLIENT, Kind.SEAT),
        invites=for_seats(Controller.OPEN, Kind.INVITE),
    )


def _seated_players(
    context: Context, caller: Caller, request: MatchRequest, controllers: Mapping[Seat, Controller]
) -> dict[Seat, Player]:
    """Who sits where. A key may seat its own players; a player, only itself."""
    allowed = {caller.player.id: caller.player} if caller.player else {}
    if caller.is_key and request.player_ids:
        found = players.with_ids(context.database, [*request.player_ids.values()])
        allowed = {player.id: player for player in found if player.key_id == caller.key_id}

    seated: dict[Seat, Player] = {}
    for seat, player_id in request.player_ids.items():
        name = f"seats.{seat}.player_id"
        if controllers[seat] is not Controller.CLIENT:
            raise Invalid("conflicting_settings", {name: "Only a client seat takes a player."})
        if player_id not in allowed:
            raise Invalid("invalid_request", {name: "This is not a player of your API key."})
        if allowed[player_id] in seated.values():
            raise Invalid("conflicting_settings", {name: "This player already has a seat."})
        seated[seat] = allowed[player_id]

    clients = [seat for seat in controllers if controllers[seat] is Controller.CLIENT]
    if caller.player and clients and not seated:
        return {clients[0]: caller.player}
    return seated
