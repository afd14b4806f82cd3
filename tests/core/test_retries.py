from uuid import uuid4

import pytest

from tests.support.client import Game, ok, refusal
from tests.support.clocks import delete_expired
from tests.support.deals import book_table
from whist_api.features.matches.service.update import Commits

HOUR = 3600


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def key():
    return str(uuid4())


def test_a_play_whose_answer_was_lost_is_played_once(api, key):
    game = api.create()
    card = game.view()["legal_cards"][0]
    first, again = (game.play("south", card, key=key) for _ in range(2))
    assert (again.status_code, again.json()) == (200, first.json())
    assert again.headers["Idempotent-Replayed"] == "true"
    assert "Idempotent-Replayed" not in first.headers
    assert len(game.view()["hand"]) == 12


def test_a_repeat_has_no_effect_even_if_the_play_would_be_legal_again(api, key):
    game = book_table(api)
    ok(game.play("west", "2D", key=key))
    undone = ok(game.move("west", "undo"))
    replayed = ok(game.play("west", "2D", key=key))
    assert (replayed["version"], replayed["trick"]["plays"]) == (undone["version"], [])


@pytest.mark.parametrize("guard", ["key", "expected_version"])
def test_advancing_twice_after_the_last_trick_does_not_deal(api, key, guard):
    game = api.create(settings={"target": 10})
    table = game.play_until(lambda table: (table["trick_number"], table["to_play"]) == (13, None))
    options = {"key": key} if guard == "key" else {guard: table["version"]}
    statuses = [game.move("south", "advance", **options).status_code for _ in range(2)]
    assert statuses == [200, 200 if guard == "key" else 409]
    assert (game.table()["phase"], game.table()["hand_number"]) == ("hand_complete", 1)


def test_a_repeated_create_gives_the_same_working_tokens(api, key):
    body = {"seats": {"west": {"controller": "open"}}}
    first, again = (api.send_as("POST", "/v1/matches", key=key, json=body) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert again.headers["Location"] == first.headers["Location"]
    assert ok(Game(api, again.json()).join("west"))["view"]["phase"] == "playing"
    players = [ok(api.send_as("POST", "/v1/players", key=f"{key}-2")) for _ in range(2)]
    assert players[0] == players[1]


def test_a_repeated_join_gives_the_token_until_it_is_revoked(api, key):
    game = api.create(seats={"west": {"controller": "open"}})
    assert ok(game.join("west", key=key))["token"] == ok(game.join("west", key=key))["token"]
    ok(game.reassign("west", controller="computer"))
    assert refusal(game.join("west", key=key)) == (401, "invalid_token")


def test_a_key_belongs_to_one_request_of_one_caller(api, key):
    game = book_table(api)
    ok(game.play("west", "2D", key=key))
    assert refusal(game.play("west", "9D", key=key)) == (409, "idempotency_key_reused")
    assert refusal(game.move("west", "undo", key=key)) == (409, "idempotency_key_reused")
    assert len(ok(game.play("north", "4D", key=key))["trick"]["plays"]) == 2


def test_a_refusal_is_not_remembered_but_a_harmless_repeat_is(api, key):
    game = book_table(api)
    assert refusal(game.play("north", "4D", key=key)) == (409, "not_your_turn")
    ok(game.play("west", "2D"))
    ok(game.play("north", "4D", key=key))

    ok(game.post("/resume", key=key))
    ok(game.post("/pause"))
    assert ok(game.post("/resume", key=key))["paused"] is True


def test_a_success_is_remembered_for_a_day(api, key, clock):
    def created():
        delete_expired(api.context)
        return ok(api.send_as("POST", "/v1/matches", key=key))["id"]

    first = created()
    clock.skip(24 * HOUR)
    assert created() == first
    clock.skip(2 * HOUR)
    assert created() != first


@pytest.fixture
def overtake(api, monkeypatch):
    """Run another request between the next write's reading of the match and its saving."""
    locks = api.context.instance(Commits)
    replacing = locks.replacing

    def arrange(rival):
        def overtaken(*match):
            monkeypatch.setattr(locks, "replacing", replacing)
            assert rival().is_success
            return replacing(*match)

        monkeypatch.setattr(locks, "replacing", overtaken)

    return arrange


def test_a_play_that_loses_a_race_is_judged_afresh(api, overtake):
    game = book_table(api)
    version = game.table()["version"]
    overtake(lambda: game.play("west", "9D", expected_version=version))
    assert refusal(game.play("west", "2D", expected_version=version)) == (409, "stale_version")
    assert game.table()["trick"]["plays"] == [{"seat": "west", "card": "9D"}]


def test_a_write_that_is_still_right_after_a_lost_race_is_made_and_misses_no_event(api, overtake):
    game = book_table(api)
    overtake(lambda: game.play("west", "9D"))
    assert [event["type"] for event in ok(game.post("/pause"))["events"]] == [
        "card_played",
        "paused",
    ]


def test_a_play_that_races_a_deletion_is_not_found(api, overtake):
    game = book_table(api)
    overtake(lambda: api.send_as("DELETE", game.path, game.host))
    assert refusal(game.play("west", "2D")) == (404, "not_found")


def test_two_restarts_at_once_make_one_successor(api, overtake):
    token = api.new_player()["token"]
    game = api.create(token)
    overtake(lambda: game.post("/restart"))
    assert ok(game.post("/restart"))["id"] == game.table()["next_match_id"]
    assert len(api.matches(token)["items"]) == 2
