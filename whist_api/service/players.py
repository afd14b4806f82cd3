"""Players: a name, settings and a record that a device keeps with one token."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from whist_api.rules.seats import Seat
from whist_api.rules.settings import SOLO, Difficulty, fill_in
from whist_api.rules.types import Millis
from whist_api.service.auth import Caller, check_may_create
from whist_api.service.context import Context
from whist_api.service.idempotency import IdempotentRequest, create_once
from whist_api.service.matches.read import MatchNotFound
from whist_api.service.matches.seating import remove_player
from whist_api.service.tokens import TokenKind, digest, new_id
from whist_api.storage import listings, players
from whist_api.storage.listings import Cursor, Filters
from whist_api.storage.players import Player, Record
from whist_api.storage.stored import StoredMatch


class ListedMatch(NamedTuple):
    stored: StoredMatch
    updated_at: Millis
    seat: Seat | None
    is_host: bool


def create_player(
    context: Context, caller: Caller, request: IdempotentRequest, name: str | None
) -> tuple[str, str]:
    """The new player's id and token."""
    check_may_create(context, caller.key_id)

    def token() -> str:
        return request.token_factory().token(TokenKind.PLAYER)

    def create() -> str:
        player = Player(new_id(), caller.key_id, name, SOLO)
        writes = players.insert_player(player, digest(token()))
        context.database.write(*request.receipt_writes(context, player.id), *writes)
        return player.id

    player_id = create_once(context, request, create, replay=lambda receipt: receipt.subject_id)
    return player_id, token()


def edit_player(context: Context, player: Player, changes: Mapping[str, Any]) -> Player:
    # Undo fits any other setting, so it never has to give way.
    given = {"undo": player.settings.undo, **changes.get("settings", {})}
    settings = fill_in(given, player.settings)
    edited = replace(player, name=changes.get("name", player.name), settings=settings)
    players.update_player(context.database, player, edited)
    return edited


def get_record(context: Context, player: Player) -> dict[Difficulty, Record]:
    return players.find_record(context.database, player.id)


def list_matches(
    context: Context, caller: Caller, filters: Filters
) -> tuple[list[ListedMatch], Cursor | None]:
    """A page of the caller's matches, and the cursor of the next page, if there is one."""
    owner = caller.owner_id
    assert owner
    limit = filters.limit
    rows = listings.find_page(context.database, owner, replace(filters, limit=limit + 1))
    page = []
    for cursor, stored in rows[:limit]:
        seat, is_host = stored.credentials.owners[owner], stored.credentials.is_host(owner)
        page.append(ListedMatch(stored, cursor.updated_at, seat, is_host))
    return page, rows[limit - 1][0] if len(rows) > limit else None


def delete_player(context: Context, player: Player) -> None:
    # The player goes last, so that after a failure the same token can finish the job.
    while page := listings.find_page(context.database, player.id, Filters(limit=100)):
        for _, stored in page:
            with suppress(MatchNotFound):
                remove_player(context, stored, player.id)
    players.delete_player(context.database, player.id)
