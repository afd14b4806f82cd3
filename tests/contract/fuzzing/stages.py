"""For each operation, a match or a player for which it could succeed."""

import os
from dataclasses import dataclass

from tests.support.client import ok
from tests.support.contract import SPEC
from tests.support.tournaments import Club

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


def as_a_stranger(api):
    return Stage()


def as_a_player(api):
    token = api.new_player()["token"]
    api.create(token)
    return Stage(token)


def as_a_platform(api):
    """The key comes from the command line, so the test makes it."""
    key = os.environ["FUZZING_KEY"]
    return Stage(key, player_id=api.new_player(key)["id"])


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


def after_a_duplicate(api):
    club = Club(api, format="duplicate", boards=1)
    club.entrant("Ada").play_board()
    ok(club.post("/close"))
    return Stage(club.host, tournament_id=club.id)


STAGES = {
    name: prepare
    for prepare, names in {
        as_a_stranger: "list_presets list_reasons create_match create_player check_health "
        "check_readiness read_pbn_file",
        as_a_player: "get_player edit_player delete_player list_matches create_token "
        "find_quick_match create_tournament",
        as_a_platform: "list_players get_player_by_id edit_player_by_id delete_player_by_id "
        "create_token_by_id",
        kept_waiting: "hurry",
        as_the_host: "get_table delete_match pause_match resume_match abandon_match restart_match "
        "reassign_seat",
        as_a_guest: "join_seat",
        on_lead: "get_seat_view get_legal_moves get_hint play_card return_to_seat leave_seat",
        after_a_trick: "undo_play advance",
        after_the_match: "list_events stream_events list_hands get_hand get_hand_as_pbn "
        "review_hand",
        with_an_invite: "enter_tournament",
        hosting_and_entered: "list_tournaments get_tournament delete_tournament withdraw_entry "
        "start_tournament close_tournament list_tables",
        in_a_duplicate: "get_next_hand",
        after_a_duplicate: "get_standings get_board get_boards_as_pbn",
    }.items()
    for name in names.split()
}
