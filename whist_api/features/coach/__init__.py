"""This feature gives hints during a hand, and reviews it afterwards."""

from whist_api.core.context import Registry
from whist_api.features.coach import routes


def register(registry: Registry) -> None:
    registry.blueprints.append(routes.blp)
