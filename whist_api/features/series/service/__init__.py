"""This package holds the use cases of a series."""
