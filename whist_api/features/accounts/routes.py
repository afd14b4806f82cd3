"""Serve a player's own routes, and those with which an API key manages its players."""

from typing import Any

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, bearer, from_body, link
from whist_api.api.request import current_context, idempotent_request, request
from whist_api.api.responses import json_response, no_content
from whist_api.features.accounts import schemas, service
from whist_api.features.accounts.guards import (
    key_required,
    keys_player_required,
    player_or_repeat_required,
    player_required,
    token_optional,
)
from whist_api.features.accounts.models import Caller, Player, handle_of

players = Blueprint(
    "players", __name__, description="Players with no account, and the matches of a player or key."
)


@players.post("/v1/players")
@token_optional.creating()
@players.arguments(schemas.PlayerRequest, as_kwargs=True)
@players.response(201, schemas.NewPlayer)
@players.errors("forbidden", "external_id_taken")
def create_player(
    caller: Caller, name: str | None = None, external_id: str | None = None
) -> Response:
    """Create a player

    Send its token when creating or joining a match, and it works as that seat's token from then
    on. A player created with an API key belongs to the key.
    """
    player_id, token = service.create_player(
        current_context(), caller, idempotent_request(), name, external_id
    )
    return json_response({"id": player_id, "handle": handle_of(player_id), "token": token}, 201)


@players.get("/v1/players/me")
@player_required
@players.response(200, schemas.Player)
def get_player(player: Player) -> Response:
    """Read your name, settings and record

    Prearranged and abandoned matches do not count.
    """
    return _profile(player)


@players.patch("/v1/players/me")
@player_required
@players.arguments(schemas.PlayerEdit, arg_name="changes")
@players.response(200, schemas.Player)
@players.errors("conflicting_settings")
def edit_player(player: Player, changes: dict[str, Any]) -> Response:
    """Edit your name or settings

    Settings that you leave out are kept where they fit. No existing match is touched.
    """
    return _profile(service.edit_player(current_context(), player, changes))


@players.delete("/v1/players/me")
@player_required
@players.response(204)
def delete_player(player: Player) -> Response:
    """Delete yourself

    Removes the name and record, and kills your seats' tokens. Your seats in unfinished matches
    are played for.
    """
    service.delete_player(current_context(), player)
    return no_content()


@players.post("/v1/players/me/tokens")
@player_or_repeat_required
@players.arguments(schemas.TokenRequest, as_kwargs=True)
@players.response(201, schemas.NewToken)
@players.errors("too_many_tokens", "not_found")
def create_token(token: str | None, revoke_others: bool = False) -> Response:
    """Get another token

    For a second device. With `revoke_others`, every earlier one dies, this request's too. Seat
    tokens are separate, and are not revoked.
    """
    new = service.create_token(current_context(), token, idempotent_request(), None, revoke_others)
    return json_response({"token": new}, 201)


def _profile(player: Player) -> Response:
    records = service.get_records(current_context(), [player])
    return json_response(schemas.player_json(player, records[player.id]))


_FOR_A_PLAYER = (
    "get_player edit_player delete_player list_matches create_match create_token find_quick_match"
)
players.links = {
    "create_player": link(_FOR_A_PLAYER, bearer("token")),
    "get_player": link(_FOR_A_PLAYER, SAME_TOKEN),
    "edit_player": link(_FOR_A_PLAYER, SAME_TOKEN),
    "create_token": link(_FOR_A_PLAYER, bearer("token")),
    "delete_player": link("create_player", {}),
}


platforms = Blueprint(
    "platforms", __name__, url_prefix="/v1/players", description="The players of an API key."
)


@platforms.get("")
@key_required
@platforms.arguments(schemas.PlayersQuery, location="query", as_kwargs=True)
@platforms.response(200, schemas.PlayerPage)
def list_players(
    key_id: str, external_id: str | None = None, cursor: str | None = None, limit: int = 20
) -> Response:
    """List your players"""
    context = current_context()
    page, next_cursor = service.list_players(context, key_id, external_id, cursor, limit)
    records = service.get_records(context, page)
    items = [schemas.keys_player_json(player, records[player.id]) for player in page]
    return json_response({"items": items, "next_cursor": next_cursor})


@platforms.get("/<player_id>")
@keys_player_required
@platforms.response(200, schemas.Player)
def get_player_by_id(player: Player) -> Response:
    """Read one of your players"""
    return _keys_profile(player)


@platforms.patch("/<player_id>")
@keys_player_required
@platforms.arguments(schemas.PlayerEdit, arg_name="changes")
@platforms.response(200, schemas.Player)
@platforms.errors("conflicting_settings")
def edit_player_by_id(player: Player, changes: dict[str, Any]) -> Response:
    """Edit one of your players"""
    return _keys_profile(service.edit_player(current_context(), player, changes))


@platforms.delete("/<player_id>")
@keys_player_required
@platforms.response(204)
def delete_player_by_id(player: Player) -> Response:
    """Delete one of your players"""
    service.delete_player(current_context(), player)
    return no_content()


@platforms.post("/<player_id>/tokens")
@keys_player_required
@platforms.arguments(schemas.TokenRequest, as_kwargs=True)
@platforms.response(201, schemas.NewToken)
@platforms.errors("too_many_tokens")
def create_token_by_id(player: Player, revoke_others: bool = False) -> Response:
    """Give one of your players another token

    For a second device, or with `revoke_others`, to cut off a lost one.
    """
    context, idempotent = current_context(), idempotent_request()
    token = service.create_token(context, request.token, idempotent, player.id, revoke_others)
    return json_response({"token": token}, 201)


def _keys_profile(player: Player) -> Response:
    records = service.get_records(current_context(), [player])
    return json_response(schemas.keys_player_json(player, records[player.id]))


_FOR_A_KEY = "get_player_by_id edit_player_by_id delete_player_by_id create_token_by_id"
_SAME_PLAYER = {"player_id": "$request.path.player_id", **SAME_TOKEN}
platforms.links = {
    "list_players": link(_FOR_A_KEY, {"player_id": from_body("items/0/id"), **SAME_TOKEN}),
    "get_player_by_id": link(_FOR_A_KEY, _SAME_PLAYER),
    "edit_player_by_id": link(_FOR_A_KEY, _SAME_PLAYER),
    "delete_player_by_id": link("list_players", SAME_TOKEN),
    "create_token_by_id": link("get_player", bearer("token")),
}
