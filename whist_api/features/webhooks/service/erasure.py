"""Take a player who is being deleted out of the webhooks that have yet to be delivered."""

import orjson

from whist_api.core.context import Context
from whist_api.db import formats
from whist_api.features.webhooks.models import MatchEnded
from whist_api.features.webhooks.queries import outbox
from whist_api.rules.occupants import default_name
from whist_api.rules.seats import Seat
from whist_api.rules.types import Json
from whist_api.runtime.concurrency import cooperative


def forget_player(context: Context, player_id: str) -> None:
    """Delete the webhooks that name the player. A result is other players' too, so it stays."""
    for page in outbox.pages_containing(context.database, player_id):
        results = {}
        for webhook_id, body in cooperative(page.items()):
            if (message := orjson.loads(body))["type"] == MatchEnded.type:
                _blank_seat(message["data"]["seats"], player_id)
                results[webhook_id] = formats.dump(message)
        with context.database.transaction() as tx:
            outbox.delete_webhooks(tx, page.keys() - results.keys())
            outbox.replace_bodies(tx, results)


def _blank_seat(seats: Json, player_id: str) -> None:
    for seat, occupant in seats.items():
        if occupant["player_id"] == player_id:
            occupant.update(name=default_name(Seat(seat)), handle=None, bot=False, player_id=None)
