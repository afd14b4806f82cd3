"""Define the tables that belong to no feature. Times are epoch milliseconds, and JSON is text."""

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()
# Ids need no alphabet, and byte order is quicker and the same on both databases.
Id = Text().with_variant(Text(collation="C"), "postgresql")

receipts = Table(
    "receipts",
    metadata,
    Column("key_digest", Id, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("subject_id", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("salt", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("receipts_by_age", "created_at"),
)

# One row, which /readyz writes to.
probes = Table(
    "probes",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("written_at", BigInteger, nullable=False),
    Column("filler", Text, nullable=False),
)

# SQLite's stand-in for NOTIFY.
notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("notice", Text, nullable=False),
)
