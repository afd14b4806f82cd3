"""These tables hold ratings, their history, and the hands that have yet to be counted."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    text,
)

from whist_api.db.tables import Id, metadata
from whist_api.rules.seats import SEATS

IS_ESTABLISHED = text("hands >= 30")  # as a literal, or the partial index would not be used


def _player_id() -> Column[str]:
    return Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def _rating() -> list[Column[Any]]:
    return [
        Column("value", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("shared_deviation", Double, nullable=False),
        Column("hands", Integer, nullable=False),
        Column("played_at", BigInteger, nullable=False),
    ]


def _totals() -> list[Column[Any]]:
    return [
        Column("tricks", Double, nullable=False),
        Column("par", Double, nullable=False),
        Column("trumps_dealt", Integer, nullable=False),
        Column("trumps_expected", Double, nullable=False),
    ]


# It has no foreign key to the match, so that deleting a match cannot take a hand back.
pending_hands = Table(
    "pending_hands",
    metadata,
    Column("match_id", Id, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("due_at", BigInteger, nullable=False),  # later than now while a worker has it
    Column("board", Text, nullable=False),
    Column("hand", Text, nullable=False),
    *(Column(seat.value, Id, ForeignKey("players.id", ondelete="SET NULL")) for seat in SEATS),
    Index("pending_hands_by_due", "due_at"),
)

ratings = Table(
    "ratings",
    metadata,
    _player_id(),
    Column("platform", Id, nullable=False),  # the player's live key at their last hand, or ""
    Column("bot", Boolean, nullable=False, server_default=false()),
    *_rating(),
    *_totals(),
    Index(
        "ratings_by_value",
        "platform",
        "bot",
        "value",
        "played_at",
        postgresql_where=IS_ESTABLISHED,
        sqlite_where=IS_ESTABLISHED,
    ),
)

rating_days = Table(
    "rating_days", metadata, _player_id(), Column("day", Integer, primary_key=True), *_rating()
)

# A row lasts as long as its match, and its figures stay in `ratings` after that.
rated_hands = Table(
    "rated_hands",
    metadata,
    _player_id(),
    Column("match_id", Id, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("played_at", BigInteger, nullable=False),
    Column("forfeited", Boolean, nullable=False),
    Column("value_before", Double, nullable=False),
    Column("value_after", Double, nullable=False),
    *_totals(),
    Index("rated_hands_by_match", "match_id"),
)
