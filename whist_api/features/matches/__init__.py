"""This feature runs matches: creating, seating, playing, waiting, clocks and history."""

from whist_api.core.context import Job, Registry
from whist_api.db.notices import MATCH
from whist_api.features.matches import commands, messages
from whist_api.features.matches.queries import listings, matches, quick_tables
from whist_api.features.matches.routes import guests, history, seats
from whist_api.features.matches.routes import matches as match_routes
from whist_api.features.matches.schemas.events import add_known_events
from whist_api.features.matches.schemas.export import export_matches
from whist_api.features.matches.service import (
    census,
    deadlines,
    delete,
    players,
    quick_match,
    records,
    seating,
)


def register(registry: Registry) -> None:
    registry.add_messages(messages.MESSAGES)
    registry.blueprints += [match_routes.blp, seats.blp, guests.blp, guests.quick, history.blp]
    registry.path_ids["match_id"] = "The `id` that creating the match gave."
    registry.contract_hooks.append(add_known_events)
    registry.write_hooks += [listings.sync, records.count_result, quick_match.close_table]
    registry.jobs += [
        Job("deadlines", deadlines.fire_due, 0.5),
        Job("tidying", delete.delete_expired, 60),
    ]
    registry.before_player_deletion.append(seating.remove_player)
    registry.on_player_deletion += [listings.check_unlisted, quick_tables.delete_seats]
    registry.on_player_suspension.append(players.leave_live_tables)
    registry.on_player_renaming.append(players.rename_live_seats)
    registry.export_parts["matches"] = export_matches
    registry.version_finders[MATCH] = matches.find_versions
    registry.readiness_checks.append(matches.check_table_writable)
    registry.gauges += census.GAUGES
    registry.commands.append(commands.matches)
    registry.status_parts["matches"] = census.count_by_status
    registry.status_parts["overdue_deadlines"] = census.count_overdue
