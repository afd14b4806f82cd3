"""Describe a player's series for their export."""

from collections.abc import Callable, Iterator

from whist_api.core.context import Context
from whist_api.features.accounts.models import Caller
from whist_api.features.accounts.service.players import reload_player
from whist_api.features.series.queries import members, results
from whist_api.features.series.schemas.series import series_json
from whist_api.features.series.service.reading import list_series
from whist_api.features.tournaments.models import DAILY
from whist_api.rules import view
from whist_api.rules.types import Json


def _export_series(context: Context, player_id: str) -> Iterator[Json]:
    caller, after = Caller(player=reload_player(context, player_id)), None
    while page := list_series(context, caller, after)[0]:
        yield from map(series_json, page)
        after = page[-1].access.series.created_at, page[-1].access.series.id


def _export_memberships(context: Context, player_id: str) -> Iterator[Json]:
    for series_id, joined_at, removed in members.list_of_player(context.database, player_id):
        yield {"series_id": series_id, "joined_at": view.timestamp(joined_at), "removed": removed}


def _export_results(context: Context, player_id: str) -> Iterator[Json]:
    for result in results.list_of_player(context.database, player_id):
        yield {
            "series_id": DAILY if result.season else result.results_id,
            "season": result.season or None,
            "event": result.event_number,
            "points": result.points,
            "streak": result.streak,
        }


EXPORT_PARTS: dict[str, Callable[[Context, str], object]] = {
    "series": _export_series,
    "memberships": _export_memberships,
    "series_results": _export_results,
}
