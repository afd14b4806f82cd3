"""Identify callers, and create, edit and delete players."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from whist_api.core.context import Context
from whist_api.core.idempotency import (
    IdempotentRequest,
    retry_on_conflict,
    retry_or_replay,
    run_or_replay,
)
from whist_api.core.tokens import TokenKind, digest, is_id
from whist_api.db.notices import REVOKED, Notice
from whist_api.db.writes import WriteConflict
from whist_api.features.accounts import queries
from whist_api.features.accounts.models import Caller, Player, PlayerDeleted, Records
from whist_api.features.accounts.service.handles import new_player_id
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.rules.settings import SOLO, Settings, fill_in

MAX_TOKENS = 50
NO_TOKEN = Reason("invalid_token", variant="missing")
_NOT_FOUND = Reason("not_found", variant="player")


def find_caller(context: Context, token: str) -> Caller | None:
    if token.startswith(TokenKind.PLAYER):
        player = queries.find_player(context.database, digest(token))
        return Caller(token, player, player.key_id) if player else None
    if token.startswith(TokenKind.KEY):
        key_id = queries.find_key_id(context.database, digest(token), context.now())
        return Caller(token, None, key_id) if key_id else None
    return None


def authenticate(context: Context, token: str | None) -> Caller:
    """Return the caller, who is anonymous if there is no token."""
    if token is None:
        return Caller()
    if caller := find_caller(context, token):
        return caller
    raise Refused(Reason("invalid_token", variant="caller"))


def require_caller(context: Context, token: str | None) -> Caller:
    if token is None:
        raise Refused(NO_TOKEN)
    return authenticate(context, token)


def require_player(context: Context, token: str | None) -> Player:
    player = require_caller(context, token).player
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


def create_player(
    context: Context,
    caller: Caller,
    request: IdempotentRequest,
    name: str | None,
    external_id: str | None,
) -> tuple[str, str]:
    """Create a player, and return its id and token."""
    check_may_create(context, caller.key_id)
    if external_id is not None and not caller.is_key:
        raise Refused(Reason("forbidden", variant="key"))

    def create() -> str:
        player = Player(new_player_id(context), caller.key_id, name, SOLO, external_id)
        with context.database.transaction() as tx:
            request.save_receipt(context, tx, player.id)
            queries.insert_player(tx, player, digest(_new_token(request)))
        return player.id

    try:
        player_id = run_or_replay(context, request, create, lambda receipt: receipt.subject_id)
    except WriteConflict:
        raise Refused(Reason("external_id_taken")) from None
    return player_id, _new_token(request)


def get_player(context: Context, key_id: str, player_id: str) -> Player:
    """Return one of the key's players. Another key's is not found, so that its id tells nothing."""
    found = queries.find_players(context.database, [player_id]) if is_id(player_id) else []
    if not found or found[0].key_id != key_id:
        raise Refused(_NOT_FOUND)
    return found[0]


def list_players(
    context: Context, key_id: str, external_id: str | None, cursor: str | None, limit: int
) -> tuple[list[Player], str | None]:
    """Return a page of the key's players, and the cursor of the next page if there is one."""
    found = queries.list_players(context.database, key_id, external_id, cursor, limit + 1)
    return found[:limit], found[limit - 1].id if len(found) > limit else None


def get_records(context: Context, page: Sequence[Player]) -> dict[str, Records]:
    return queries.find_records(context.database, [player.id for player in page])


def edit_player(context: Context, player: Player, changes: Mapping[str, Any]) -> Player:
    settings = _edit_settings(player.settings, changes, "settings")
    edited = replace(player, name=changes.get("name", player.name), settings=settings)
    if "friends_settings" in changes:
        for_friends = _edit_settings(player.friends_settings or SOLO, changes, "friends_settings")
        edited = replace(edited, friends_settings=for_friends)
    # Only what changed is written, so that a new name cannot undo another device's new settings.
    with context.database.transaction() as tx:
        if edited.name != player.name:
            queries.update_player(tx, player.id, name=edited.name)
        if edited.settings != player.settings:
            queries.save_settings(tx, player.id, settings)
        if edited.friends_settings and edited.friends_settings != player.friends_settings:
            queries.save_friends_settings(tx, player.id, edited.friends_settings)
    return edited


def _edit_settings(settings: Settings, changes: Mapping[str, Any], field: str) -> Settings:
    """Apply one field of an edit. A conflict is reported under that field's name."""
    # Undo fits any other setting, so it never has to give way.
    return fill_in({"undo": settings.undo, **changes.get(field, {})}, settings, field)


def create_token(
    context: Context,
    token: str | None,
    request: IdempotentRequest,
    player_id: str | None,
    revoke_others: bool,
) -> str:
    """Make another token for a key's player or, with no `player_id`, for the calling player.

    `token` is checked here, so that a repeat finds its receipt though the first revoked it.
    """

    def create() -> str:
        if player_id is None:
            player = require_player(context, token)
        else:
            player = get_player(context, require_key(context, token), player_id)
        with context.database.transaction() as tx:
            queries.lock_player_row(tx, player.id)
            request.save_receipt(context, tx, player.id)
            if revoke_others:
                queries.replace_tokens(tx, player.id, digest(_new_token(request)))
            elif queries.count_tokens(tx, player.id) >= MAX_TOKENS:
                raise Refused(Reason("too_many_tokens", max=MAX_TOKENS))
            else:
                queries.add_token(tx, player.id, digest(_new_token(request)))
        return player.id

    owner_id = retry_or_replay(context, request, create, lambda receipt: receipt.subject_id)
    if revoke_others:
        context.database.notify(Notice(REVOKED, owner_id))
    return _new_token(request)


def delete_player(context: Context, player: Player) -> None:
    """Take the player out of every feature, and then delete them."""

    def attempt() -> None:
        for take_out in reversed(context.registry.before_player_deletion):
            take_out(context, player.id)
        # The player goes last, so that after a failure the same token can finish the job.
        with suppress(PlayerDeleted), context.database.transaction(revoked) as tx:
            queries.lock_player_row(tx, player.id)  # first, so that the hooks see any new seat
            for erase in context.registry.on_player_deletion:
                erase(tx, player.id)
            queries.delete_player(tx, player.id)

    revoked = Notice(REVOKED, player.id)
    retry_on_conflict(attempt)


def end_grace_periods(context: Context) -> None:
    """End the waits of rotated keys' old tokens, which have already stopped opening anything."""
    database, now = context.database, context.now()
    for key_id in queries.list_keys_past_grace(database, now):
        with database.transaction(Notice(REVOKED, key_id)) as tx:
            queries.forget_old_token(tx, key_id, now)


def _new_token(request: IdempotentRequest) -> str:
    return request.token_factory().token(TokenKind.PLAYER)
