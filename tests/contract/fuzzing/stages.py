"""For each operation, a match or a player for which it could succeed.

An operation is named here only if the stage that its path suggests will not do.
"""

import os
from dataclasses import dataclass, replace

from tests.contract.document import operations
from tests.support.client import ok
from tests.support.contract import SPEC
from tests.support.people import Person
from tests.support.tournaments import Club, Series

_CREATE = SPEC["paths"]["/v1/matches"]["post"]["requestBody"]["content"]["application/json"]
LESSON = _CREATE["examples"]["lesson"]["value"]


@dataclass
class Stage:
    token: str | None = None
    match_id: str | None = None
    seat: str | None = None
    invite: str | None = None
    player_id: str | None = None
    tournament_id: str | None = None
    entry_id: str | None = None
    series_id: str | None = None
    token_id: str | None = None
    handle: str | None = None
    invitation_id: str | None = None


def as_a_stranger(api):
    return Stage()


def as_a_player(api):
    token = api.new_player()["token"]
    api.create(token)
    return Stage(token)


def with_two_devices(api):
    token = api.new_player()["token"]
    return Stage(token, token_id=ok(api.send_as("POST", "/v1/players/me/tokens", token))["id"])


def as_a_platform(api):
    """The key comes from the command line, so the test makes it."""
    key = os.environ["FUZZING_KEY"]
    return Stage(key, player_id=api.new_player(key)["id"])


def with_an_invitation(api):
    host, guest = Person(api), Person(api)
    host.invite(guest)
    [invitation] = guest.items("invitations")
    return Stage(guest.token, handle=host.handle, invitation_id=invitation["id"])


def kept_waiting(api):
    seats = {"west": {"controller": "client"}}
    game = api.create(seats=seats, control="shared", setup={"first_dealer": "south"})
    return Stage(game.tokens["south"], game.id, "south")


def as_the_host(api):
    game = api.create()
    return Stage(game.host, game.id)


def as_a_guest(api):
    game = api.create(seats={"north": {"controller": "open"}})
    return Stage(None, game.id, "north", game.invites["north"])


def on_lead(api):
    game = api.create(**LESSON)
    return Stage(game.tokens["south"], game.id, "south")


def after_a_trick(api):
    game = api.create(**LESSON)
    ok(game.play("south", "AS"))
    return Stage(game.tokens["south"], game.id, "south")


def after_the_match(api):
    """There is a scored hand to read, and the stream ends by itself."""
    game = api.create(settings={"hands": 1, "advance": "auto"})
    game.finish()
    return Stage(game.spectator, game.id)


def with_an_invite(api):
    club = Club(api, format="duplicate", boards=1)
    return Stage(api.new_player()["token"], invite=club.invite, tournament_id=club.id)


def hosting_and_entered(api, form="drive"):
    club = Club(api, format=form, boards=2)
    return Stage(club.host, tournament_id=club.id, entry_id=ok(club.post("/entries"))["id"])


def in_a_duplicate(api):
    return hosting_and_entered(api, "duplicate")


def on_a_board(api):
    stage = in_a_duplicate(api)
    path = f"/v1/tournaments/{stage.tournament_id}/next"
    return replace(stage, match_id=ok(api.send_as("POST", path, stage.token))["match_id"])


def hosting_a_series(api):
    series = Series(api)
    return Stage(series.host, series_id=series.id, handle=series.member()["handle"])


def invited_to_a_series(api):
    series = Series(api)
    return Stage(api.new_player()["token"], invite=series.invite, series_id=series.id)


def after_a_duplicate(api):
    club = Club(api, format="duplicate", boards=1)
    club.entrant("Ada").play_board()
    ok(club.post("/close"))
    return Stage(club.host, tournament_id=club.id)


_NAMED = {
    name: prepare
    for prepare, names in {
        as_a_stranger: "create_match create_player",
        as_a_platform: "list_players list_reports",
        with_an_invitation: "list_invitations report_player",
        kept_waiting: "hurry",
        as_the_host: "reassign_seat",
        as_a_guest: "join_seat",
        after_a_trick: "undo_play advance",
        after_the_match: "list_events stream_events list_hands get_hand get_hand_as_pbn "
        "get_par review_hand create_lesson",
        with_an_invite: "enter_tournament",
        hosting_and_entered: "list_tournaments",
        in_a_duplicate: "get_next_hand",
        on_a_board: "get_tournament_hand",
        invited_to_a_series: "join_series",
        hosting_a_series: "list_series",
        after_a_duplicate: "get_standings get_board get_boards_as_pbn",
    }.items()
    for name in names.split()
}
_BY_PARAMETER = {
    "{seat}": on_lead,
    "{match_id}": as_the_host,
    "{tournament_id}": hosting_and_entered,
    "{series_id}": hosting_a_series,
    "{player_id}": as_a_platform,
    "{token_id}": with_two_devices,
    "{handle}": with_an_invitation,
    "{invitation_id}": with_an_invitation,
}


def _default(operation):
    """Choose a stage by what the path names, or else by whether the operation takes a token."""
    for parameter, prepare in _BY_PARAMETER.items():
        if parameter in operation["path"]:
            return prepare
    return as_a_player if operation["security"] else as_a_stranger


STAGES = {name: _NAMED.get(name) or _default(found) for name, found in operations(SPEC).items()}
