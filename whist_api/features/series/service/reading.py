"""Read a series, its events and its table, each as the caller sees it."""

from itertools import islice
from typing import NamedTuple

from whist_api.core.context import Context
from whist_api.features.accounts.models import Caller
from whist_api.features.series.models import SeasonPlace, Series
from whist_api.features.series.queries import results
from whist_api.features.series.queries import series as series_rows
from whist_api.features.series.service.access import SeriesAccess, access_of
from whist_api.features.series.service.events import open_day
from whist_api.features.tournaments.models import Status, Tournament
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.features.tournaments.service.access import TournamentAccess
from whist_api.features.tournaments.service.read import as_page
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

UPCOMING = 10


class SeriesView(NamedTuple):
    access: SeriesAccess
    upcoming: list[Millis]
    streak: int | None  # None for a caller who is no player


def view_series(context: Context, access: SeriesAccess) -> SeriesView:
    series, player = access.series, access.caller.player
    if series.is_daily:
        open_day(context, series)
    # Only these can still be uncounted: the current event, and the daily deal's last.
    recent = tournaments.find_events(context.database, series.id, series.key_id, None, limit=2)
    streak = _streak(context, series, recent, player.id) if player else None
    return SeriesView(access, _upcoming(series, recent, context.now()), streak)


def _upcoming(series: Series, recent: list[Tournament], now: Millis) -> list[Millis]:
    if series.current_tournament_id is None:
        return []
    waiting = [
        event.starts_at for event in recent if event.status is Status.OPEN and event.starts_at
    ]
    later = (slot.starts_at for slot in series.later_slots() if slot.starts_at > now)
    return [*waiting, *islice(later, UPCOMING - len(waiting))]


def _streak(context: Context, series: Series, recent: list[Tournament], player_id: str) -> int:
    """Count the events in a row that the player has played. The current one cannot break it yet."""
    latest = results.find_latest(context.database, series.results_id, player_id)
    number, streak = (latest.event_number, latest.streak) if latest else (0, 0)
    uncounted = {
        event.id: event.event_number or 0
        for event in reversed(recent)
        if event.count_at is not None
    }
    own = entries.find_in_each(context.database, uncounted, player_id)
    for event_id, event_number in uncounted.items():
        entry = own.get(event_id)
        if event_number > number and entry and entry.scorecard and not entry.absent:
            number, streak = event_number, streak + 1 if event_number == number + 1 else 1
    previous = series.slot.number - 1 if series.is_daily else series.events_played
    return streak if number >= previous else 0


def list_series(
    context: Context, caller: Caller, cursor: tuple[Millis, str] | None = None, limit: int = 20
) -> tuple[list[SeriesView], str | None]:
    """Return a page of the caller's series, and the next page's cursor if there is one."""
    assert caller.owner_id
    found = series_rows.find_page(
        context.database, caller.owner_id, caller.is_key, cursor, limit + 1
    )
    page = found[:limit]
    views = [
        view_series(context, access_of(context, series, caller)) for series in cooperative(page)
    ]
    return views, f"{page[-1].created_at}-{page[-1].id}" if len(found) > limit else None


def list_events(
    context: Context,
    access: SeriesAccess,
    cursor: tuple[Millis, str] | None = None,
    limit: int = 20,
) -> tuple[list[TournamentAccess], str | None]:
    series = access.series
    if series.is_daily:
        open_day(context, series)
    found = tournaments.find_events(context.database, series.id, series.key_id, cursor, limit + 1)
    return as_page(context, access.caller, found, limit)


def list_places(
    context: Context, series: Series, season: str, start: int, limit: int | None
) -> list[SeasonPlace]:
    return results.list_places(context.database, series.results_id, season, start, limit)


def find_own_place(context: Context, access: SeriesAccess, season: str) -> SeasonPlace | None:
    player = access.caller.player
    if player is None:
        return None
    return results.find_place(context.database, access.series.results_id, season, player)
