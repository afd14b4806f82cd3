"""This feature finds each deal's par."""

from whist_api.core.context import Registry
from whist_api.features.ratings import routes


def register(registry: Registry) -> None:
    registry.blueprints.append(routes.blp)
