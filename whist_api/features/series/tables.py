"""These tables hold series, their members and their results. The daily deal has only results."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from whist_api.db.tables import Id, metadata


def _player_id() -> Column[str]:
    return Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


series = Table(
    "series",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text),
    Column("format", Text, nullable=False),
    Column("boards", Integer, nullable=False),
    Column("settings", Text, nullable=False),
    Column("late_entry", Boolean, nullable=False),
    Column("number", Integer, nullable=False),
    Column("local_start", Text, nullable=False),
    Column("time_zone", Text, nullable=False),
    Column("every", Text, nullable=False),
    Column("events", Integer),
    Column("best_of", Integer),
    Column("current_tournament_id", Id),
    Column("events_played", Integer, nullable=False),
    Column("empty_in_a_row", Integer, nullable=False),
    Column("invite_digest", Text, nullable=False),
    Column("host_player_id", Id, ForeignKey("players.id", ondelete="SET NULL")),
    Column("key_id", Id, ForeignKey("api_keys.id")),
    Column("created_at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Index("series_by_host", "host_player_id"),
    Index("series_by_key", "key_id", "created_at", "id"),
)

series_members = Table(
    "series_members",
    metadata,
    Column("series_id", Id, ForeignKey("series.id", ondelete="CASCADE"), primary_key=True),
    _player_id(),
    Column("joined_at", BigInteger, nullable=False),
    Column("removed", Boolean, nullable=False),
    Index("series_members_by_player", "player_id"),
)

series_results = Table(
    "series_results",
    metadata,
    _player_id(),
    Column("results_id", Id, primary_key=True),
    Column("event_number", Integer, primary_key=True),
    Column("season", Id, nullable=False),
    Column("points", Double, nullable=False),
    Column("streak", Integer, nullable=False),
)

# Each season's table, which is summed again from the results whenever they change.
series_totals = Table(
    "series_totals",
    metadata,
    _player_id(),
    Column("results_id", Id, primary_key=True),
    Column("season", Id, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("points", Double, nullable=False),
    Index("series_totals_by_points", "results_id", "season", "points", "player_id"),
)
