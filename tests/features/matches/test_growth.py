"""Matches that have grown very long."""

import pytest

from tests.support.client import ok, refusal
from tests.support.clocks import delete_expired
from tests.support.database import tables_in_use
from tests.support.platforms import new_key
from whist_api.features.matches.queries import matches
from whist_api.features.matches.service import seating
from whist_api.rules import refusals


def lengthen(game, up_to):
    while game.table()["version"] < up_to:
        ok(game.post("/pause"))
        ok(game.post("/resume"))


def test_a_match_cannot_grow_without_end_and_can_always_be_finished(api, monkeypatch):
    monkeypatch.setattr(refusals, "MOST_EVENTS", 30)
    game = api.create(settings={"hands": 1})
    lengthen(game, up_to=29)
    view = game.step()

    attempts = [
        game.move("south", "undo"),
        game.post("/pause"),
        game.reassign("west", controller="open"),
    ]
    assert {*map(refusal, attempts)} == {(409, "match_too_long")}
    reasons = {view["actions"][name]["reason"]["code"] for name in ("undo", "pause")}
    assert reasons == {"match_too_long"}
    assert game.finish()["outcome"]


def test_a_match_keeps_only_so_many_former_players(api, monkeypatch):
    monkeypatch.setattr(seating, "MAX_FORMER_PLAYERS", 2)
    game = api.create(key := new_key(api))
    game.host = key
    substitutes = [api.new_player(key)["id"] for _ in range(4)]
    answers = [game.reassign("south", controller="client", player_id=at) for at in substitutes]
    assert [*map(refusal, answers)] == [(200, None)] * 3 + [(409, "match_too_long")]


@pytest.fixture
def long_match(api_on_each_database, monkeypatch):
    monkeypatch.setattr(matches, "_ROWS_AT_A_TIME", 5)
    token = api_on_each_database.new_player()["token"]
    game = api_on_each_database.create(token)
    lengthen(game, up_to=30)
    return game, token


def test_a_long_match_is_all_gone_when_its_deletion_is_answered(long_match):
    game, _ = long_match
    assert game.api.send_as("DELETE", game.path, game.host).status_code == 204
    assert tables_in_use(game.api).isdisjoint(["matches", "events", "listings"])


def test_a_deletion_that_was_cut_short_shows_nothing_and_is_finished_later(long_match):
    game, token = long_match
    context = game.api.context
    version = game.table()["version"]
    with context.database.transaction() as tx:
        assert not matches.delete_or_hide(tx, game.id, version)

    assert {refusal(game.get(route)) for route in ("", "/events")} == {(404, "not_found")}
    assert game.api.matches(token)["items"] == []
    delete_expired(context)
    assert tables_in_use(game.api).isdisjoint(["matches", "events"])
