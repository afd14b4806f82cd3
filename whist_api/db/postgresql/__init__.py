"""This package serves any number of replicas from PostgreSQL."""
