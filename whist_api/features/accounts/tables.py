"""These tables hold API keys, players, their tokens and their records."""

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
    true,
)

from whist_api.db.tables import Id, metadata

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Id, primary_key=True),
    Column("token_digest", Id, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("webhook_url", Text),
    Column("webhook_secret", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("revoked_at", BigInteger),
    Column("old_token_digest", Id),  # from before a rotation
    Column("old_token_ends_at", BigInteger),
    Column("webhook_events", Text),
    Column("key_creates_players", Boolean, nullable=False, server_default=false()),
    Column("turn_notice_after", Integer, nullable=False, server_default="0"),  # in seconds
    Column("old_webhook_secret", Text),
    Column("old_webhook_secret_ends_at", BigInteger),
    Column("webhook_disabled_at", BigInteger),  # when the receiver said that it had gone
    # How many times in a row the receiver has been overloaded, and until when it is left alone.
    Column("webhook_slowdowns", Integer, nullable=False, server_default="0"),
    Column("webhook_paused_until", BigInteger, nullable=False, server_default="0"),
    Index("api_keys_by_old_token", "old_token_digest"),
)

players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("token_digest", Id, nullable=False, unique=True),
    Column("key_id", Id, ForeignKey("api_keys.id")),
    Column("name", Text),
    Column("settings", Text, nullable=False),
    Column("external_id", Text),
    # The record against people. That against each level of computer is in `records`.
    Column("won", Integer, nullable=False, server_default="0"),
    Column("lost", Integer, nullable=False, server_default="0"),
    Column("drawn", Integer, nullable=False, server_default="0"),
    Column("friends_settings", Text),
    Column("handle", Id),  # null until it is indexed
    Column("metadata", Text),
    Column("suspended", Boolean, nullable=False, server_default=false()),
    Column("name_locked", Boolean, nullable=False, server_default=false()),
    Column("listed", Boolean, nullable=False, server_default=true()),
    Column("token_created_at", BigInteger),
    Column("cut_off_devices", Text),  # the ids of the latest, with spaces between them
    Index("players_by_handle", "handle"),
    Index("players_by_key", "key_id", "id"),
    Index("players_by_external_id", "key_id", "external_id", unique=True),
)

# A player's tokens beyond the one in `players`.
player_tokens = Table(
    "player_tokens",
    metadata,
    Column("token_digest", Id, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("created_at", BigInteger),
    Index("player_tokens_by_player", "player_id"),
)

records = Table(
    "records",
    metadata,
    Column("player_id", Id, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("difficulty", Id, primary_key=True),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
)
