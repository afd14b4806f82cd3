"""Describe a player's tournaments for their export."""

from collections.abc import Iterator

from whist_api.core.context import Context
from whist_api.features.accounts.service.players import reload_player
from whist_api.features.tournaments.schemas.tournaments import tournament_json
from whist_api.features.tournaments.service.read import list_whole_history
from whist_api.rules.types import Json


def export_tournaments(context: Context, player_id: str) -> Iterator[Json]:
    """Yield each tournament that the player hosted or entered, with any entry of theirs."""
    for access in list_whole_history(context, reload_player(context, player_id)):
        shown, entry = tournament_json(access), access.entry
        own = shown.pop("your_entry")
        more = {"tricks": [*entry.scorecard], "absences": entry.absences} if entry else {}
        yield shown | {"entry": own and own | more}
