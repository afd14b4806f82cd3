"""Phrases: who hears them, all that they leave alone, and their limits."""

import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from sqlalchemy import select

from tests.support.client import FOUR_CLIENTS, ok, refusal
from tests.support.deals import book_table, play_cards
from tests.support.platforms import new_key
from tests.support.server import eventually
from whist_api.features.matches.tables import events, matches
from whist_api.features.talk import queries, service
from whist_api.features.talk.tables import phrases_said


def say(game, seat="south", phrase="hello", **options):
    return game.move(seat, "say", phrase=phrase, **options)


def without_version(view):
    return {name: value for name, value in view.items() if name not in ("version", "events")}


def test_each_language_has_its_own_words_for_the_same_dozen_phrases(api):
    lists = [
        ok(api.get("/v1/phrases", headers={"Accept-Language": tag}))["items"]
        for tag in ("en", "es", "ja")
    ]
    assert len({tuple(item["code"] for item in items) for items in lists}) == 1
    assert len({item["text"] for items in lists for item in items}) == 3 * 12


def test_a_phrase_is_an_event_for_everyone_and_changes_nothing_else(api, clock):
    game = book_table(api, turn_seconds=60, undo=True, advance="manual")
    play_cards(game, "2D")
    before, key = game.view("north"), str(uuid4())
    clock.skip(20)
    said = {"version": before["version"] + 1, "type": "said", "seat": "east", "phrase": "thanks"}
    for _ in range(2):
        assert ok(say(game, "east", "thanks", key=key))["events"] == [said]
    assert game.table(token=game.spectator, after=before["version"], wait=30)["events"] == [said]
    assert without_version(game.view("north")) == without_version(before)

    ok(game.move("west", "undo", expected_version=before["version"]))
    assert game.event_types(before["version"]) == ["said", "play_undone"]


@pytest.mark.parametrize("phrase", ["Hello!", "", None, 1, ["hello"], {"hello": 1}])
def test_nothing_but_a_listed_phrase_can_be_said(api, phrase):
    assert refusal(say(api.create(), phrase=phrase)) == (422, "invalid_request")


def test_it_does_not_end_a_wait_for_a_turn_which_still_gets_it_in_order(api):
    game = book_table(api)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(game.view, "north", wait=30)
        [waiter] = eventually(lambda: [w for w in [*api.context.waiters._all] if w._seen])
        ok(say(game))
        assert not waiter._notified
        play_cards(game, "2D")
    assert [event["type"] for event in answer.result()["events"]] == ["said", "card_played"]


def test_it_works_in_every_phase_and_never_redates_the_match(api_on_each_database, clock):
    api = api_on_each_database
    token = api.new_player()["token"]
    seats = {"west": {"controller": "open"}}
    game = api.create(token, seats=seats, settings={"hands": 1})

    def dates():
        [listed] = api.matches(token)["items"]
        day = api.context.database.read(select(matches.c.active_day))
        return listed["updated_at"], game.table()["ended_at"], day

    for reach in (
        lambda: None,
        lambda: ok(game.join("west")),
        lambda: ok(game.post("/pause")),
        lambda: ok(game.post("/resume")) and game.finish(),
    ):
        reach()
        before = dates()
        clock.skip(3 * 24 * 3600)
        assert [event["type"] for event in ok(say(game))["events"]] == ["said"]
        assert dates() == before

    version = game.table()["version"]
    resumed = {"Last-Event-ID": str(version - 1)}
    stream = api.send_as("GET", f"{game.path}/stream", token, headers=resumed).text
    assert stream.startswith(f'id: {version}\ndata: {{"version":{version},"type":"said"')
    assert [event["version"] for event in game.events()] == [*range(1, version + 1)]


def test_a_seat_is_limited_in_rate_and_number_and_the_others_are_not(api, clock, monkeypatch):
    monkeypatch.setattr(service, "MAX_IN_A_MATCH", 7)
    game, key = api.create(seats=FOUR_CLIENTS), str(uuid4())
    clock.stop()
    for _ in range(5):
        ok(say(game))
        clock.skip(2)
    hasty = say(game)
    assert (*refusal(hasty), hasty.headers["Retry-After"]) == (429, "rate_limited", "20")
    ok(say(game, "west"))

    clock.skip(20)
    ok(say(game))
    assert refusal(say(game)) == (429, "rate_limited")
    clock.skip(2)
    for _ in range(2):
        ok(say(game, key=key))
    assert refusal(say(game)) == (409, "too_many_phrases")

    ok(game.reassign("south", controller="open"))
    ok(game.join("south", api.new_player()["token"]))
    ok(say(game))


def test_a_suspended_player_cannot_talk_at_a_table_that_they_finished(api):
    key = new_key(api)
    player = api.new_player(key)
    game = api.create(player["token"])
    ok(game.post("/abandon"))
    ok(say(game))
    ok(api.send_as("PATCH", f"/v1/players/{player['id']}", key, json={"suspended": True}))
    assert refusal(say(game)) == (403, "suspended")


def test_it_is_stored_as_a_type_that_every_reader_of_the_format_knows(api):
    game = api.create()
    version = ok(say(game))["version"]
    [(text,)] = api.context.database.read(
        select(events.c.events).filter_by(after_version=version - 1)
    )
    [stored] = json.loads(text)
    assert (stored["type"], stored["version"], stored["seat"]) == ("player_left", version, None)


def test_a_players_phrases_are_exported_and_go_with_the_player(api_on_each_database, monkeypatch):
    monkeypatch.setattr(queries, "_ROWS_AT_A_TIME", 2)
    api = api_on_each_database
    token = api.new_player()["token"]
    game = api.create(token, seats=FOUR_CLIENTS)
    for seat, phrase in zip(["south", "west"] * 3, ["hello", "sorry", "thanks"] * 2, strict=True):
        ok(say(game, seat, phrase))
    exported = ok(api.send_as("GET", "/v1/players/me/export", token))["phrases"]
    assert [(one["match_id"], one["phrase"]) for one in exported] == [
        (game.id, phrase) for phrase in ("hello", "thanks", "sorry")
    ]

    api.send_as("DELETE", "/v1/players/me", token)
    assert {row.seat for row in api.context.database.read(select(phrases_said))} == {"west"}
