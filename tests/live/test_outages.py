"""A database that goes away and comes back."""

import sqlite3
from contextlib import closing
from uuid import uuid4

import psycopg
import pytest

from tests.live.replica import LONGEST_WAIT, assert_problem, borrowed, running_replicas
from tests.live.stream import Stream
from tests.support.client import ok
from tests.support.server import eventually

WAIT = {"wait": LONGEST_WAIT}


@pytest.fixture(scope="module")
def own_postgres(new_postgres):
    with new_postgres() as running:
        yield running


@pytest.fixture(scope="module")
def fragile_pair(own_postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("outages")
    with running_replicas(folder, own_postgres.new_database(), 2) as replicas:
        yield replicas


@pytest.fixture
def pair(fragile_pair):
    """`here` and `there` are on this module's own database."""
    with borrowed(fragile_pair):
        yield fragile_pair


def test_an_outage_is_a_503_from_which_the_service_recovers(own_postgres, here, there):
    game, key = here.create(), str(uuid4())
    card = game.view("south")["legal_cards"][0]
    own_postgres.stop()

    refused = [
        here.api.get("/readyz"),
        here.api.post("/v1/matches"),
        game.get(),
        game.play("south", card, key=key),
        Stream(game).response,
    ]
    for response in refused:
        assert_problem(response, 503, "unavailable")
    assert [here.api.get(path).status_code for path in ("/healthz", "/metrics")] == [200, 200]

    own_postgres.start()
    eventually(lambda: all(replica.api.get("/readyz").is_success for replica in (here, there)))
    answer = there.hold(game.through(there.api).view, "west", **WAIT)
    ok(game.play("south", card, key=key))
    assert answer()["to_play"] == "west"
    assert "error" not in {line["level"] for line in here.log_lines + there.log_lines}
    assert [line["level"] for line in here.log_lines_of(refused[-1])] == ["warning", "info"]


def test_a_listener_catches_up_on_what_it_missed_in_a_restart(own_postgres, here, there):
    game = here.create()
    answer = there.hold(game.through(there.api).view, "west", **WAIT)
    with Stream(game.through(there.api)) as stream:
        stream.read(up_to=game.table()["version"])

        # Held still, the worker cannot be listening when the card is played.
        [worker] = there.worker_processes
        worker.suspend()
        own_postgres.stop("fast")
        own_postgres.start()
        played = game.step()
        worker.resume()

        assert answer()["events"] == stream.read(up_to=played["version"]) == played["events"]


def test_a_waiter_whose_read_fails_when_it_is_woken_tries_again(here, there):
    """The listener stays connected, so no catching up comes to the waiter's help."""
    game = here.create()
    answer = there.hold(game.through(there.api).view, "west", **WAIT)
    there.api.get("/readyz")  # by now the waiter is asleep
    [worker] = there.worker_processes
    worker.suspend()
    game.step()
    with psycopg.connect(here.database_url) as blocker:
        blocker.execute("LOCK TABLE events")
        worker.resume()
        cancel = "SELECT pg_cancel_backend(pid) FROM pg_locks WHERE NOT granted"
        eventually(lambda: blocker.execute(cancel).fetchall())
    assert answer()["to_play"] == "west"


def test_a_locked_sqlite_file_refuses_writes_and_holds_up_no_read(replica):
    game = replica.create()
    card = game.view("south")["legal_cards"][0]
    with closing(sqlite3.connect(replica.folder / "whist.db", timeout=60)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        answer = replica.hold(game.play, "south", card, params=WAIT)
        assert game.table()["to_play"] == "south"
        assert_problem(answer(), 503, "unavailable")
    assert ok(game.play("south", card))["to_play"] == "west"
