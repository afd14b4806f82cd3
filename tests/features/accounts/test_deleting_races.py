"""A deletion and another request, one of which comes just before the other's write."""

import pytest

from tests.support.client import ok, refusal
from tests.support.database import dump_of
from tests.support.platforms import new_key
from whist_api.features.matches.service import delete as delete_module

OPEN_NORTH = {"north": {"controller": "open"}}


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def just_before(monkeypatch):
    def arrange(owner, name, interruption):
        original = getattr(owner, name)

        def interrupted(*arguments, **options):
            monkeypatch.setattr(owner, name, original)
            interruption()
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, interrupted)

    return arrange


def ways_to_sit(api, key):
    game = api.create(key, seats=OPEN_NORTH)
    game.host = key
    drive = ok(api.send_as("POST", "/v1/tournaments", key, json={"format": "drive", "boards": 1}))

    def post(path, token, **body):
        return api.send_as("POST", path, token, json=body)

    return {
        "create": lambda at: post("/v1/matches", at["token"]),
        "be seated": lambda at: post("/v1/matches", key, seats={"south": {"player_id": at["id"]}}),
        "join": lambda at: game.join("north", at["token"]),
        "substitute": lambda at: game.reassign("north", controller="client", player_id=at["id"]),
        "quick match": lambda at: post("/v1/quick-match", at["token"]),
        "enter": lambda at: post(f"/v1/tournaments/{drive['id']}/entries", key, player_id=at["id"]),
        "host": lambda at: post("/v1/tournaments", at["token"], format="drive", boards=1),
    }


each_way = pytest.mark.parametrize(
    "way", ["create", "be seated", "join", "substitute", "quick match", "enter", "host"]
)


def delete(api, player):
    assert api.send_as("DELETE", "/v1/players/me", player["token"]).status_code == 204


def assert_no_trace(api, player):
    dump = dump_of(api, but_for=["notices"])
    assert ("Zebedee" in dump, player["id"] in dump) == (False, False)


@each_way
def test_a_player_who_is_deleted_first_is_not_seated(api, just_before, way):
    key = new_key(api)
    sit, player = ways_to_sit(api, key)[way], api.new_player(key, name="Zebedee")
    just_before(api.context.database, "transaction", lambda: delete(api, player))
    # These two look again, and so answer as they do for any player who has been deleted.
    as_usual = {"be seated": (422, "invalid_request"), "quick match": (401, "invalid_token")}
    assert refusal(sit(player)) == as_usual.get(way, (404, "not_found"))
    assert_no_trace(api, player)


@each_way
def test_a_player_who_is_seated_first_is_cleared(api, just_before, way):
    key = new_key(api)
    sit, player = ways_to_sit(api, key)[way], api.new_player(key, name="Zebedee")
    just_before(api.context.database, "transaction", lambda: ok(sit(player)))
    delete(api, player)
    assert_no_trace(api, player)


def test_a_host_cannot_delete_a_shared_table_that_has_just_been_dealt(api, just_before):
    game = api.create(seats=OPEN_NORTH, control="shared")
    just_before(delete_module, "delete_version", lambda: ok(game.join("north")))
    assert refusal(api.send_as("DELETE", game.path, game.host)) == (403, "forbidden")
    assert game.table()["phase"] == "playing"
