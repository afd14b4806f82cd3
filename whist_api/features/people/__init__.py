"""This feature lets the players of a platform find, invite, block and report one another."""

from whist_api.core.context import Registry
from whist_api.features.people import commands, messages, models, routes
from whist_api.features.people.queries import blocks
from whist_api.features.people.queries import invitations as invitation_rows
from whist_api.features.people.schemas.export import EXPORT_PARTS
from whist_api.features.people.service import invitations


def register(registry: Registry) -> None:
    registry.add_messages(messages.MESSAGES)
    registry.blueprints.append(routes.blp)
    registry.path_ids["invitation_id"] = "The `id` that listing your invitations gave."
    registry.commands.append(commands.reports)
    registry.write_hooks.append(invitations.sync)
    registry.kept_apart.append(blocks.find_pairs)
    for data in (models.SeatInvited, models.PlayerReported):
        registry.webhook_types[data.type] = data
    registry.export_parts |= EXPORT_PARTS
    registry.on_player_renaming.append(invitations.rename_guest)
    registry.on_player_suspension.append(invitations.end_invitations)
    registry.before_player_deletion.append(invitations.release_seats)
    registry.on_player_deletion += [invitation_rows.check_uninvited, invitation_rows.forget_sender]
