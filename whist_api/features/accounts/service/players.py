"""Create, read, edit, suspend and delete players."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_on_conflict, run_or_replay
from whist_api.core.tokens import digest, is_id
from whist_api.db.notices import REVOKED, Notice
from whist_api.db.writes import WriteConflict
from whist_api.features.accounts import queries
from whist_api.features.accounts.models import Caller, Player, PlayerDeleted, PlayerDetails
from whist_api.features.accounts.service import check_may_create, new_player_token
from whist_api.features.accounts.service.handles import find_by_handle, new_player_id
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.settings import SOLO, Settings, fill_in
from whist_api.rules.types import Json

_SEARCH_PAGE = 2000
_FOR_MODERATORS = ("suspended", "name_locked")


def create_player(
    context: Context,
    caller: Caller,
    request: IdempotentRequest,
    name: str | None = None,
    external_id: str | None = None,
    metadata: Json | None = None,
    bot: bool = False,
) -> tuple[str, str]:
    """Create a player, and return its id and token."""
    check_may_create(context, caller.key_id)
    if external_id is not None and not caller.is_key:
        raise Refused(Reason("forbidden", variant="key"))

    def create() -> str:
        if caller.player and queries.only_key_creates_players(context.database, caller.key_id):
            raise Refused(Reason("forbidden", variant="key"))
        player = Player(new_player_id(context, bot), caller.key_id, name, SOLO, external_id)
        token_digest = digest(new_player_token(request))
        with context.database.transaction() as tx:
            request.save_receipt(context, tx, player.id)
            queries.insert_player(tx, player, token_digest, context.now(), metadata)
        return player.id

    try:
        player_id = run_or_replay(context, request, create, lambda receipt: receipt.subject_id)
    except WriteConflict:
        raise Refused(Reason("external_id_taken")) from None
    return player_id, new_player_token(request)


def get_player(context: Context, key_id: str, player_id: str) -> Player:
    """Return one of the key's players. Another key's is not found, so that its id tells nothing."""
    found = queries.find_players(context.database, [player_id]) if is_id(player_id) else []
    if not found or found[0].key_id != key_id:
        raise Refused(Reason("not_found", variant="player"))
    return found[0]


def reload_player(context: Context, player_id: str) -> Player:
    for player in queries.find_players(context.database, [player_id]):
        return player
    raise PlayerDeleted


def list_players(
    context: Context, key_id: str, external_id: str | None, cursor: str | None, limit: int
) -> tuple[list[Player], str | None]:
    """Return a page of the key's players, and the cursor of the next page if there is one."""
    found = queries.list_players(context.database, key_id, external_id, cursor, limit + 1)
    return found[:limit], found[limit - 1].id if len(found) > limit else None


def search_players(context: Context, text: str) -> Iterator[Player]:
    """Yield every platform's players whose handle or ids are `text`, or whose name contains it."""
    by_handle = {player.id for player in find_by_handle(context, text)}
    database, folded, after_id = context.database, text.casefold(), ""
    # Not in SQL, because SQLite knows the case of ASCII letters only.
    while page := queries.list_names(database, after_id, _SEARCH_PAGE):
        ids = [
            player_id
            for player_id, name, external_id in page
            if player_id in by_handle
            or text in (player_id, external_id)
            or folded in (name or "").casefold()
        ]
        yield from queries.find_players(database, ids)
        after_id = page[-1][0]


def add_details(context: Context, page: Sequence[Player]) -> list[PlayerDetails]:
    ids = [player.id for player in page]
    records = queries.find_records(context.database, ids)
    metadata = queries.find_metadata(context.database, ids)
    parts = {name: read(context, ids) for name, read in context.registry.profile_parts.items()}
    return [
        PlayerDetails(
            player,
            records[player.id],
            metadata.get(player.id),
            {name: found.get(player.id) for name, found in parts.items()},
        )
        for player in page
    ]


def edit_own_player(context: Context, player: Player, changes: Mapping[str, Any]) -> Player:
    _save_changes(context, player, changes, is_moderator=False)
    return reload_player(context, player.id)


def edit_player(context: Context, player: Player, changes: Mapping[str, Any]) -> Player:
    """Edit a player for their key or the operator. A repeat finishes what a failure left undone."""
    _save_changes(context, player, changes, is_moderator=True)
    if changes.get("suspended"):
        context.database.notify(Notice(REVOKED, player.id))
        for take_out in reversed(context.registry.on_player_suspension):
            take_out(context, player.id)
    if "name" in changes or changes.get("name_locked"):
        for rename in context.registry.on_player_renaming:
            rename(context, player.id)
    return reload_player(context, player.id)


def _save_changes(
    context: Context, player: Player, changes: Mapping[str, Any], is_moderator: bool
) -> None:
    """Write only what changed, so that a new name cannot undo another device's new settings."""
    settings = _edit_settings(player.settings, changes, "settings")
    name, for_friends = changes.get("name", player.name), player.friends_settings
    flags = {flag: changes[flag] for flag in (*_FOR_MODERATORS, "listed") if flag in changes}
    if "friends_settings" in changes:
        for_friends = _edit_settings(for_friends or SOLO, changes, "friends_settings")
    if not is_moderator and any(flag in changes for flag in _FOR_MODERATORS):
        raise Refused(Reason("forbidden", variant="key"))
    with context.database.transaction() as tx:
        if flags:
            queries.update_player(tx, player.id, **flags)
        if "name" in changes and is_moderator:
            queries.update_player(tx, player.id, name=name)
        elif name != player.name and not queries.rename_unless_locked(tx, player.id, name):
            raise Refused(Reason("name_locked"))
        if "metadata" in changes:
            queries.save_metadata(tx, player.id, changes["metadata"])
        if settings != player.settings:
            queries.save_settings(tx, player.id, settings)
        if for_friends and for_friends != player.friends_settings:
            queries.save_friends_settings(tx, player.id, for_friends)


def _edit_settings(settings: Settings, changes: Mapping[str, Any], field: str) -> Settings:
    """Apply one field of an edit. A conflict is reported under that field's name."""
    # Undo fits any other setting, so it never has to give way.
    return fill_in({"undo": settings.undo, **changes.get(field, {})}, settings, field)


def delete_player(context: Context, player: Player) -> None:
    """Take the player out of every feature, and then delete them."""

    def attempt() -> None:
        for take_out in reversed(context.registry.before_player_deletion):
            take_out(context, player.id)
        # The player goes last, so that after a failure the same token can finish the job.
        with suppress(PlayerDeleted), context.database.transaction(revoked) as tx:
            # The lock comes first, so that the hooks see any new seat.
            queries.lock_player_row(tx, player.id, even_if_suspended=True)
            for erase in context.registry.on_player_deletion:
                erase(tx, player.id)
            queries.delete_player(tx, player.id)

    revoked = Notice(REVOKED, player.id)
    retry_on_conflict(attempt)
