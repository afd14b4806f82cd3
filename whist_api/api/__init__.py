"""This package holds what every route shares: blueprints, guards, parsing, errors and limits."""
