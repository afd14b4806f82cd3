"""Add a closed event to its season's table, and then make the series' next event.

Every worker looks for such events. Each step can be repeated, so one that dies loses nothing.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from whist_api.core.context import Context
from whist_api.core.idempotency import retry_on_conflict
from whist_api.core.tokens import new_id
from whist_api.db.writes import WriteConflict
from whist_api.features.accounts.queries import is_key_live, lock_players
from whist_api.features.series.models import Result, Series
from whist_api.features.series.queries import events, results
from whist_api.features.series.queries import series as series_rows
from whist_api.features.series.service.events import current_event, daily_series
from whist_api.features.tournaments.models import DAILY, Format, Tournament
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.features.tournaments.service.ranking import get_ranking
from whist_api.rules.types import Millis
from whist_api.runtime.concurrency import cooperative

MAX_EMPTY_IN_A_ROW = 30
_BATCH = 200
_CLAIMED_FOR: Millis = 60_000


def count_closed_events(context: Context) -> None:
    for event_id in cooperative(events.list_to_count(context.database, context.now(), _BATCH)):
        with suppress(WriteConflict):  # another worker has it
            with context.database.transaction() as tx:
                events.claim(tx, event_id, context.now(), context.now() + _CLAIMED_FOR)
            if event := tournaments.find(context.database, event_id):
                _count(context, event)


def _count(context: Context, event: Tournament) -> None:
    was_played = False
    if series := _series_of(context, event):
        for points in _points_by_player(context, event):
            with context.database.transaction() as tx:
                _record(tx, series, event, points)
            was_played = was_played or bool(points)
    retry_on_conflict(lambda: _move_on(context, event, was_played))


def _series_of(context: Context, event: Tournament) -> Series | None:
    if event.series_id == DAILY:
        assert event.event_number
        return daily_series(event.key_id, event.event_number)
    return series_rows.find(context.database, event.series_id or "")


def points_by_rank(ranks: Sequence[int]) -> dict[int, float]:
    """Give each rank the percentage of the others that it beats, with half for a tie."""
    points, beaten, others = {}, 0, len(ranks) - 1
    for rank, sharing in sorted(Counter(ranks).items(), reverse=True):
        points[rank] = 100 * (beaten + (sharing - 1) / 2) / others if others else 50
        beaten += sharing
    return points


def _points_by_player(context: Context, event: Tournament) -> Iterator[dict[str, float]]:
    """Yield what the event's players earned, a batch at a time. The absent earn nothing."""
    places = [place for place in get_ranking(context, event).places if place.scorecard]
    points = points_by_rank([place.rank for place in places])
    for start in cooperative(range(0, len(places), _BATCH)):
        ranks = {place.side_id: place.rank for place in places[start : start + _BATCH]}
        yield {
            entry.player_id: points[ranks[side.id]]
            for side in entries.find_sides(context.database, event, ranks).values()
            for entry in side
            if entry.player_id and not entry.absent
        }


def _record(tx: Connection, series: Series, event: Tournament, points: Mapping[str, float]) -> None:
    number = event.event_number
    assert number
    player_ids = [*lock_players(tx, points)]
    latest = series if series.is_daily else series_rows.lock(tx, series.id)
    if not (latest and player_ids):
        return
    streaks = results.find_streaks(tx, series.results_id, number - 1, player_ids)
    earned = [
        Result(series.results_id, one, number, series.season, points[one], streaks.get(one, 0) + 1)
        for one in player_ids
    ]
    results.insert_results(tx, earned)
    _sum(tx, latest, player_ids)


def sum_again(context: Context, series: Series) -> None:
    """Work out the whole table afresh, for a new `best_of`."""
    ranked = results.list_ranked_ids(context.database, series.results_id)
    for start in cooperative(range(0, len(ranked), _BATCH)):
        with context.database.transaction() as tx:
            player_ids = lock_players(tx, ranked[start : start + _BATCH])
            if latest := series_rows.lock(tx, series.id):
                _sum(tx, latest, player_ids)


def _sum(tx: Connection, series: Series, player_ids: Collection[str]) -> None:
    earned = results.find_points(tx, series.results_id, series.season, player_ids)
    totals = {
        # Rounded, so that equal sums of different thirds share a rank.
        player_id: (
            len(points),
            round(math.fsum(sorted(points, reverse=True)[: series.best_of]), 8),
        )
        for player_id, points in earned.items()
    }
    results.save_totals(tx, series.results_id, series.season, totals)


def _move_on(context: Context, event: Tournament, was_played: bool) -> None:
    series, now = series_rows.find(context.database, event.series_id or ""), context.now()
    following = None
    if series and series.current_tournament_id == event.id:
        following = _after_an_event(context, series, was_played, now)
    next_event = (
        current_event(following, now) if following and following.current_tournament_id else None
    )
    with context.database.transaction() as tx:
        events.mark_counted(tx, event.id)
        if following:
            series_rows.save(tx, following)
        if next_event:
            tournaments.insert_tournament(tx, *next_event)


def _after_an_event(context: Context, series: Series, was_played: bool, now: Millis) -> Series:
    """Return the series at its first slot that has not been missed, or else ended."""
    series = replace(
        series,
        events_played=series.events_played + was_played,
        empty_in_a_row=0 if was_played else series.empty_in_a_row + 1,
        current_tournament_id=None,
    )
    is_revoked = series.key_id and not is_key_live(context.database, series.key_id)
    if is_revoked or series.empty_in_a_row >= MAX_EMPTY_IN_A_ROW:
        return series
    for slot in series.later_slots():
        # A duplicate can be played for as long as its slot lasts.
        if now < (slot.starts_at if series.format is Format.DRIVE else slot.ends_at):
            return replace(series, slot=slot, current_tournament_id=new_id())
    return series
