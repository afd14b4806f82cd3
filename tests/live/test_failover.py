"""A database that answers and cannot write, and another that takes its place."""

import resource
import time
from functools import partial

from tests.live.cable import Cable
from tests.live.replica import LONGEST_WAIT, assert_problem
from tests.live.troubles import plays_on_a_locked_file
from tests.support.client import ok
from tests.support.server import eventually


def is_ready(replica):
    return replica.api.get("/readyz").is_success


def test_a_primary_that_becomes_a_standby_is_left_for_the_next_one(
    own_postgres, new_postgres, start_replicas
):
    with Cable(own_postgres.port) as address:
        [replica] = start_replicas(address.url(own_postgres.new_database()))
        game = replica.create()
        with new_postgres(standby_of=own_postgres) as successor:
            own_postgres.stop("fast")
            (own_postgres.data / "standby.signal").touch()
            own_postgres.start()
            assert_problem(replica.api.get("/readyz"), 503, "unavailable")
            assert_problem(replica.api.post("/v1/matches"), 503, "unavailable")

            successor.promote()
            address.to_port = successor.port
            eventually(partial(is_ready, replica))
            answer = replica.hold(game.view, "west", wait=LONGEST_WAIT)
            assert game.step()["to_play"] == answer()["to_play"] == "west"


def test_a_database_that_turns_read_only_under_open_connections_is_not_ready(
    own_postgres, start_replicas
):
    [replica] = start_replicas(own_postgres.new_database())
    assert is_ready(replica)
    own_postgres.set(default_transaction_read_only="on")
    eventually(lambda: not is_ready(replica))
    own_postgres.set(default_transaction_read_only="off")
    eventually(partial(is_ready, replica))
    assert replica.create().step()["to_play"] == "west"


def test_a_play_that_is_retried_through_an_outage_keeps_its_turn(own_postgres, start_replicas):
    [replica] = start_replicas(own_postgres.new_database())
    game = replica.create(turn_seconds=5)
    seen = game.view("south")
    play = partial(game.play, "south", seen["legal_cards"][-1], expected_version=seen["version"])
    own_postgres.stop()
    assert_problem(play(), 503, "unavailable")
    time.sleep(5)
    own_postgres.start()

    eventually(lambda: game.table()["version"] > seen["version"])
    ok(play())
    assert game.event_types(seen["version"])[:2] == ["deadline_renewed", "card_played"]


def test_a_full_disk_is_not_ready_until_there_is_room(start_replicas, sqlite_url):
    [replica] = start_replicas(sqlite_url)
    game = replica.create()
    [worker] = replica.worker_processes
    no_limit = worker.rlimit(resource.RLIMIT_FSIZE)
    # No file of the worker's may grow, but for room that a small write would fit into.
    size = (replica.folder / "whist.db-wal").stat().st_size + 9000
    worker.rlimit(resource.RLIMIT_FSIZE, (size, no_limit[1]))

    eventually(lambda: replica.api.post("/v1/matches").status_code == 503)
    assert not any(is_ready(replica) for _ in range(3))
    assert game.table()["to_play"] == "south"
    worker.rlimit(resource.RLIMIT_FSIZE, no_limit)
    assert is_ready(replica)
    assert game.step()["to_play"] == "west"


def test_plays_that_queue_for_a_locked_sqlite_file_are_all_refused(replica):
    assert {response.status_code for response in plays_on_a_locked_file(replica)} == {503}
