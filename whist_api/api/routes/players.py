from flask import Response

from whist_api.api.answering import no_content
from whist_api.api.operation import Who
from whist_api.api.resource import Call, Resource
from whist_api.api.routes.common import count_creation
from whist_api.api.schemas import answers, requests
from whist_api.rules import view
from whist_api.rules.reasons import Json
from whist_api.service import creating, players
from whist_api.service.players import Listed
from whist_api.storage.players import Player, Record

resource = Resource("players", "Players with no account, and the matches of a player or key.")
_ME = "/v1/players/me"


@resource.operation(
    "POST", "/v1/players", Who.NEWCOMER, answers.NewPlayer, 201, body=requests.PlayerRequest
)
def create_player(call: Call) -> Json:
    """Create a player

    Send its token when creating or joining a match, and it works as that seat's token from then
    on. A player created with an API key belongs to the key.
    """
    creating.may_create(call.context, call.caller)
    count_creation(call.caller.token)
    player_id, token = players.create(call.context, call.caller, call.intent, call.body.get("name"))
    return {"id": player_id, "token": token}


@resource.operation("GET", _ME, Who.PLAYER, answers.Player)
def get_player(call: Call) -> Json:
    """Read your name, settings and record

    Prearranged and abandoned matches do not count.
    """
    return _profile(call, _me(call))


@resource.operation(
    "PATCH",
    _ME,
    Who.PLAYER,
    answers.Player,
    body=requests.PlayerEdit,
    errors=["conflicting_settings"],
)
def edit_player(call: Call) -> Json:
    """Edit your name or settings

    Settings that you leave out are kept where they fit. No existing match is touched.
    """
    return _profile(call, players.edit(call.context, _me(call), call.body))


@resource.operation("DELETE", _ME, Who.PLAYER, status=204)
def delete_player(call: Call) -> Response:
    """Delete yourself

    Removes the name and record. Your seats in unfinished matches are played for.
    """
    players.delete(call.context, _me(call))
    return no_content()


@resource.operation(
    "GET", "/v1/matches", Who.PLAYER_OR_KEY, answers.MatchPage, query=requests.ListQuery
)
def list_matches(call: Call) -> Json:
    """List your matches

    Those of the calling player or API key, latest activity first.
    """
    page, next_place = players.matches_of(call.context, call.caller, **call.query)
    return {
        "items": [_item(listed) for listed in page],
        "next_cursor": requests.Cursor.of(next_place) if next_place else None,
    }


def _me(call: Call) -> Player:
    assert call.caller.player
    return call.caller.player


def _profile(call: Call, player: Player) -> Json:
    by_difficulty = players.record(call.context, player)
    in_all = Record(*map(sum, zip(*by_difficulty.values(), strict=True)))
    levels = {level: _counts(record) for level, record in by_difficulty.items()}
    return {
        "id": player.id,
        "name": player.name,
        "settings": view.settings(player.settings),
        "record": {**_counts(in_all), "by_difficulty": levels},
    }


def _counts(record: Record) -> Json:
    return {"played": sum(record), **record._asdict()}


def _item(listed: Listed) -> Json:
    stored, table = listed.stored, listed.stored.table
    return {
        "id": table.id,
        "phase": table.phase,
        "paused": table.pause is not None,
        "seat": listed.seat,
        "is_host": listed.is_host,
        "your_turn": listed.seat in table.waiting_for,
        "score": view.tally(table.score),
        "updated_at": view.timestamp(listed.updated_at),
        "external_id": stored.external_id if listed.is_host else None,
        "metadata": stored.metadata if listed.is_host else None,
    }
