"""This feature reads deals from the files of other card programs."""

from whist_api.core.context import Registry
from whist_api.features.deals import routes


def register(registry: Registry) -> None:
    registry.blueprints.append(routes.blp)
