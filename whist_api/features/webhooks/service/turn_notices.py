"""Decide when a seat is told of its turn, and whether that is still news when it is to be sent."""

from collections.abc import Sequence

import orjson

from whist_api.db import formats
from whist_api.db.database import Database
from whist_api.features.accounts.queries import find_players
from whist_api.features.matches.models import StoredMatch
from whist_api.features.matches.queries import matches
from whist_api.features.webhooks.models import SeatMustAct, Webhook
from whist_api.rules import view
from whist_api.rules.seats import Seat
from whist_api.rules.table import Phase, Table
from whist_api.rules.types import Json


def newly_awaited(before: Table | None, table: Table) -> list[Seat]:
    if table.phase is Phase.WAITING:
        return []
    if before is None or before.last_move_version != table.last_move_version:
        return table.waiting_for
    if table.hurried_by and not before.hurried_by:  # they have a deadline to hear of
        return table.under_deadline
    return [seat for seat in table.waiting_for if seat not in before.waiting_for]


def turn_notice(stored: StoredMatch, seat: Seat) -> SeatMustAct:
    table = stored.table
    return SeatMustAct(
        table.id,
        stored.external_id,
        table.version,
        table.phase,
        seat,
        player_id=stored.credentials.players.get(seat),
        deadline=view.timestamp(table.deadline) if table.deadline else None,
        people=len(table.people),
        player_external_id=None,  # looked up as it is sent, so that no play waits for that
    )


def is_turn_notice(message: Json) -> bool:
    return bool(message["type"] == SeatMustAct.type)


def ready_to_send(database: Database, webhooks: Sequence[Webhook]) -> list[Webhook]:
    """Return the webhooks without the turn notices that are stale, and with the rest completed."""
    messages = [(webhook, orjson.loads(webhook.body)) for webhook in webhooks]
    others = [webhook for webhook, message in messages if not is_turn_notice(message)]
    turns = [(webhook, message) for webhook, message in messages if is_turn_notice(message)]

    found = matches.find_many(database, {message["data"]["match_id"] for _, message in turns})
    fresh = [
        (webhook, message | {"data": data})
        for webhook, message in turns
        if (data := _current(webhook, message["data"], found.get(message["data"]["match_id"])))
    ]

    players = find_players(
        database, {message["data"]["player_id"] for _, message in fresh} - {None}
    )
    # A guest from another platform has an external id too, which is not this key's to know.
    external_ids = {(player.key_id, player.id): player.external_id for player in players}
    for webhook, message in fresh:
        data = message["data"]
        data["player_external_id"] = external_ids.get((webhook.key_id, data["player_id"]))
    return others + [webhook._replace(body=formats.dump(message)) for webhook, message in fresh]


def _current(webhook: Webhook, data: Json, stored: StoredMatch | None) -> Json | None:
    """Return what a queued turn notice should say now, or None if it should not be sent."""
    if stored is None or stored.table.over:
        return None
    table, seat = stored.table, Seat(data["seat"])
    if not webhook.receiver.turn_notice_after:
        return {"people": len(table.people)} | data  # an older replica queues it without
    is_same_turn = table.last_move_version <= data["version"]
    if is_same_turn and table.phase is not Phase.WAITING and seat in table.waiting_for:
        return view.fields(turn_notice(stored, seat))
    return None
