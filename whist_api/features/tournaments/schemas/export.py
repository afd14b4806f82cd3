"""Describe a player's tournaments for their export."""

from collections.abc import Iterator

from whist_api.core.context import Context
from whist_api.features.tournaments.schemas.tournaments import tournament_json
from whist_api.features.tournaments.service.read import list_whole_history
from whist_api.rules.types import Json


def export_tournaments(context: Context, player_id: str) -> Iterator[Json]:
    """Yield each tournament that the player hosted or entered, with any entry of theirs."""
    for tournament, entry in list_whole_history(context, player_id):
        shown = tournament_json(tournament, is_host=tournament.host_player_id == player_id)
        own = entry and {"id": entry.id, "withdrawn": entry.withdrawn, "tricks": [*entry.scorecard]}
        yield shown | {"entry": own}
