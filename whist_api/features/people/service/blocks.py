"""Block and unblock players. Nothing that the blocked player can read ever changes."""

from whist_api.core.context import Context
from whist_api.features.accounts.models import Player
from whist_api.features.people.models import Block, Cursor
from whist_api.features.people.queries import blocks, invitations
from whist_api.features.people.service.others import (
    lock_both,
    page_of_players,
    players_by_id,
    require_other,
)
from whist_api.rules.reasons import Reason, Refused

MAX_BLOCKS = 1000


def block(context: Context, player: Player, handle: str) -> None:
    other = require_other(context, player, handle)
    with context.database.transaction() as tx:
        lock_both(tx, player, other)
        if blocks.has_blocked(tx, player.id, other.id):
            return
        if blocks.count_blocks(tx, player.id) >= MAX_BLOCKS:
            raise Refused(Reason("too_many_blocks", max=MAX_BLOCKS))
        blocks.insert_block(tx, player.id, other.id, context.now())
        invitations.hide(tx, player_id=player.id, sender_id=other.id)


def unblock(context: Context, player: Player, handle: str) -> None:
    other = require_other(context, player, handle)
    with context.database.transaction() as tx:
        blocks.delete_block(tx, player.id, other.id)


def list_blocks(
    context: Context, player_id: str, cursor: Cursor | None, limit: int
) -> tuple[list[Block], Cursor | None]:
    times = blocks.list_blocks(context.database, player_id)
    ids, next_cursor = page_of_players(times, cursor, limit)
    others = players_by_id(context, ids)
    return [Block(others[one], times[one]) for one in ids if one in others], next_cursor
