"""Find a player by handle, and keep the index of handles whole."""

from whist_api.core.context import Context
from whist_api.core.tokens import new_id
from whist_api.db.database import Unavailable
from whist_api.features.accounts import queries
from whist_api.features.accounts.models import (
    BOT_ID_PREFIX,
    HandleNotFound,
    Player,
    handle_of,
    is_bot,
    is_handle,
    normalize_handle,
)
from whist_api.features.accounts.queries import handles
from whist_api.runtime.concurrency import cooperative, yield_to_others

_BATCH = 200
_MAX_UNINDEXED = 1000  # that a lookup will go through by itself


def require_by_handle(context: Context, key_id: str | None, handle: str) -> Player:
    """Return the platform's player with this handle. Another platform's is not found."""
    for player in find_by_handle(context, handle):
        if player.key_id == key_id:
            return player
    raise HandleNotFound


def find_by_handle(context: Context, handle: str) -> list[Player]:
    """Return the players of any platform who have this handle, however it was typed."""
    database, handle = context.database, normalize_handle(handle)
    if not is_handle(handle):
        return []
    ids = handles.find_ids(database, handle)
    if not ids:
        unindexed = handles.list_unindexed(database, _MAX_UNINDEXED + 1)
        ids = [player_id for player_id in cooperative(unindexed) if handle_of(player_id) == handle]
        ids = ids or handles.find_ids(database, handle)  # the job may just have reached it
        if not ids and len(unindexed) > _MAX_UNINDEXED:
            raise Unavailable("Handles are still being indexed.")
    return queries.find_players(database, ids)


def new_player_id(context: Context, bot: bool) -> str:
    """Return an id for a bot or a person, whose handle nobody has."""
    prefix = BOT_ID_PREFIX if bot else ""
    while True:
        player_id = prefix + new_id()[len(prefix) :]
        is_taken = handles.find_ids(context.database, handle_of(player_id))
        if is_bot(player_id) == bot and not is_taken:
            return player_id


def index_handles(context: Context) -> None:
    """Index the handles of players whom an older release created."""
    while handles.list_unindexed(context.database, 1):
        with context.database.transaction() as tx:
            if not handles.index_some(tx, _BATCH):
                return
        yield_to_others()
