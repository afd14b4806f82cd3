"""This package describes the requests and responses of a series."""
