"""Clocks that run out in real time. The shortest turn is five seconds."""

from datetime import datetime, timedelta

import psycopg

from tests.live.replica import LONGEST_WAIT
from tests.support.client import ok
from tests.support.server import eventually

WAIT = {"wait": LONGEST_WAIT}
moment = datetime.fromisoformat


def seats_in(events, kind):
    return [event["seat"] for event in events if event["type"] == kind]


def test_deadlines_fire_exactly_once_though_every_replica_watches_them(here, there):
    games = [here.create(turn_seconds=5) for _ in range(20)]
    for game in games:
        game.through(there.api).table(after=game.created["table"]["version"], **WAIT)
    for game in games:
        table = game.table(after=0)
        late = seats_in(table["events"], "turn_timed_out")
        assert late[0] == "south"
        assert late == seats_in(table["events"], "card_played")
        # Each turn that was taken had its own five seconds.
        allowed = moment(table["deadline"]) - moment(table["created_at"])
        assert allowed >= timedelta(seconds=5 * (len(late) + 1))


def test_a_deadline_outlives_its_replica_and_fires_with_no_request(
    pair_on_postgresql, start_replicas
):
    survivor = pair_on_postgresql[0]
    [doomed] = start_replicas(survivor.database_url)
    game = doomed.create(turn_seconds=5).through(survivor.api)
    doomed.kill()
    with psycopg.connect(survivor.database_url, autocommit=True) as database:
        query = "SELECT version FROM matches WHERE id = %s"
        dealt = (game.created["table"]["version"],)
        eventually(lambda: database.execute(query, [game.id]).fetchone() > dealt)
    assert seats_in(game.events(), "turn_timed_out")[0] == "south"
    ok(game.post("/abandon"))


def test_others_play_on_when_a_player_walks_away_and_the_seat_is_kept(replica):
    game = replica.create(seats={"north": {"controller": "client"}}, turn_seconds=5)

    def north_plays():
        view = game.view("north", **WAIT)
        return ok(game.play("north", view["legal_cards"][0]))

    eventually(lambda: north_plays()["seats"]["south"]["away"], seconds=60)
    assert [north_plays()["waiting_for"] for _ in range(3)] == [["north"]] * 3
    assert seats_in(game.events(), "turn_timed_out").count("south") == 2

    assert not ok(game.move("south", "return"))["seats"]["south"]["away"]
    view = game.play_until(lambda table: table["to_play"] == "south")
    assert seats_in(game.step(view)["events"], "card_played")[0] == "south"
