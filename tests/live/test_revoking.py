"""What becomes of open waits and streams when their token stops opening the match."""

import pytest

from tests.live.replica import LONGEST_WAIT, assert_problem
from tests.live.stream import Stream
from tests.support.client import ok
from tests.support.platforms import keys_command


@pytest.mark.parametrize("controller", ["open", "computer"])
def test_a_reassigned_seats_token_dies_and_its_waits_and_streams_end(here, there, controller):
    game = here.create()
    far, token, version = game.through(there.api), game.tokens["east"], game.table()["version"]
    answers = [
        there.hold(far.get, "/seats/east", token, wait=LONGEST_WAIT),
        there.hold(far.get, "/seats/east", token, after=version, wait=LONGEST_WAIT),
        there.hold(far.get, "", token, after=version, wait=LONGEST_WAIT),
    ]
    stream = Stream(far, token)
    stream.read(up_to=version)

    with Stream(far, game.tokens["west"], after=version) as neighbours:
        ok(game.reassign("east", controller=controller))
        assert [event["type"] for event in neighbours.read(up_to=version + 1)] == ["seat_changed"]
    assert stream.read() == []
    for answer in answers:
        assert_problem(answer(), 401, "invalid_token")
    assert_problem(Stream(far, token).response, 401, "invalid_token")


def test_other_seats_go_on_waiting_while_a_seat_changes_hands(here, there):
    game = here.create()
    answer = there.hold(game.through(there.api).view, "west", wait=LONGEST_WAIT)
    ok(game.reassign("south", controller="open"))
    ok(game.join("south"))
    game.step()
    happened = [event["type"] for event in answer()["events"]]
    assert happened == ["seat_changed", "seat_joined", "card_played"]


def test_deleting_a_match_ends_its_waits_and_streams(here, there):
    game = here.create()
    far = game.through(there.api)
    answer = there.hold(far.get, "/seats/east", game.tokens["east"], wait=LONGEST_WAIT)
    stream = Stream(far)
    stream.read(up_to=game.table()["version"])

    assert here.api.send_as("DELETE", game.path, game.host).status_code == 204
    assert_problem(answer(), 404, "not_found")
    assert stream.read() == []


@pytest.mark.parametrize("how", ["revoke", "rotate", "grace", "new token", "delete", "leave"])
def test_a_dead_credentials_waits_and_streams_end_on_every_replica(here, there, how):
    key = keys_command(here, "create", "--json")
    player = here.api.new_player(key["key"])
    game = here.create(key["key"], seats={"south": {}, "west": {"player_id": player["id"]}})
    token = key["key"] if how in ("revoke", "rotate", "grace") else player["token"]
    far, version = game.through(there.api), game.table()["version"]
    answer = there.hold(far.get, "", token, after=version, wait=LONGEST_WAIT)
    stream = Stream(far, token)
    stream.read(up_to=version)

    path, body = f"/v1/players/{player['id']}", {"revoke_others": True}
    {
        "revoke": lambda: keys_command(here, "revoke", key["id"]),
        "rotate": lambda: keys_command(here, "rotate", key["id"]),
        "grace": lambda: keys_command(here, "rotate", key["id"], "--grace", "1"),
        "new token": lambda: here.api.send_as("POST", f"{path}/tokens", key["key"], json=body),
        "delete": lambda: here.api.send_as("DELETE", path, key["key"]),
        "leave": lambda: game.post("/seats/west/leave", token),
    }[how]()
    assert_problem(answer(), 401, "invalid_token")
    assert stream.read() == []


@pytest.mark.parametrize("how", ["cut off", "suspend"])
def test_a_players_own_seat_and_host_tokens_stop_waiting_with_them(here, there, how):
    key = keys_command(here, "create", "--json")["key"]
    player = here.api.new_player(key)
    device = ok(here.api.send_as("POST", "/v1/players/me/tokens", player["token"]))
    game = here.create(device["token"])
    far, version = game.through(there.api), game.table()["version"]
    tokens = [device["token"], game.host, game.tokens["south"]]
    answers = [there.hold(far.get, "", token, after=version, wait=LONGEST_WAIT) for token in tokens]
    streams = [Stream(far, token) for token in tokens]
    for stream in streams:
        stream.read(up_to=version)

    if how == "cut off":
        here.api.send_as("DELETE", f"/v1/players/me/tokens/{device['id']}", player["token"])
    else:
        here.api.send_as("PATCH", f"/v1/players/{player['id']}", key, json={"suspended": True})
    assert {answer().json()["code"] for answer in answers} <= {"invalid_token", "suspended"}
    assert [stream.read() for stream in streams] == [[], [], []]
