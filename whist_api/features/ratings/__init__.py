"""This feature finds each deal's par, and rates players by the tricks that they take over it."""

from whist_api.core.context import Job, Registry
from whist_api.features.ratings import routes, schemas
from whist_api.features.ratings.service import counting, noting


def register(registry: Registry) -> None:
    registry.blueprints.append(routes.blp)
    registry.write_hooks.append(noting.note_hand)
    registry.jobs.append(Job("ratings", counting.count_pending, 1))
    registry.gauges.append(counting.BACKLOG)
    registry.profile_parts["rating"] = schemas.ratings_json
    registry.contract_hooks.append(schemas.add_rating_to_profiles)
    registry.export_parts |= schemas.EXPORT_PARTS
