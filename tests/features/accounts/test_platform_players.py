"""A key's own players, their tokens, and substitutes."""

from uuid import uuid4

import pytest

from tests.support.client import ok, refusal
from tests.support.contract import SPEC
from tests.support.platforms import new_key
from whist_api.features.accounts.service.devices import MAX_TOKENS

PLAYER_ROUTES = [
    (method.upper(), path)
    for path, item in SPEC["paths"].items()
    for method in item
    if "{player_id}" in path and method != "parameters"
]
DEAD = (401, "invalid_token")


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def key(api):
    return new_key(api)


def listed(api, key, **params):
    return ok(api.send_as("GET", "/v1/players", key, params=params))


def new_token(api, token, player_id="me", key=None, **body):
    return api.send_as("POST", f"/v1/players/{player_id}/tokens", token, key, json=body)


def test_a_key_finds_edits_and_deletes_a_player_by_its_own_id(api, key):
    once, body = str(uuid4()), {"name": "Ada", "external_id": "member 7 & co"}
    ada, again = (ok(api.send_as("POST", "/v1/players", key, once, json=body)) for _ in range(2))
    assert ada == again
    assert refusal(api.send_as("POST", "/v1/players", key, json=body)) == (409, "external_id_taken")
    api.new_player(new_key(api), **body)
    assert refusal(api.send_as("POST", "/v1/players", ada["token"], json=body))[0] == 403

    path = f"/v1/players/{ada['id']}"
    edited = ok(api.send_as("PATCH", path, key, json={"name": "Lady"}))
    assert edited == {**api.me(ada["token"]), "external_id": body["external_id"]}
    assert listed(api, key, external_id=body["external_id"])["items"] == [edited]
    assert ok(api.send_as("GET", path, key)) == edited

    assert api.send_as("DELETE", path, key).status_code == 204
    assert refusal(api.send_as("GET", "/v1/players/me", ada["token"])) == DEAD
    api.new_player(key, **body)


def test_a_keys_players_come_in_pages(api, key):
    made = [api.new_player(key)["id"] for _ in range(5)]
    api.new_player()
    pages = [listed(api, key, limit=2)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(listed(api, key, limit=2, cursor=cursor))
    assert [item["id"] for page in pages for item in page["items"]] == sorted(made)
    assert len(pages) == 3


@pytest.mark.parametrize(("method", "route"), PLAYER_ROUTES)
def test_nobody_but_its_key_reaches_a_player(api, key, method, route):
    ada, game = (
        api.new_player(key, name="Ada"),
        api.create(key, seats={"west": {"controller": "open"}}),
    )
    expected = {
        new_key(api): 404,
        **dict.fromkeys([ada["token"], api.new_player(key)["token"]], 403),
        **dict.fromkeys([None, game.host, game.tokens["south"], game.invites["west"]], 401),
    }
    path = route.format(player_id=ada["id"])
    assert {token: api.send_as(method, path, token).status_code for token in expected} == expected
    for other in (api.new_player()["id"], "%00"):
        assert api.send_as(method, route.format(player_id=other), key).status_code == 404
    assert api.me(ada["token"])["name"] == "Ada"


def test_a_second_device_is_the_same_player_until_it_is_cut_off(api, key):
    ada = api.new_player(key)
    game = api.create(ada["token"])
    second = ok(new_token(api, ada["token"]))["token"]
    assert ok(game.get("/seats/south", second))["hand"] == game.view()["hand"]

    third = ok(new_token(api, key, ada["id"], revoke_others=True))["token"]
    for token in (ada["token"], second):
        assert refusal(game.get("/seats/south", token)) == DEAD
    assert api.me(third)["id"] == ada["id"]
    assert game.view()["hand"]


def test_a_player_who_loses_the_answer_to_a_revocation_is_not_locked_out(api):
    old, once = api.new_player()["token"], str(uuid4())
    first, again = (ok(new_token(api, old, key=once, revoke_others=True)) for _ in range(2))
    assert first == again
    api.me(again["token"])
    assert refusal(new_token(api, old, key=str(uuid4()), revoke_others=True)) == DEAD


def test_a_players_tokens_are_bounded(api):
    token = api.new_player()["token"]
    statuses = [new_token(api, token).status_code for _ in range(MAX_TOKENS)]
    assert statuses == [201] * (MAX_TOKENS - 1) + [409]
    ok(new_token(api, ok(new_token(api, token, revoke_others=True))["token"]))


def test_a_key_seats_a_substitute_and_lists_the_matches_that_each_sat_in(api, key):
    ada, grace = (api.new_player(key, name=name) for name in ("Ada", "Grace"))
    game = api.create(key, seats={"south": {"player_id": ada["id"]}}, external_id="7")
    api.create(key)
    elsewhere = api.create(seats={"west": {"controller": "open"}})
    ok(elsewhere.join("west", ada["token"]))
    hand = game.view()["hand"]

    def seat(token, at, player):
        body = {"controller": "client", "player_id": player["id"]}
        return api.send_as("PUT", f"{game.path}/seats/{at}", token, json=body)

    assert refusal(seat(game.host, "south", grace)) == (403, "forbidden")
    assert refusal(seat(key, "south", api.new_player())) == (422, "invalid_request")
    assert refusal(seat(key, "west", ada)) == (409, "already_seated")
    table = ok(seat(key, "south", grace))["table"]
    south = table["seats"]["south"]
    assert (south["name"], south["player_id"], south["reseated"]) == ("Grace", grace["id"], True)
    assert ok(seat(key, "south", grace))["table"]["version"] == table["version"]
    assert ok(game.get("/seats/south", grace["token"]))["hand"] == hand
    for token in (ada["token"], game.tokens["south"]):
        assert refusal(game.get("/seats/south", token)) == DEAD

    for player in (ada, grace):
        [item] = api.matches(key, player_id=player["id"], external_id="7")["items"]
        assert api.matches(key, player_id=player["id"])["items"] == [item]
        assert (item["id"], item["seats"]["south"]["player_id"]) == (game.id, grace["id"])


def test_only_a_key_is_shown_player_ids(api, key):
    ada = api.new_player(key)
    game = api.create(ada["token"])
    assert ada["id"] in game.get("", key).text
    seen = [game.get("", token).text for token in (ada["token"], game.host, game.spectator)]
    assert "player_id" not in str([*seen, game.created, api.matches(ada["token"])])
    asked = api.send_as("GET", "/v1/matches", ada["token"], params={"player_id": ada["id"]})
    assert refusal(asked) == (403, "forbidden")


def test_a_player_who_tries_to_seat_another_is_told_the_truth(api, key):
    ada, grace = api.new_player(key), api.new_player(key)
    body = {"seats": {"west": {"player_id": grace["id"]}}}
    problem = api.send_as("POST", "/v1/matches", ada["token"], json=body).json()
    assert "A player can seat only itself" in problem["detail"]
