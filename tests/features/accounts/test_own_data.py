"""A player's metadata, devices and export."""

import re

import pytest
from sqlalchemy import update

from tests.support.client import Game, ok, refusal
from tests.support.platforms import new_key
from tests.support.tournaments import Club, Entrant
from whist_api.core.tokens import digest
from whist_api.features.accounts.service.export import EXPORTS_PER_MINUTE
from whist_api.features.accounts.tables import players
from whist_api.features.matches.schemas.export import export_matches

ME, DEAD = "/v1/players/me", (401, "invalid_token")
OPEN_WEST = {"west": {"controller": "open"}}


def new_device(api, token):
    return ok(api.send_as("POST", f"{ME}/tokens", token))


def devices(api, token):
    return ok(api.send_as("GET", f"{ME}/tokens", token))["items"]


def cut_off(api, token, device):
    return api.send_as("DELETE", f"{ME}/tokens/{device['id']}", token)


def export(api, token, **options):
    return api.send_as("GET", f"{ME}/export", token, **options)


def test_metadata_is_for_the_player_and_their_key_alone(api):
    key, metadata = new_key(api), {"theme": "a-private-word", "seen": [1, None]}
    ada = api.new_player(key, metadata=metadata)
    assert api.me(ada["token"])["metadata"] == metadata
    assert ok(api.send_as("GET", "/v1/players", key))["items"][0]["metadata"] == metadata
    assert "a-private-word" not in str([api.create(ada["token"]).view(), api.matches(key)])

    def edit(**body):
        return api.send_as("PATCH", ME, ada["token"], json=body)

    assert ok(edit(name="Ada"))["metadata"] == metadata
    assert refusal(edit(metadata={"long": "x" * 4096})) == (422, "invalid_request")
    for replacement in ({"nul": "\0"}, {}, None):
        assert ok(edit(metadata=replacement))["metadata"] == replacement


@pytest.mark.parametrize(
    ("method", "route"), [("GET", "export"), ("GET", "tokens"), ("DELETE", "tokens/{id}")]
)
def test_only_a_players_own_token_reaches_their_devices_and_export(api, method, route):
    key = new_key(api)
    token = api.new_player(key)["token"]
    game, second = api.create(token, seats=OPEN_WEST), new_device(api, token)
    others = [None, game.host, game.spectator, game.tokens["south"], game.invites["west"]]
    expected = {key: 403, **dict.fromkeys(others, 401)}
    path = f"{ME}/{route.format(**second)}"
    assert {other: api.send_as(method, path, other).status_code for other in expected} == expected
    siblings = api.send_as(method, path, api.new_player(key)["token"])
    assert second["id"] not in siblings.text
    assert siblings.status_code == (404 if method == "DELETE" else 200)
    api.me(second["token"])


def test_any_device_can_be_cut_off_but_the_last(api_on_each_database, clock):
    api = api_on_each_database
    tokens = [api.new_player()["token"]]
    with api.context.database.transaction() as tx:
        tx.execute(update(players).values(token_created_at=None))  # as an older release leaves it
    for _ in range(3):
        clock.skip(1)
        tokens.append(new_device(api, tokens[0])["token"])
    first, second, third, fourth = listed = devices(api, tokens[1])
    assert [device["current"] for device in listed] == [False, True, False, False]
    assert first["created_at"] is None
    assert second["created_at"] < third["created_at"] < fourth["created_at"]

    for device in (first, third):
        assert cut_off(api, tokens[1], device).status_code == 204
        assert refusal(cut_off(api, tokens[1], device)) == (404, "not_found")
    assert devices(api, tokens[1]) == [second, fourth]
    assert cut_off(api, tokens[1], second).status_code == 204
    assert [refusal(api.send_as("GET", ME, token)) for token in tokens[:3]] == [DEAD] * 3
    assert refusal(cut_off(api, tokens[3], fourth)) == (409, "last_token")


def test_a_device_is_cut_off_with_the_seat_and_host_tokens_that_it_was_given(api):
    phone = api.new_player()["token"]
    lost = new_device(api, phone)
    seats = {"west": {"controller": "client"}}
    kept, hosted = api.create(phone), api.create(lost["token"], seats=seats)
    rematch = Game(api, {**hosted.created, "id": ok(hosted.post("/restart"))["id"]})
    joined = api.create(seats=OPEN_WEST)
    ok(joined.join("west", lost["token"]))

    cut_off(api, phone, lost)
    for game in (hosted, rematch):
        assert refusal(game.get()) == refusal(game.get("", game.tokens["south"])) == DEAD
        assert ok(game.get("/seats/south", phone))["is_host"]
        game.view("west")  # a friend's seat
    assert refusal(joined.get("/seats/west", joined.tokens["west"])) == DEAD
    assert ok(joined.get("/seats/west", phone))["hand"]
    assert kept.view()["hand"]
    assert kept.table()["is_host"]


def test_an_export_has_the_player_and_all_their_matches_and_tournaments(api_on_each_database):
    api = api_on_each_database
    ada = api.new_player(new_key(api), name='A "da"', external_id="m-7", metadata={"a": 1})
    token = ada["token"]
    played = api.create(token, settings={"hands": 1, "advance": "auto"}, metadata={"b": 2})
    played.finish()
    left = api.create(seats=OPEN_WEST)
    ok(left.join("west", token))
    ok(left.move("west", "leave"))
    hosted, entered = (
        Club(api, token, format="drive", boards=1),
        Club(api, format="duplicate", boards=2),
    )
    entrant = Entrant(entered, token, ok(entered.enter(token))["id"])
    tricks = entrant.play_board()
    entrant.withdraw()
    api.create(api.new_player()["token"])

    response = export(api, token, headers={"Accept-Language": "ja"})
    found = ok(response)
    assert response.headers["Content-Disposition"].endswith(f"whist-{ada['handle']}.json")
    assert found["player"] == {**api.me(token), "external_id": "m-7"}
    assert found["tokens"] == devices(api, token)
    first, second, board = found["matches"]
    assert (first["id"], first["metadata"]) == (played.id, {"b": 2})
    assert first["hands"] == [ok(played.get("/hands/1"))]
    assert (second["id"], second["hands"], board["tournament_id"]) == (left.id, [], entered.id)
    entry = ok(entered.get("", token))["your_entry"]
    assert (entry["id"], entry["withdrawn"]) == (entrant.id, True)
    assert {at["id"]: (at["is_host"], at["entry"]) for at in found["tournaments"]} == {
        hosted.id: (True, None),
        entered.id: (False, {**entry, "tricks": [tricks], "absences": 0}),
    }


def test_an_export_has_no_secret_hidden_card_or_other_players_id(api):
    key = new_key(api)
    token, bo = api.new_player(key)["token"], api.new_player(key, metadata={"bos": "own"})
    game = api.create(token, seats=OPEN_WEST, setup={"seed": 987654321})
    ok(game.join("west", bo["token"]))
    club = Club(api, token, format="duplicate", boards=2)
    Entrant(club, token, ok(club.enter(token))["id"]).next()

    text = export(api, token).text
    secrets = [key, token, game.host, game.spectator, *game.tokens.values(), club.invite]
    private = [*secrets, *map(digest, secrets), bo["id"], "bos", "987654321"]
    assert [secret for secret in private if secret in text] == []
    assert game.id in text
    assert re.findall(r"\b[2-9TJQKA][SHDC]\b", text) == []


def test_a_match_that_is_played_during_an_export_is_in_it_once(api, clock):
    ada = api.new_player()
    games = [api.create(ada["token"]) for _ in range(25)]
    by_id, items = {game.id: game for game in games}, export_matches(api.context, ada["id"])
    first = next(items)["id"]
    clock.skip(1)
    for game in (by_id[first], games[-1]):
        game.step()
    assert sorted([first, *(item["id"] for item in items)]) == sorted(by_id)


def test_exports_are_limited_for_a_player_whatever_the_device(api):
    token = api.new_player()["token"]
    for _ in range(EXPORTS_PER_MINUTE):
        ok(export(api, token))
    assert refusal(export(api, new_device(api, token)["token"])) == (429, "rate_limited")
    ok(export(api, api.new_player()["token"]))
