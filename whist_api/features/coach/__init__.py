"""This feature gives hints during a hand, reviews it afterwards, and makes lessons of it."""

from whist_api.core.context import Registry
from whist_api.features.coach import routes


def register(registry: Registry) -> None:
    registry.blueprints.append(routes.blp)
