"""Find, lock and page through other players, for all of this feature's use cases."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.features.accounts.models import Player, handle_of
from whist_api.features.accounts.queries import find_players, lock_player_row
from whist_api.features.accounts.service.handles import require_by_handle
from whist_api.features.people.models import Cursor
from whist_api.rules.reasons import Invalid, Reason
from whist_api.rules.types import Millis


def require_other(context: Context, player: Player, handle: str) -> Player:
    other = require_by_handle(context, player.key_id, handle)
    if other.id == player.id:
        raise Invalid.field("invalid_request", "handle", Reason("own_handle"))
    return other


def lock_both(tx: Connection, player: Player, other: Player) -> None:
    # In order of id, so that two who block or report each other cannot deadlock.
    for player_id in sorted((player.id, other.id)):
        lock_player_row(tx, player_id, even_if_suspended=player_id == other.id)


def players_by_id(context: Context, ids: Iterable[str | None]) -> dict[str | None, Player]:
    found = find_players(context.database, {*filter(None, ids)})
    return {player.id: player for player in found}


def page_of_players(
    times: Mapping[str, Millis], cursor: Cursor | None, limit: int
) -> tuple[list[str], Cursor | None]:
    """Page through players' ids by their times, the latest first. The cursor holds no id."""
    ids = {(time, handle_of(player_id)): player_id for player_id, time in times.items()}
    places = sorted((place for place in ids if not cursor or place < cursor), reverse=True)
    next_cursor = places[limit - 1] if len(places) > limit else None
    return [ids[place] for place in places[:limit]], next_cursor
