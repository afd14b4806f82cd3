"""Add scheduled tournaments, pairs, absence and removal, and series with their results."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _extend_tournaments()
    _extend_entries()
    _create_series()
    _create_results()


def _extend_tournaments() -> None:
    for column in (
        sa.Column("starts_at", sa.BigInteger),
        _flag("scheduled"),
        _flag("pairs"),
        sa.Column("movement", sa.Text, nullable=False, server_default="progressive"),
        _flag("late_entry"),
        sa.Column("spectator_digest", sa.Text, nullable=False, server_default=""),
        sa.Column("external_id", sa.Text),
        sa.Column("metadata", sa.Text),
        sa.Column("labels", sa.Text),
        sa.Column("progress", sa.Integer, nullable=False, server_default="0"),
        sa.Column("counted_boards", sa.Integer),
        sa.Column("series_id", Id),
        sa.Column("event_number", sa.Integer),
        sa.Column("count_at", sa.BigInteger),
    ):
        op.add_column("tournaments", column)
    op.create_index(
        "tournaments_by_series", "tournaments", ["series_id", "key_id", "created_at", "id"]
    )
    is_uncounted = "count_at IS NOT NULL AND closed_at IS NOT NULL"
    _index_where("tournaments_to_count", "tournaments", "count_at", is_uncounted)


def _extend_entries() -> None:
    for column in (
        _flag("removed"),
        _flag("away"),
        sa.Column("absences", sa.Text, nullable=False, server_default=""),
        sa.Column("rounds_missed", sa.Integer, nullable=False, server_default="0"),
        sa.Column("pair_id", Id),
        sa.Column("partner_invite_digest", Id),
        sa.Column("ready_until", sa.BigInteger),
    ):
        op.add_column("entries", column)
    _index_where("entries_by_pair", "entries", "pair_id", "pair_id IS NOT NULL")
    invite = "partner_invite_digest"
    _index_where("entries_by_partner_invite", "entries", invite, f"{invite} IS NOT NULL")


def _create_series() -> None:
    op.create_table(
        "series",
        sa.Column("id", Id, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("boards", sa.Integer, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        sa.Column("late_entry", sa.Boolean, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("local_start", sa.Text, nullable=False),
        sa.Column("time_zone", sa.Text, nullable=False),
        sa.Column("every", sa.Text, nullable=False),
        sa.Column("events", sa.Integer),
        sa.Column("best_of", sa.Integer),
        sa.Column("current_tournament_id", Id),
        sa.Column("events_played", sa.Integer, nullable=False),
        sa.Column("empty_in_a_row", sa.Integer, nullable=False),
        sa.Column("invite_digest", sa.Text, nullable=False),
        sa.Column("host_player_id", Id, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("key_id", Id, sa.ForeignKey("api_keys.id")),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_index("series_by_host", "series", ["host_player_id"])
    op.create_index("series_by_key", "series", ["key_id", "created_at", "id"])
    op.create_table(
        "series_members",
        sa.Column(
            "series_id", Id, sa.ForeignKey("series.id", ondelete="CASCADE"), primary_key=True
        ),
        _player_id(),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
    )
    op.create_index("series_members_by_player", "series_members", ["player_id"])


def _create_results() -> None:
    op.create_table(
        "series_results",
        _player_id(),
        sa.Column("results_id", Id, primary_key=True),
        sa.Column("event_number", sa.Integer, primary_key=True),
        sa.Column("season", Id, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
    )
    op.create_table(
        "series_totals",
        _player_id(),
        sa.Column("results_id", Id, primary_key=True),
        sa.Column("season", Id, primary_key=True),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
    )
    op.create_index(
        "series_totals_by_points", "series_totals", ["results_id", "season", "points", "player_id"]
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _player_id() -> sa.Column[str]:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", Id, player, primary_key=True)


def _index_where(name: str, table: str, column: str, condition: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, [column], postgresql_where=where, sqlite_where=where)
