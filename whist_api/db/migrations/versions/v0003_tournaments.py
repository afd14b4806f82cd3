"""Tournaments, with their boards, entries and hands."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", Id, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("host_player_id", Id, sa.ForeignKey("players.id", ondelete="SET NULL")),
        sa.Column("key_id", Id, sa.ForeignKey("api_keys.id")),
        *_required(sa.Text(), "format", "settings", "invite_digest"),
        *_required(sa.Boolean(), "prearranged", "deleted"),
        *_required(sa.Integer(), "boards", "version", "round", "entrants", "hands_in_play"),
        *_required(sa.BigInteger(), "created_at", "closes_at"),
        sa.Column("closed_at", sa.BigInteger),
        sa.Column("due_at", sa.BigInteger),
    )
    op.create_index("tournaments_by_due", "tournaments", ["due_at"])
    op.create_index("tournaments_by_closing", "tournaments", ["closed_at"])
    op.create_index("tournaments_by_host", "tournaments", ["host_player_id", "created_at", "id"])
    op.create_index("tournaments_by_key", "tournaments", ["key_id", "created_at", "id"])

    op.create_table(
        "boards",
        _tournament_id(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.Text(), "board"),
    )

    op.create_table(
        "entries",
        sa.Column("id", Id, primary_key=True),
        _tournament_id(),
        sa.Column("player_id", Id, sa.ForeignKey("players.id", ondelete="SET NULL")),
        *_required(sa.BigInteger(), "entered_at"),
        *_required(sa.Boolean(), "withdrawn"),
        *_required(sa.Text(), "scorecard"),
        sa.Column("match_id", Id),
        sa.Column("seat", sa.Text),
    )
    op.create_index("entries_by_tournament", "entries", ["tournament_id", "player_id"], unique=True)
    op.create_index("entries_by_player", "entries", ["player_id"])
    op.create_index("entries_by_match", "entries", ["match_id"])

    hands = "tournament_hands"
    op.create_table(
        hands,
        sa.Column("match_id", Id, primary_key=True),
        _tournament_id(),
        *_required(sa.Integer(), "board", "table_number"),
        *(sa.Column(seat, Id) for seat in ("south", "west", "north", "east")),
        *_required(sa.Boolean(), "in_play"),
        sa.Column("north_south_tricks", sa.Integer),
        *_required(sa.Text(), "plays"),
    )
    op.create_index("tournament_hands_by_board", hands, ["tournament_id", "board", "south"])
    op.create_index("tournament_hands_by_state", hands, ["tournament_id", "in_play"])


def _tournament_id(primary_key: bool = False) -> sa.Column[str]:
    parent = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    return sa.Column("tournament_id", Id, parent, nullable=False, primary_key=primary_key)


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]
