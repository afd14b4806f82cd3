"""This package holds the SQL of the outbox and of the keys' receivers."""
