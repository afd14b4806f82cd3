"""This feature keeps players, who have a token and no password, and platforms' API keys."""

from whist_api.core.context import Job, Registry
from whist_api.features.accounts import messages, queries, routes, schemas, service
from whist_api.features.accounts.commands.keys import keys
from whist_api.features.accounts.commands.players import players
from whist_api.features.accounts.service import handles


def register(registry: Registry) -> None:
    registry.add_messages(messages.MESSAGES)
    registry.blueprints += [routes.players, routes.platforms]
    registry.path_ids["player_id"] = "The `id` that creating the player gave."
    registry.path_ids["token_id"] = "The `id` of one of the player's tokens."
    registry.contract_hooks.append(schemas.describe_export_parts)
    registry.commands += [keys, players]
    registry.status_parts["players"] = lambda context: queries.count_players(context.database)
    registry.jobs += [
        Job("keys", service.end_grace_periods, 1),
        Job("handles", handles.index_handles, 10),
    ]
