"""These tables hold tournaments, their boards, their entries and their hands."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    text,
)

from whist_api.db.tables import Id, metadata


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _partial_index(name: str, column: str, condition: str) -> Index:
    return Index(name, column, postgresql_where=text(condition), sqlite_where=text(condition))


tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text),
    Column("format", Text, nullable=False),
    Column("boards", Integer, nullable=False),
    Column("settings", Text, nullable=False),
    Column("prearranged", Boolean, nullable=False),
    Column("invite_digest", Text, nullable=False),
    Column("host_player_id", Id, ForeignKey("players.id", ondelete="SET NULL")),
    Column("key_id", Id, ForeignKey("api_keys.id")),
    Column("created_at", BigInteger, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
    Column("deleted", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("entrants", Integer, nullable=False),
    Column("hands_in_play", Integer, nullable=False),
    # When it next needs the background job: to start a round, close, or clear up.
    Column("due_at", BigInteger),
    Column("starts_at", BigInteger),
    _flag("scheduled"),
    _flag("pairs"),  # its format is stored as a duplicate's, which an older replica can read
    Column("movement", Text, nullable=False, server_default="progressive"),
    _flag("late_entry"),
    Column("spectator_digest", Text, nullable=False, server_default=""),
    Column("external_id", Text),
    Column("metadata", Text),
    Column("labels", Text),
    Column("progress", Integer, nullable=False, server_default="0"),
    Column("counted_boards", Integer),
    Column("series_id", Id),
    Column("event_number", Integer),
    Column("count_at", BigInteger),
    Index("tournaments_by_series", "series_id", "key_id", "created_at", "id"),
    _partial_index(
        "tournaments_to_count", "count_at", "count_at IS NOT NULL AND closed_at IS NOT NULL"
    ),
    Index("tournaments_by_due", "due_at"),
    Index("tournaments_by_closing", "closed_at"),
    Index("tournaments_by_host", "host_player_id", "created_at", "id"),
    Index("tournaments_by_key", "key_id", "created_at", "id"),
)


def _tournament_id(primary_key: bool = False) -> Column[str]:
    parent = ForeignKey("tournaments.id", ondelete="CASCADE")
    return Column("tournament_id", Id, parent, nullable=False, primary_key=primary_key)


# A duplicate's deals.
boards = Table(
    "boards",
    metadata,
    _tournament_id(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("board", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("id", Id, primary_key=True),
    _tournament_id(),
    Column("player_id", Id, ForeignKey("players.id", ondelete="SET NULL")),
    Column("entered_at", BigInteger, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    # A hexadecimal digit for the tricks of each hand, so that standings read one row an entrant.
    Column("scorecard", Text, nullable=False),
    # The hand in play, and the seat whose tricks the entry is to score.
    Column("match_id", Id),
    Column("seat", Text),
    _flag("removed"),
    _flag("away"),
    # For each hand on the scorecard, 1 if the entrant chose no card in it, and otherwise 0.
    Column("absences", Text, nullable=False, server_default=""),
    Column("rounds_missed", Integer, nullable=False, server_default="0"),
    Column("pair_id", Id),
    Column("partner_invite_digest", Id),
    Column("ready_until", BigInteger),
    _partial_index("entries_by_pair", "pair_id", "pair_id IS NOT NULL"),
    _partial_index(
        "entries_by_partner_invite", "partner_invite_digest", "partner_invite_digest IS NOT NULL"
    ),
    Index("entries_by_tournament", "tournament_id", "player_id", unique=True),
    Index("entries_by_player", "player_id"),
    Index("entries_by_match", "match_id"),
)

# What a tournament keeps of each match that it dealt. A seat holds an entry's id, or null.
# A drive's table with no entries has a row too, for the movement, but no match.
tournament_hands = Table(
    "tournament_hands",
    metadata,
    Column("match_id", Id, primary_key=True),
    _tournament_id(),
    Column("board", Integer, nullable=False),
    Column("table_number", Integer, nullable=False),
    *(Column(seat, Id) for seat in ("south", "west", "north", "east")),
    Column("in_play", Boolean, nullable=False),
    Column("north_south_tricks", Integer),
    Column("plays", Text, nullable=False),
    Index("tournament_hands_by_board", "tournament_id", "board", "south"),
    Index("tournament_hands_by_state", "tournament_id", "in_play"),
)
