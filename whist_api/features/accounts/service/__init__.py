"""Identify callers. Every player's or key's token is resolved here, so suspension is too."""

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest
from whist_api.core.tokens import TokenKind, digest
from whist_api.db.notices import REVOKED, Notice
from whist_api.features.accounts import queries
from whist_api.features.accounts.models import Caller, Player, PlayerSuspended
from whist_api.rules.reasons import Invalid, Reason, Refused

NO_TOKEN = Reason("invalid_token", variant="missing")


def find_caller(context: Context, token: str, even_if_suspended: bool = False) -> Caller | None:
    if token.startswith(TokenKind.PLAYER):
        player = queries.find_player(context.database, digest(token))
        if player and player.suspended and not even_if_suspended:
            raise PlayerSuspended
        return Caller(token, player, player.key_id) if player else None
    if token.startswith(TokenKind.KEY):
        key_id = queries.find_key_id(context.database, digest(token), context.now())
        return Caller(token, None, key_id) if key_id else None
    return None


def authenticate(context: Context, token: str | None, even_if_suspended: bool = False) -> Caller:
    """Return the caller, who is anonymous if there is no token."""
    if token is None:
        return Caller()
    if caller := find_caller(context, token, even_if_suspended):
        return caller
    raise Refused(Reason("invalid_token", variant="caller"))


def require_caller(context: Context, token: str | None, even_if_suspended: bool = False) -> Caller:
    if token is None:
        raise Refused(NO_TOKEN)
    return authenticate(context, token, even_if_suspended)


def require_player(context: Context, token: str | None, even_if_suspended: bool = False) -> Player:
    player = require_caller(context, token, even_if_suspended).player
    if player is None:
        raise Refused(Reason("forbidden", variant="player"))
    return player


def require_key(context: Context, token: str | None) -> str:
    """Return the id of the API key whose token this is."""
    caller = require_caller(context, token)
    if caller.player or caller.key_id is None:
        raise Refused(Reason("forbidden", variant="key"))
    return caller.key_id


def require_keys_player(context: Context, key_id: str | None, player_id: str) -> Player:
    """Return the player that a body's `player_id` names, who must be the key's own."""
    for player in queries.find_players(context.database, [player_id]):
        if player.key_id == key_id:
            return player
    raise Invalid.field("invalid_request", "player_id", Reason("not_your_player", variant="key"))


def check_may_create(context: Context, live_key_id: str | None) -> None:
    if context.config.require_key and live_key_id is None:
        raise Refused(Reason("invalid_token", variant="key_required"))


def end_grace_periods(context: Context) -> None:
    """End the waits of rotated keys' old tokens, which have already stopped opening anything."""
    database, now = context.database, context.now()
    for key_id in queries.list_keys_past_grace(database, now):
        with database.transaction(Notice(REVOKED, key_id)) as tx:
            queries.forget_old_token(tx, key_id, now)


def new_player_token(request: IdempotentRequest) -> str:
    return request.token_factory().token(TokenKind.PLAYER)
