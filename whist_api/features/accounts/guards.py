"""These guards admit players and API keys, and give the view a `caller`, `player` or `key_id`."""

from typing import Any

from whist_api.api.guards import Arguments, Guard, or_repeat
from whist_api.api.request import current_context
from whist_api.features.accounts import service
from whist_api.features.accounts.service.players import get_player


def check_anyone(token: str | None, **path: Any) -> Arguments:
    return {"caller": service.authenticate(current_context(), token), **path}


def check_player_or_key(token: str | None, **path: Any) -> Arguments:
    return {"caller": service.require_caller(current_context(), token), **path}


def _player(token: str | None, **path: Any) -> Arguments:
    return {"player": service.require_player(current_context(), token), **path}


def _player_even_if_suspended(token: str | None) -> Arguments:
    return {"player": service.require_player(current_context(), token, even_if_suspended=True)}


def _key(token: str | None, **path: Any) -> Arguments:
    return {"key_id": service.require_key(current_context(), token), **path}


def _keys_player(token: str | None, player_id: str) -> Arguments:
    context = current_context()
    return {"player": get_player(context, service.require_key(context, token), player_id)}


token_optional = Guard("anyone, a player or an API key", check_anyone, token_optional=True)
player_or_key_required = Guard("a player or an API key", check_player_or_key)
player_required = Guard("a player", _player, may_forbid=True)
suspended_player_allowed = Guard(
    "a player, even if suspended", _player_even_if_suspended, may_forbid=True
)
player_or_repeat_required = Guard("a player", or_repeat(_player), may_forbid=True)
key_required = Guard("an API key", _key, may_forbid=True)
keys_player_required = Guard("the player's API key", _keys_player, may_forbid=True)
