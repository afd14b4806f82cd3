from typing import Any

from flask import Response

from whist_api.api.auth import bearer_token, key_required, keys_player_required
from whist_api.api.blueprint import Blueprint
from whist_api.api.context import current_context
from whist_api.api.idempotency import idempotent_request
from whist_api.api.links import SAME_TOKEN, bearer, from_body, link
from whist_api.api.responses import json_response, no_content
from whist_api.api.schemas import players as schemas
from whist_api.service import players
from whist_api.storage.players import Player

blp = Blueprint(
    "platforms", __name__, url_prefix="/v1/players", description="The players of an API key."
)


@blp.get("")
@key_required
@blp.arguments(schemas.PlayersQuery, location="query", as_kwargs=True)
@blp.response(200, schemas.PlayerPage)
def list_players(
    key_id: str, external_id: str | None = None, cursor: str | None = None, limit: int = 20
) -> Response:
    """List your players"""
    context = current_context()
    page, next_cursor = players.list_players(context, key_id, external_id, cursor, limit)
    records = players.get_records(context, page)
    items = [schemas.keys_player_json(player, records[player.id]) for player in page]
    return json_response({"items": items, "next_cursor": next_cursor})


@blp.get("/<player_id>")
@keys_player_required
@blp.response(200, schemas.Player)
def get_player_by_id(player: Player) -> Response:
    """Read one of your players"""
    return _profile(player)


@blp.patch("/<player_id>")
@keys_player_required
@blp.arguments(schemas.PlayerEdit, arg_name="changes")
@blp.response(200, schemas.Player)
@blp.errors("conflicting_settings")
def edit_player_by_id(player: Player, changes: dict[str, Any]) -> Response:
    """Edit one of your players"""
    return _profile(players.edit_player(current_context(), player, changes))


@blp.delete("/<player_id>")
@keys_player_required
@blp.response(204)
def delete_player_by_id(player: Player) -> Response:
    """Delete one of your players"""
    players.delete_player(current_context(), player)
    return no_content()


@blp.post("/<player_id>/tokens")
@keys_player_required
@blp.arguments(schemas.TokenRequest, as_kwargs=True)
@blp.response(201, schemas.NewToken)
@blp.errors("too_many_tokens")
def create_token_by_id(player: Player, revoke_others: bool = False) -> Response:
    """Give one of your players another token

    For a second device, or with `revoke_others`, to cut off a lost one.
    """
    context, request = current_context(), idempotent_request()
    token = players.create_token(context, bearer_token(), request, player.id, revoke_others)
    return json_response({"token": token}, 201)


def _profile(player: Player) -> Response:
    records = players.get_records(current_context(), [player])
    return json_response(schemas.keys_player_json(player, records[player.id]))


_FOR_A_PLAYER = "get_player_by_id edit_player_by_id delete_player_by_id create_token_by_id"
_SAME_PLAYER = {"player_id": "$request.path.player_id", **SAME_TOKEN}
blp.links = {
    "list_players": link(_FOR_A_PLAYER, {"player_id": from_body("items/0/id"), **SAME_TOKEN}),
    "get_player_by_id": link(_FOR_A_PLAYER, _SAME_PLAYER),
    "edit_player_by_id": link(_FOR_A_PLAYER, _SAME_PLAYER),
    "delete_player_by_id": link("list_players", SAME_TOKEN),
    "create_token_by_id": link("get_player", bearer("token")),
}
