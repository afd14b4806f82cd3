"""Read a player's profile, and list the people with whom one has played."""

from whist_api.core.context import Context
from whist_api.features.accounts.models import Caller, Player
from whist_api.features.accounts.service.handles import require_by_handle
from whist_api.features.accounts.service.players import add_details
from whist_api.features.people.models import Cursor, Profile, RecentPlayer
from whist_api.features.people.queries import blocks
from whist_api.features.people.queries.recent import Meeting, list_meetings
from whist_api.features.people.service.others import page_of_players, players_by_id

MAX_RECENT = 100


def get_profile(context: Context, caller: Caller, handle: str) -> Profile:
    database, player = context.database, require_by_handle(context, caller.key_id, handle)
    blocked = caller.player and blocks.find_blocked(database, caller.player.id, [player.id])
    [details] = add_details(context, [player])
    return Profile(details, bool(blocked))


def list_recent(
    context: Context, player: Player, cursor: Cursor | None, limit: int
) -> tuple[list[RecentPlayer], Cursor | None]:
    latest: dict[str, Meeting] = {}
    for meeting in list_meetings(context.database, player.id):
        latest.setdefault(meeting.player_id, meeting)
        if len(latest) == MAX_RECENT:
            break
    others = players_by_id(context, latest)
    # An invite can seat a player of another platform, who is not listed.
    times = {
        other.id: latest[other.id].played_at
        for other in others.values()
        if other.key_id == player.key_id
    }
    ids, next_cursor = page_of_players(times, cursor, limit)
    blocked = blocks.find_blocked(context.database, player.id, ids)
    page = [
        RecentPlayer(
            others[other_id], times[other_id], latest[other_id].match_id, other_id in blocked
        )
        for other_id in ids
    ]
    return page, next_cursor
