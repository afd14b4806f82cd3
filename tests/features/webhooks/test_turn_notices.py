"""Turn notices that are held back until someone is really being waited for."""

import pytest
from sqlalchemy import func

from tests.support.client import FOUR_CLIENTS, ok
from tests.support.database import dump_of
from tests.support.platforms import new_key
from whist_api.features.webhooks.queries import outbox
from whist_api.features.webhooks.service.outbox import count_backlog
from whist_api.features.webhooks.tables import webhooks

SOUTH_LEADS = {"first_dealer": "east"}


@pytest.fixture
def club(new_club, clock):
    clock.stop()
    return new_club("--turn-notice-after", "60")


def told(club):
    return [message["data"] for message in club.messages()]


def test_a_solo_hand_tells_only_of_the_turn_that_was_left_waiting(api, club, clock):
    game = api.create(club.key, settings={"hands": 1})
    left = game.play_until(lambda table: table["trick_number"] == 12)
    clock.skip(59)
    assert (told(club), count_backlog(api.context)) == ([], 0)

    clock.skip(1)
    [notice] = told(club)
    assert (notice["seat"], notice["version"], notice["people"]) == ("south", left["version"], 1)

    game.finish()
    assert [message["type"] for message in club.messages()] == ["match.ended"]
    clock.skip(60)
    assert (told(club), count_backlog(api.context)) == ([], 0)


def test_only_the_seats_that_have_not_advanced_are_told(api, club, clock):
    game = api.create(club.key, seats=FOUR_CLIENTS, settings={"advance": "manual"})
    game.play_until(lambda table: table["phase"] == "trick_complete")
    for seat in ("south", "east"):
        ok(game.move(seat, "advance"))
    clock.skip(60)
    assert sorted((at["seat"], at["people"]) for at in told(club)) == [("north", 4), ("west", 4)]


@pytest.mark.parametrize("halt", ["pause", "open the seat"])
def test_nobody_is_told_at_a_table_that_has_halted(api, club, clock, halt):
    game = api.create(club.key, seats=FOUR_CLIENTS, setup=SOUTH_LEADS)
    ok(game.post("/pause") if halt == "pause" else game.reassign("south", controller="open"))
    clock.skip(60)
    assert told(club) == []


def test_a_notice_names_whoever_holds_the_seat_when_it_is_sent(api, club, clock):
    ada, grace = (api.new_player(club.key, external_id=name) for name in ("ada", "grace"))
    seats = {**FOUR_CLIENTS, "south": {"player_id": ada["id"]}}
    game = api.create(club.key, seats=seats, setup=SOUTH_LEADS, settings={"turn_seconds": 600})
    substitute = {"controller": "client", "player_id": grace["id"]}
    ok(api.send_as("PUT", f"{game.path}/seats/south", club.key, json=substitute))
    clock.skip(60)
    [notice] = told(club)
    assert (notice["player_id"], notice["player_external_id"]) == (grace["id"], "grace")
    assert notice["deadline"] == game.table()["deadline"]


def test_a_hurried_seat_is_told_at_once(api, club):
    game = api.create(club.key, seats=FOUR_CLIENTS, control="shared", setup=SOUTH_LEADS)
    deadline = ok(game.move("north", "hurry"))["deadline"]
    assert [(at["seat"], at["deadline"]) for at in told(club)] == [("south", deadline)]


def test_with_no_delay_every_turn_is_told_at_once(api, club):
    club.keys("set", club.id, "--turn-notice-after", "0")
    api.create(club.key).step()
    assert sorted(at["phase"] for at in told(club)) == ["playing", "trick_complete"]


def test_a_notice_that_an_older_replica_queued_gets_the_new_fields(api, new_club):
    club = new_club()
    api.create(club.key, seats=FOUR_CLIENTS)
    older = func.replace(webhooks.c.body, ',"people":4,"player_external_id":null', "")
    with api.context.database.transaction() as tx:
        tx.execute(webhooks.update().values(body=older))
    assert "player_external_id" not in dump_of(api)
    assert [(at["people"], at["player_external_id"]) for at in told(club)] == [(4, None)]


def test_a_guests_external_id_is_not_told_to_another_platform(api, new_club):
    club, guest = new_club(), api.new_player(new_key(api), external_id="their-own")
    game = api.create(club.key, seats={"south": {"controller": "open"}})
    ok(game.join("south", guest["token"]))
    assert [at["player_external_id"] for at in told(club)] == [None]


def test_a_deleted_player_is_taken_out_of_what_is_queued(api_on_each_database, monkeypatch):
    api = api_on_each_database
    monkeypatch.setattr(outbox, "_SEARCHED", 3)
    key = new_key(api, "http://127.0.0.1:9/never-called")
    ada, grace = (api.new_player(key, name=name) for name in ("Lovelace", "Hopper"))
    seats = {"south": {"player_id": ada["id"]}, "west": {"player_id": grace["id"]}}
    for _ in range(4):
        game = api.create(key, seats=seats, setup=SOUTH_LEADS)
        game.step()
        ok(game.post("/abandon"))

    assert api.send_as("DELETE", "/v1/players/me", ada["token"]).is_success
    bodies = [row.body for row in api.context.database.read(webhooks.select())]
    assert len(bodies) == 8
    assert all(grace["id"] in body for body in bodies)
    assert sum("Hopper" in body for body in bodies) == 4
    for trace in (ada["id"], ada["handle"], "Lovelace"):
        assert trace not in "".join(bodies)
