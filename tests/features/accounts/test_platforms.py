import json

import pytest

from tests.support.client import ok, refusal
from tests.support.clocks import fire_deadlines
from tests.support.contract import SPEC, validator
from tests.support.platforms import new_key, revoke
from whist_api.features.webhooks.tables import webhooks

RECEIVER = "http://127.0.0.1:9/never-called"


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


def test_a_key_hosts_and_lists_its_own_matches_and_its_players(api):
    key, other = new_key(api), new_key(api)
    own, players = api.create(key), api.create(api.new_player(key)["token"])
    api.create(other)
    api.create(api.new_player()["token"])
    items = api.matches(key)["items"]
    assert {item["id"] for item in items} == {own.id, players.id}
    assert {(item["seat"], item["is_host"]) for item in items} == {(None, True)}
    assert ok(players.post("/pause", key))["paused"] is True
    assert refusal(api.send_as("GET", "/v1/players/me", key)) == (403, "forbidden")


def test_a_key_seats_its_players_by_id(api):
    key = new_key(api)
    ada, grace = (api.new_player(key, name=name) for name in ("Ada", "Grace"))
    game = api.create(
        key, seats={"south": {"player_id": ada["id"]}, "east": {"player_id": grace["id"]}}
    )
    assert ok(game.get("/seats/east", grace["token"]))["seats"]["east"]["name"] == "Grace"
    [item] = api.matches(ada["token"])["items"]
    assert (item["seat"], item["is_host"]) == ("south", False)


def test_nobody_seats_a_player_that_is_not_theirs(api):
    key = new_key(api)
    mine, sibling, theirs, free = (api.new_player(by) for by in (key, key, new_key(api), None))
    for token, player in [(key, theirs), (key, free), (None, free), (sibling["token"], mine)]:
        body = {"seats": {"south": {"player_id": player["id"]}}}
        assert refusal(api.send_as("POST", "/v1/matches", token, json=body)) == (
            422,
            "invalid_request",
        )
    seat = {"player_id": mine["id"]}
    for seats in ({"south": seat, "west": seat}, {"west": {**seat, "controller": "open"}}):
        response = api.send_as("POST", "/v1/matches", key, json={"seats": seats})
        assert refusal(response) == (422, "conflicting_settings")


def test_only_the_host_sees_the_external_id_and_metadata(api):
    key = new_key(api)
    player = api.new_player(key)
    labels = {"external_id": "50%_'é", "metadata": {"round": [1, {"of": "\0"}]}}
    game = api.create(key, seats={"south": {"player_id": player["id"]}}, **labels)
    api.create(key, external_id="another")

    for seen in (game.table(), *api.matches(key, external_id=labels["external_id"])["items"]):
        assert {name: seen[name] for name in labels} == labels
    others = [game.view(), ok(game.get("", game.spectator)), api.matches(player["token"])]
    assert [
        text for text in map(repr, [*others, game.events()]) if "50%" in text or "round" in text
    ] == []
    assert len(api.matches(key, external_id=labels["external_id"])["items"]) == 1
    assert api.matches(player["token"], external_id=labels["external_id"])["items"] == []


def test_one_setting_makes_a_key_necessary_for_creating(start_app, database_url):
    api = start_app(WHIST_DATABASE_URL=database_url, WHIST_REQUIRE_KEY="on")
    before = start_app(WHIST_DATABASE_URL=database_url)
    free, old = before.new_player()["token"], before.create().through(api)
    key = new_key(api)
    player = api.new_player(key)["token"]
    game = api.create(player, seats={"west": {"controller": "open"}})
    ok(game.join("west"))
    ok(api.create(key).post("/restart"))

    revoke(api, key)
    for token in (None, free, key, player):
        for path in ("/v1/matches", "/v1/players"):
            assert refusal(api.send_as("POST", path, token)) == (401, "invalid_token")
    for response in (old.post("/restart"), game.post("/restart"), game.get("", key)):
        assert refusal(response) == (401, "invalid_token")
    assert ok(game.get("/seats/south", player))["phase"] == "playing"


def queued(api):
    bodies = [json.loads(row.body) for row in api.context.database.read(webhooks.select())]
    for body in bodies:
        content = SPEC["webhooks"][body["type"]]["post"]["requestBody"]["content"]
        validator(content["application/json"]["schema"]["$ref"]).validate(body)
    return sorted(bodies, key=lambda body: body["data"]["version"])


def test_a_webhook_is_queued_for_each_turn_and_for_the_end(api):
    game = api.create(new_key(api, RECEIVER), settings={"hands": 1})
    assert refusal(game.move("south", "advance")) == (409, "nothing_to_advance")
    table = game.finish()
    *turns, end = queued(api)
    assert [turn["data"]["phase"] for turn in turns] == ["playing", "trick_complete"] * 13
    assert {(turn["type"], turn["data"]["seat"]) for turn in turns} == {("seat.must_act", "south")}
    assert (end["type"], end["data"]["outcome"]) == ("match.ended", table["outcome"])


def test_anothers_advance_does_not_tell_a_seat_again(api):
    seats = {"north": {"controller": "client"}}
    game = api.create(new_key(api, RECEIVER), seats=seats, settings={"advance": "manual"})
    game.play_until(lambda table: table["phase"] == "trick_complete")
    told = queued(api)
    assert {body["data"]["seat"] for body in told[-2:]} == {"south", "north"}
    ok(game.move("south", "advance"))
    assert queued(api) == told


def test_nothing_is_queued_for_a_key_with_no_receiver_or_a_revoked_one(api):
    api.create(new_key(api))
    key = new_key(api, RECEIVER)
    game = api.create(key)
    assert len(queued(api)) == 1
    revoke(api, key)
    game.step()
    assert queued(api) == []


def test_the_end_of_a_match_says_who_played_and_whether_it_was_the_one_arranged(api):
    key = new_key(api, RECEIVER, ["match.ended"])
    ada = api.new_player(key, name="Ada")
    game = api.create(key, seats={"south": {"player_id": ada["id"]}}, setup={"seed": 1})
    rematch = ok(game.post("/restart"))["id"]
    ended_at = ok(api.send_as("POST", f"/v1/matches/{rematch}/abandon", key))["ended_at"]

    told = {body["data"]["match_id"]: body["data"] for body in queued(api)}
    first, second = told[game.id], told[rematch]
    assert (first["prearranged"], first["previous_match_id"]) == (True, None)
    assert (second["prearranged"], second["previous_match_id"]) == (False, game.id)
    assert second["ended_at"] == ended_at
    assert first["seats"]["south"] == {
        "name": "Ada",
        "handle": ada["handle"],
        "bot": False,
        "controller": "client",
        "player_id": ada["id"],
    }


def test_only_a_key_that_asks_hears_that_everyone_is_away(api, clock):
    asking = api.create(new_key(api, RECEIVER, ["match.paused"]), settings={"turn_seconds": 5})
    api.create(new_key(api, RECEIVER), settings={"turn_seconds": 5})
    for _ in range(3):
        clock.skip(6)
        fire_deadlines(api.context)
    told = [(body["type"], body["data"]["match_id"] == asking.id) for body in queued(api)]
    assert {*told} == {("match.paused", True), ("seat.must_act", False)}
    assert told.count(("match.paused", True)) == 1


def test_a_hurried_seat_is_told_its_deadline(api):
    seats, setup = {"west": {"controller": "client"}}, {"first_dealer": "south"}
    game = api.create(new_key(api, RECEIVER), control="shared", seats=seats, setup=setup)
    deadline = ok(game.move("south", "hurry"))["deadline"]
    told = [(body["data"]["seat"], body["data"]["deadline"]) for body in queued(api)]
    assert told == [("west", None), ("west", deadline)]
