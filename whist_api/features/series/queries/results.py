"""Read and write what players have earned in events, and the seasons' tables."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, delete, func, select

from whist_api.db.database import Database
from whist_api.db.writes import insert_if_absent, insert_or_replace
from whist_api.features.accounts.models import Player
from whist_api.features.accounts.tables import players
from whist_api.features.series.models import Result, SeasonPlace
from whist_api.features.series.tables import series_results, series_totals
from whist_api.rules.names import clean_name
from whist_api.runtime.concurrency import cooperative

_result, _total = series_results.c, series_totals.c
_RESULTS = select(*(_result[name] for name in Result._fields))
_BEST_FIRST = (_total.points.desc(), _total.player_id.desc())


def insert_results(tx: Connection, results: Sequence[Result]) -> None:
    """Store those that are not stored yet."""
    rows = [result._asdict() for result in results]
    tx.execute(insert_if_absent(series_results, tx.dialect.name), rows)


def find_streaks(
    tx: Connection, results_id: str, event_number: int, player_ids: Collection[str]
) -> dict[str, int]:
    query = select(_result.player_id, _result.streak).filter_by(
        results_id=results_id, event_number=event_number
    )
    return dict(tx.execute(query.where(_result.player_id.in_(player_ids))).all())


def find_points(
    tx: Connection, results_id: str, season: str, player_ids: Collection[str]
) -> dict[str, list[float]]:
    query = select(_result.player_id, _result.points).filter_by(
        results_id=results_id, season=season
    )
    earned = defaultdict(list)
    for player_id, points in tx.execute(query.where(_result.player_id.in_(player_ids))):
        earned[player_id].append(points)
    return earned


def save_totals(
    tx: Connection, results_id: str, season: str, totals: Mapping[str, tuple[int, float]]
) -> None:
    """Store each player's count of events and their points."""
    shared = {"results_id": results_id, "season": season}
    rows = [
        {"player_id": player_id, "played": played, "points": points, **shared}
        for player_id, (played, points) in totals.items()
    ]
    if rows:
        tx.execute(insert_or_replace(series_totals, tx.dialect.name), rows)


def delete_all(tx: Connection, results_id: str) -> None:
    ranked = select(_total.player_id).filter_by(results_id=results_id)
    tx.execute(
        delete(series_results).filter_by(results_id=results_id).where(_result.player_id.in_(ranked))
    )
    tx.execute(delete(series_totals).filter_by(results_id=results_id))


def find_latest(database: Database, results_id: str, player_id: str) -> Result | None:
    query = _RESULTS.filter_by(results_id=results_id, player_id=player_id)
    rows = database.read(query.order_by(_result.event_number.desc()).limit(1))
    return Result(*rows[0]) if rows else None


def list_of_player(database: Database, player_id: str) -> list[Result]:
    query = _RESULTS.filter_by(player_id=player_id).order_by(
        _result.results_id, _result.event_number
    )
    return [Result(*row) for row in database.read(query)]


def list_ranked_ids(database: Database, results_id: str) -> list[str]:
    return [
        row.player_id
        for row in database.read(select(_total.player_id).filter_by(results_id=results_id))
    ]


def list_places(
    database: Database, results_id: str, season: str, start: int, limit: int | None
) -> list[SeasonPlace]:
    """List part of a season's table, the best first. Equals share a rank."""
    query = select(_total.player_id, _total.played, _total.points).filter_by(
        results_id=results_id, season=season
    )
    page = query.order_by(*_BEST_FIRST).offset(start).limit(limit).subquery()
    named = select(page, players.c.name).join(players, players.c.id == page.c.player_id)
    rows = database.read(named.order_by(page.c.points.desc(), page.c.player_id.desc()))
    ranks = (
        {rows[0].points: _rank(database, results_id, season, rows[0].points)}
        if rows and start
        else {}
    )
    return [
        SeasonPlace(ranks.setdefault(points, place), player_id, clean_name(name), played, points)
        for place, (player_id, played, points, name) in cooperative(
            enumerate(rows, start=start + 1)
        )
    ]


def find_place(
    database: Database, results_id: str, season: str, player: Player
) -> SeasonPlace | None:
    query = select(_total.played, _total.points).filter_by(
        results_id=results_id, season=season, player_id=player.id
    )
    for played, points in database.read(query):
        return SeasonPlace(
            _rank(database, results_id, season, points), player.id, player.name, played, points
        )
    return None


def _rank(database: Database, results_id: str, season: str, points: float) -> int:
    better = (
        select(func.count())
        .select_from(series_totals)
        .filter_by(results_id=results_id, season=season)
    )
    return 1 + int(database.read(better.where(_total.points > points))[0][0])
