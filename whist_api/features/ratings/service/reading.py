"""Read players' ratings and statistics, and a platform's leaderboard."""

from collections.abc import Collection

from whist_api.core.context import Context
from whist_api.features.accounts.models import Player
from whist_api.features.matches.service.access import MatchAccess
from whist_api.features.ratings.models import Place, RatedHand, Rating, Stats
from whist_api.features.ratings.queries import leaderboard, ratings
from whist_api.features.ratings.queries.leaderboard import Board
from whist_api.features.ratings.service.model import as_of
from whist_api.rules.types import Millis
from whist_api.runtime.clock import DAY

DAYS_OF_HISTORY = 365
PLACES_LISTED = 1000
RANKED_FOR: Millis = 60 * DAY
_RECOUNT_AFTER: Millis = 60_000


def find_ratings(context: Context, ids: Collection[str]) -> dict[str, Rating]:
    found, now = ratings.find_ratings(context.database, ids), context.now()
    return {player_id: as_of(rating, now) for player_id, rating in found.items()}


def get_stats(context: Context, player_id: str, days: int | None = DAYS_OF_HISTORY) -> Stats:
    hands, totals = ratings.find_totals(context.database, player_id)
    return Stats(hands, totals, ratings.list_days(context.database, player_id, days))


def list_rated_hands(context: Context, access: MatchAccess) -> list[RatedHand]:
    player_id = access.stored.credentials.players.get(access.seat)
    match_id = access.stored.table.id
    return ratings.list_hands_of_match(context.database, player_id, match_id) if player_id else []


def list_places(
    context: Context, key_id: str | None, bots: bool, after: int, limit: int
) -> tuple[list[Place], int | None]:
    """Return the places that follow a rank, and the rank to go on from if there are more."""
    limit, now = min(limit, PLACES_LISTED - after), context.now()
    board = _board(context, key_id, bots)
    found = leaderboard.list_places(context.database, board, after, limit + 1)
    page = [place._replace(rating=as_of(place.rating, now)) for place in found[:limit]]
    has_more = len(found) > limit and after + limit < PLACES_LISTED
    return page, after + limit if has_more else None


def find_own_place(context: Context, player: Player, bots: bool) -> Place | None:
    board = _board(context, player.key_id, bots)
    rating = leaderboard.find_ranked(context.database, board, player.id)
    if rating is None:
        return None
    ahead = leaderboard.count_ahead(context.database, board, rating.value, PLACES_LISTED)
    if ahead == PLACES_LISTED:
        counts, own = context.instance(_Censuses).of(context, board), round(rating.value)
        ahead = max(ahead, sum(count for value, count in counts.items() if value > own))
    return Place(ahead + 1, player.id, player.name, as_of(rating, context.now()))


def _board(context: Context, key_id: str | None, bots: bool) -> Board:
    return Board(key_id or "", bots, context.now() - RANKED_FOR)


class _Censuses:
    """Holds how many players each large board has on each rating, as counting is slow."""

    def __init__(self) -> None:
        self._taken: dict[tuple[str, bool], tuple[Millis, dict[float, int]]] = {}

    def of(self, context: Context, board: Board) -> dict[float, int]:
        now, name = context.now(), (board.platform, board.bots)
        taken_at, counts = self._taken.get(name, (0, {}))
        if now >= taken_at + _RECOUNT_AFTER:
            if counts:  # other requests use the old counts meanwhile
                self._taken[name] = now, counts
            counts = leaderboard.count_by_value(context.database, board)
            self._taken[name] = now, counts
        return counts
