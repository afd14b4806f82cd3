"""This feature holds drives and duplicates. It deals matches and watches them by a write hook."""

from whist_api.core.context import Job, Registry
from whist_api.features.tournaments import messages, models
from whist_api.features.tournaments.queries import entries, tournaments
from whist_api.features.tournaments.routes import entries as entry_routes
from whist_api.features.tournaments.routes import standings
from whist_api.features.tournaments.routes import tournaments as tournament_routes
from whist_api.features.tournaments.schemas.export import export_tournaments
from whist_api.features.tournaments.service import (
    access,
    hands,
    jobs,
    lifecycle,
    watching,
    withdrawing,
)


def register(registry: Registry) -> None:
    registry.add_messages(messages.MESSAGES)
    registry.blueprints += [tournament_routes.blp, entry_routes.blp, standings.blp]
    registry.path_ids["tournament_id"] = "The `id` that creating the tournament gave."
    registry.path_ids["entry_id"] = "The `id` that entering gave."
    for data in (models.RoundStarted, models.TournamentClosed):
        registry.webhook_types[data.type] = data
    registry.write_hooks.append(hands.record_result)
    registry.jobs += [
        Job("tournaments", jobs.advance_tournaments, 0.25),
        Job("closed tournaments", jobs.clear_up_tournaments, 0.5),
        Job("tidying", jobs.expire_tournaments, 60),
    ]
    registry.match_spectators.append(access.hosts_the_drive)
    registry.before_player_deletion += [withdrawing.withdraw_player, lifecycle.close_unstartable]
    registry.on_player_deletion += [entries.check_withdrawn, tournaments.forget_labels]
    registry.on_player_suspension.append(withdrawing.withdraw_player)
    registry.export_parts["tournaments"] = export_tournaments
    registry.version_finders[models.TOURNAMENT] = tournaments.find_versions
    registry.version_finders[models.PAIR] = entries.find_versions
    registry.version_finders[models.REVISION] = watching.find_revisions
    registry.status_parts["tournaments"] = lambda context: tournaments.count(context.database)
