"""This feature lets a seat say one of a few courtesies, which each reads in their own language."""

from whist_api.core.context import Registry
from whist_api.features.talk import messages, routes, schemas


def register(registry: Registry) -> None:
    registry.add_messages(messages.MESSAGES)
    registry.blueprints.append(routes.blp)
    registry.export_parts["phrases"] = schemas.export_phrases
