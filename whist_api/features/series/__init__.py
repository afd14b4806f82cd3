"""This feature repeats a tournament and keeps a season's table, as the daily deal does too."""

from whist_api.core.context import Job, Registry
from whist_api.features.series import messages, routes
from whist_api.features.series.queries import series
from whist_api.features.series.schemas.export import EXPORT_PARTS
from whist_api.features.series.service import counting, members
from whist_api.features.tournaments.models import DAILY


def register(registry: Registry) -> None:
    registry.add_messages(messages.MESSAGES)
    registry.blueprints.append(routes.blp)
    registry.path_ids["series_id"] = f"The `id` that creating it gave, or `{DAILY}`."
    registry.named_ids["series_id"] = DAILY
    registry.jobs.append(Job("series", counting.count_closed_events, 1))
    registry.series_members.append(members.membership_of)
    registry.on_player_deletion.append(series.end_hosted)
    registry.export_parts |= EXPORT_PARTS
