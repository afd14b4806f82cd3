"""This table is the outbox: the webhooks that have yet to be delivered."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text

from whist_api.db.tables import Id, metadata

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("key_id", Id, ForeignKey("api_keys.id"), nullable=False),
    Column("body", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("ready_at", BigInteger, nullable=False, server_default="0"),  # when it first fell due
    Index("webhooks_by_key", "key_id", "due_at", "id"),
    Index("webhooks_by_age", "key_id", "ready_at", "id"),
)
