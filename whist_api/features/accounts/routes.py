"""Serve a player's own routes, and those with which an API key manages its players."""

from typing import Any

from flask import Response

from whist_api.api.blueprint import SAME_TOKEN, Blueprint, bearer, from_body, link
from whist_api.api.limits import check_rate
from whist_api.api.request import current_context, current_language, idempotent_request, request
from whist_api.api.responses import json_response, language_headers, no_content
from whist_api.api.translation import translate
from whist_api.db.formats import dump
from whist_api.features.accounts import schemas
from whist_api.features.accounts.guards import (
    key_required,
    keys_player_required,
    player_or_repeat_required,
    player_required,
    suspended_player_allowed,
    token_optional,
)
from whist_api.features.accounts.models import Caller, Player, device_id_of, handle_of
from whist_api.features.accounts.service import devices, export
from whist_api.features.accounts.service import players as service
from whist_api.rules.types import Json
from whist_api.rules.view import timestamp

players = Blueprint(
    "players", __name__, description="Players with no account, and the matches of a player or key."
)


@players.post("/v1/players")
@token_optional.creating()
@players.arguments(schemas.PlayerRequest, as_kwargs=True)
@players.response(201, schemas.NewPlayer)
@players.errors("forbidden", "external_id_taken")
def create_player(caller: Caller, **given: Any) -> Response:
    """Create a player

    Send its token when creating or joining a match, and it works as that seat's token from then
    on. A player created with an API key belongs to the key. A program should play as a `bot`.
    """
    player_id, token = service.create_player(
        current_context(), caller, idempotent_request(), **given
    )
    return json_response({"id": player_id, "handle": handle_of(player_id), "token": token}, 201)


@players.get("/v1/players/me")
@suspended_player_allowed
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
@players.errors("conflicting_settings", "name_locked", "not_found")
def edit_player(player: Player, changes: dict[str, Any]) -> Response:
    """Edit your name, settings or metadata

    Settings that you leave out are kept where they fit. No existing match is touched.
    """
    return _profile(service.edit_own_player(current_context(), player, changes))


@players.delete("/v1/players/me")
@suspended_player_allowed
@players.response(204)
def delete_player(player: Player) -> Response:
    """Delete yourself

    Erases all that your export holds about you, and kills your seats' tokens. Your seats in
    unfinished matches are played for.
    """
    service.delete_player(current_context(), player)
    return no_content()


@players.get("/v1/players/me/export")
@suspended_player_allowed
@players.response(200, schemas.PlayerExport)
def export_player(player: Player) -> Response:
    """Export your data

    All that is stored about you, with no secret and no hidden card. It is sent as it is read, so
    a failure on the way leaves a body that is cut short and is not JSON.
    """
    context = current_context()
    check_rate(context, ("export", player.id), export.EXPORTS_PER_MINUTE)
    [details] = service.add_details(context, [player])
    own_fields = {
        "exported_at": timestamp(context.now()),
        "player": schemas.keys_player_json(details),
        "tokens": _tokens_json(player),
    }
    language = current_language()
    body = export.export_player(
        context, player.id, own_fields, lambda value: dump(translate(value, language))
    )
    response = Response(body, headers=language_headers(language), content_type="application/json")
    response.headers["Content-Disposition"] = f"attachment; filename=whist-{player.handle}.json"
    return response


@players.get("/v1/players/me/tokens")
@player_required
@players.response(200, schemas.PlayerTokenList)
def list_tokens(player: Player) -> Response:
    """List your devices"""
    return json_response({"items": _tokens_json(player), "next_cursor": None})


@players.delete("/v1/players/me/tokens/<token_id>")
@player_required
@players.response(204)
@players.errors("last_token")
def delete_token(player: Player, token_id: str) -> Response:
    """Cut a device off

    Its token dies at once, and so do the seat and host tokens that it was given for you. Their
    waits and streams end. Your other devices keep your seats.
    """
    devices.cut_off(current_context(), player.id, token_id)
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
    new = devices.create_token(current_context(), token, idempotent_request(), None, revoke_others)
    return json_response({"id": device_id_of(new), "token": new}, 201)


def _profile(player: Player) -> Response:
    [details] = service.add_details(current_context(), [player])
    return json_response(schemas.player_json(details))


def _tokens_json(player: Player) -> list[Json]:
    found = devices.list_devices(current_context(), player.id)
    return schemas.devices_json(found, current_id=device_id_of(request.token or ""))


_FOR_A_PLAYER = (
    "get_player edit_player delete_player list_matches create_match create_token find_quick_match "
    "export_player list_tokens get_stats list_recent_players"
)
players.links = {
    "create_player": link(_FOR_A_PLAYER, bearer("token")),
    "get_player": link(_FOR_A_PLAYER, SAME_TOKEN),
    "edit_player": link(_FOR_A_PLAYER, SAME_TOKEN),
    "create_token": link(_FOR_A_PLAYER, bearer("token")),
    "export_player": link("get_player", SAME_TOKEN),
    "list_tokens": link("delete_token", {"token_id": from_body("items/0/id"), **SAME_TOKEN}),
    "delete_token": link("list_tokens", SAME_TOKEN),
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
    items = [schemas.keys_player_json(details) for details in service.add_details(context, page)]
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
    """Edit, rename or suspend one of your players

    A name that you set or lock reaches the player's live seats. A suspended player leaves every
    live table and tournament.
    """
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
    token = devices.create_token(context, request.token, idempotent, player.id, revoke_others)
    return json_response({"id": device_id_of(token), "token": token}, 201)


def _keys_profile(player: Player) -> Response:
    [details] = service.add_details(current_context(), [player])
    return json_response(schemas.keys_player_json(details))


_FOR_A_KEY = "get_player_by_id edit_player_by_id delete_player_by_id create_token_by_id"
_SAME_PLAYER = {"player_id": "$request.path.player_id", **SAME_TOKEN}
platforms.links = {
    "list_players": link(_FOR_A_KEY, {"player_id": from_body("items/0/id"), **SAME_TOKEN}),
    "get_player_by_id": link(_FOR_A_KEY, _SAME_PLAYER),
    "edit_player_by_id": link(_FOR_A_KEY, _SAME_PLAYER),
    "delete_player_by_id": link("list_players", SAME_TOKEN),
    "create_token_by_id": link("get_player", bearer("token")),
}
