"""Players: a name, settings and a record that a device keeps with one token."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from whist_api.rules import seating
from whist_api.rules.reasons import Refused
from whist_api.rules.seats import Seat
from whist_api.rules.settings import SOLO, Difficulty, fill_in
from whist_api.rules.table import Millis
from whist_api.service import access, saving
from whist_api.service.access import Caller
from whist_api.service.context import Context
from whist_api.service.guests import without
from whist_api.service.once import Intent, once, persist
from whist_api.service.tokens import Kind, digest, new_id
from whist_api.storage import listings, players
from whist_api.storage.listings import Place, Search
from whist_api.storage.players import Player, Record
from whist_api.storage.receipts import Receipt
from whist_api.storage.stored import StoredMatch


class Listed(NamedTuple):
    stored: StoredMatch
    updated_at: Millis
    seat: Seat | None
    is_host: bool


def create(context: Context, caller: Caller, intent: Intent, name: str | None) -> tuple[str, str]:
    """The new player's id and token."""

    def attempt() -> tuple[str, str]:
        player = Player(new_id(), caller.key_id, name, SOLO)
        token = intent.mint().token(Kind.PLAYER)
        writes = players.creating(player, digest(token)) + intent.receipting(context, player.id)
        context.database.write(*writes)
        return player.id, token

    def replay(receipt: Receipt) -> tuple[str, str]:
        return receipt.subject_id, intent.mint().token(Kind.PLAYER)

    return once(context, intent, attempt, replay)


def edit(context: Context, player: Player, changes: Mapping[str, Any]) -> Player:
    # Undo fits any other setting, so it never has to give way.
    settings = fill_in(
        {"undo": player.settings.undo, **changes.get("settings", {})}, player.settings
    )
    edited = replace(player, name=changes.get("name", player.name), settings=settings)
    players.edit(context.database, player, edited)
    return edited


def record(context: Context, player: Player) -> dict[Difficulty, Record]:
    return players.record(context.database, player.id)


def matches_of(
    context: Context, caller: Caller, limit: int = 20, **filters: Any
) -> tuple[list[Listed], Place | None]:
    """A page of the caller's matches, and the place that the next page follows, if there is one."""
    owner = caller.owner_id
    assert owner
    rows = listings.page(context.database, owner, Search(**filters), limit + 1)
    page = [
        Listed(stored, place.updated_at, stored.locks.owners[owner], stored.locks.is_host(owner))
        for place, stored in rows[:limit]
    ]
    return page, rows[limit - 1][0] if len(rows) > limit else None


def delete(context: Context, player: Player) -> None:
    # The player goes last, so that after a failure the same token can finish the job.

    while page := listings.page(context.database, player.id, Search(), limit=100):
        for place, _ in page:
            with suppress(Refused):  # the match was deleted meanwhile
                persist(partial(_leave, context, place.match_id, player.id))
    players.remove(context.database, player.id)


def _leave(context: Context, match_id: str, player_id: str) -> None:
    before = access.load(context, match_id)
    locks = before.locks
    seat, hosted = locks.owners.get(player_id), locks.is_host(player_id)
    locks = replace(
        locks,
        players=without(locks.players, seat),
        host_player_id=None if hosted else locks.host_player_id,
    )
    saving.save(
        context, before, before.with_match(seating.leave(before.match, seat, hosted), locks)
    )
