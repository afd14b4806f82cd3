"""Describe a player's matches for their export."""

from collections.abc import Iterator

from whist_api.core.context import Context
from whist_api.features.matches.schemas.listings import summary_json
from whist_api.features.matches.service.listings import list_whole_history
from whist_api.rules import view
from whist_api.rules.types import Json
from whist_api.runtime.concurrency import cooperative


def export_matches(context: Context, player_id: str) -> Iterator[Json]:
    """Yield each match as a list shows it, with its scored hands, whose cards are public."""
    for listed, hands in list_whole_history(context, player_id):
        yield summary_json(listed) | {
            "created_at": view.timestamp(listed.stored.table.created_at),
            "hands": [view.scored_hand(scored) for scored in cooperative(hands)],
        }
