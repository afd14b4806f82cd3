"""Suspension and locked names, by a key or by the operator."""

import json
import re

import pytest
from click.testing import CliRunner

from tests.contract.document import operations
from tests.support.client import ok, refusal
from tests.support.contract import SPEC
from tests.support.platforms import keys_command, new_key
from tests.support.tournaments import Club, Series
from whist_api.cli import main

ME, SUSPENDED = "/v1/players/me", (403, "suspended")
OPEN_WEST = {"west": {"controller": "open"}}


@pytest.fixture
def key(api):
    return new_key(api)


def edit(api, key, player, **changes):
    return ok(api.send_as("PATCH", f"/v1/players/{player['id']}", key, json=changes))


def players_command(api, *words):
    settings = {"WHIST_DATABASE_URL": api.context.config.database_url}
    return CliRunner().invoke(main, ["players", *words], env=settings)


def printed(api, *words):
    result = players_command(api, *words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_suspended_player_can_only_read_export_and_delete_themselves(api, key):
    ada = api.new_player(key)
    game, club = api.create(ada["token"]), Club(api, ada["token"], format="drive", boards=1)
    values = {"match_id": game.id, "tournament_id": club.id, "seat": "south", "number": "1"}
    values["series_id"] = Series(api, ada["token"]).id
    assert edit(api, key, ada, suspended=True)["suspended"]

    allowed = ["get_player", "export_player", "delete_player"]
    for name, operation in operations(SPEC).items():
        if operation["security"] and name not in allowed:
            path = re.sub(r"{(\w+)}", lambda at: values.get(at[1], ada["id"]), operation["path"])
            assert refusal(api.send_as(operation["method"], path, ada["token"])) == SUSPENDED, name

    token = ok(api.send_as("POST", f"/v1/players/{ada['id']}/tokens", key))["token"]
    assert api.me(token)["suspended"]
    assert ok(api.send_as("GET", f"{ME}/export", token))["matches"][0]["id"] == game.id
    assert api.send_as("DELETE", ME, token).status_code == 204


def test_a_suspended_player_leaves_all_that_is_live_until_restored(api_on_each_database):
    api = api_on_each_database
    key = new_key(api)
    ada, bo = api.new_player(key, name="Ada"), api.new_player(key, name="Bo")
    solo = api.create(ada["token"])
    live, ended = (api.create(bo["token"], seats=OPEN_WEST) for _ in range(2))
    for game in (live, ended):
        ok(game.join("west", ada["token"]))
    ok(ended.post("/abandon"))
    drive = Club(api, key, format="drive", boards=2)
    entry, _ = (ok(drive.enter(player["token"])) for player in (ada, bo))
    ok(drive.post("/start"))

    edit(api, key, ada, suspended=True)
    assert ok(solo.get("", key))["phase"] == "abandoned"
    assert live.table()["seats"]["west"]["controller"] == "computer"
    assert ada["handle"] not in str(drive.tables())
    assert api.matches(key, player_id=ada["id"], status="active", seated=True)["items"] == []
    # Nor do the tokens of their seats and matches let them back in.
    assert refusal(live.get("", live.tokens["west"])) == (401, "invalid_token")
    assert refusal(ended.move("west", "leave")) == refusal(solo.post("/restart")) == SUSPENDED
    assert ok(ended.post("/restart"))["seats"]["west"]["controller"] == "computer"
    seats, entries = {"south": {"player_id": ada["id"]}}, Club(api, key, format="drive", boards=1)
    assert refusal(api.send_as("POST", "/v1/matches", key, json={"seats": seats})) == SUSPENDED
    assert refusal(entries.post("/entries", json={"player_id": ada["id"]})) == SUSPENDED

    assert not edit(api, key, ada, suspended=False)["suspended"]
    assert api.create(ada["token"]).view()["seats"]["south"]["name"] == "Ada"
    assert entry["id"] not in drive.standings()


def test_a_host_who_is_suspended_leaves_no_table_paused(api, key):
    ada = api.new_player(key)
    game = api.create(ada["token"], seats=OPEN_WEST)
    ok(game.join("west"))
    ok(game.post("/pause"))
    edit(api, key, ada, suspended=True)
    assert not game.view("west")["paused"]


def test_a_player_cannot_lift_a_suspension_or_a_lock(api, key):
    token = api.new_player(key)["token"]
    for field in ("suspended", "name_locked"):
        assert refusal(api.send_as("PATCH", ME, token, json={field: False})) == (403, "forbidden")


def test_a_keys_name_reaches_live_seats_and_disturbs_no_turn(api, key):
    ada = api.new_player(key, name="Rude")
    settings = {"turn_seconds": 60, "hands": 1, "advance": "auto"}
    live = api.create(ada["token"], settings=settings, seats={"south": {"name": "Ruder"}})
    ended = api.create(ada["token"], seats={"south": {"name": "Ruder"}})
    ok(ended.post("/abandon"))
    before = live.view()

    edit(api, key, ada, name="Guest", name_locked=True)
    after = live.view(after=before["version"])
    assert (after["seats"]["south"]["name"], after["deadline"]) == ("Guest", before["deadline"])
    assert [event["type"] for event in after["events"]] == ["seat_changed"]
    edit(api, key, ada, name="Guest")
    assert live.table()["version"] == after["version"]
    ok(live.play("south", before["legal_cards"][0], expected_version=before["version"]))
    assert ok(ended.post("/restart"))["seats"]["south"]["name"] == "Guest"


def test_a_locked_name_cannot_be_changed_or_hidden_behind_another(api, key):
    ada = api.new_player(key, name="Guest")
    token = ada["token"]
    edit(api, key, ada, name_locked=True)
    for name in ("Rude", None):
        response = api.send_as("PATCH", ME, token, json={"name": name, "settings": {"hands": 4}})
        assert refusal(response) == (403, "name_locked")
    assert api.me(token)["settings"]["hands"] is None
    ok(api.send_as("PATCH", ME, token, json={"name": "Guest", "settings": {"hands": 4}}))
    own = api.create(token, seats={"south": {"name": "Rude"}}).view()
    joined = ok(api.create(seats=OPEN_WEST).join("west", token, name="Rude"))["view"]
    assert own["seats"]["south"]["name"] == joined["seats"]["west"]["name"] == "Guest"

    edit(api, key, ada, name_locked=False)
    assert ok(api.send_as("PATCH", ME, token, json={"name": "Ada"}))["name"] == "Ada"


def test_a_key_can_keep_the_creating_of_players_to_itself(api):
    config = api.context.config
    made = keys_command(config, "create", "--key-creates-players", "--json")
    token = api.new_player(made["key"])["token"]
    assert refusal(api.send_as("POST", "/v1/players", token)) == (403, "forbidden")
    assert keys_command(config, "list", "--json")[0]["key_creates_players"] is True
    keys_command(config, "set", made["id"], "--no-key-creates-players")
    api.new_player(token)


def test_the_operator_finds_any_player(api, key, monkeypatch):
    monkeypatch.setattr("whist_api.features.accounts.service.players._SEARCH_PAGE", 2)
    emile, other = api.new_player(name="ÉMILE 100%"), api.new_player(name="Other")
    member = api.new_player(key, name="Chère Émile", external_id="m-7")
    for text, expected in {
        "émile": [emile, member],
        "%": [emile],
        other["handle"].lower(): [other],
        other["id"]: [other],
        "m-7": [member],
        "nobody": [],
    }.items():
        found = printed(api, "find", text)["items"]
        assert {item["handle"] for item in found} == {player["handle"] for player in expected}
    _, row = players_command(api, "find", "other").stdout.splitlines()
    assert row.split() == [other["handle"], "-", "-", "Other"]


def test_the_operator_renames_suspends_restores_and_deletes_a_keyless_player(api):
    ada = api.new_player(name="Rude")
    handle, token, game = ada["handle"].lower(), ada["token"], api.create(ada["token"])

    assert printed(api, "rename", handle, "A\nguest")["name_locked"]
    assert game.table()["seats"]["south"]["name"] == "A guest"
    assert not printed(api, "rename", handle, "", "--no-lock")["name_locked"]
    assert game.table()["seats"]["south"]["name"] == "South"
    assert printed(api, "suspend", handle)["suspended"]
    assert refusal(api.send_as("POST", "/v1/matches", token)) == SUSPENDED
    assert not printed(api, "restore", handle)["suspended"]
    assert game.table()["phase"] == "abandoned"
    assert printed(api, "delete", handle) == {"handle": ada["handle"], "deleted": True}
    assert refusal(api.send_as("GET", ME, token)) == (401, "invalid_token")

    again = players_command(api, "suspend", handle)
    assert (again.exit_code, again.stdout) == (1, "")
    assert "No player has that handle" in again.stderr
