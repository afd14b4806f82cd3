"""Locks that someone else holds in PostgreSQL, and connections that die."""

import time
from contextlib import ExitStack, contextmanager
from functools import partial

import psycopg
import pytest

from tests.live.cable import A_NOTICE, Cable
from tests.live.replica import LONGEST_WAIT, assert_problem, at_once, borrowed, in_background
from tests.live.stream import Stream
from tests.support.client import ok
from tests.support.pgbouncer import pgbouncer
from tests.support.server import eventually

WAIT = {"wait": LONGEST_WAIT}
OURS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'whist-api'"


@pytest.fixture
def pair(pair_on_postgresql):
    with borrowed(pair_on_postgresql) as replicas:
        yield replicas


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchone()[0]


@contextmanager
def locking(url, statement):
    with psycopg.connect(url) as blocker:
        blocker.execute(statement)
        yield


def locking_row(game, url):
    return locking(url, f"SELECT 1 FROM matches WHERE id = '{game.id}' FOR UPDATE")


def first_play(game):
    return partial(game.play, "south", game.view("south")["legal_cards"][0])


@pytest.fixture(params=["direct", "through PgBouncer"])
def lone(request, postgres, start_replicas):
    """A server with a database to itself, and that database's own URL."""
    url = postgres.new_database()
    with ExitStack() as stack:
        port = (
            postgres.port if request.param == "direct" else stack.enter_context(pgbouncer(postgres))
        )
        given = url.replace(f":{postgres.port}/", f":{port}/")
        [replica] = start_replicas(given, WHIST_DATABASE_LISTEN_URL=url)
        yield replica, url


def test_the_server_ends_the_writes_that_we_give_up_on(lone):
    replica, url = lone
    plays = [first_play(replica.create()) for _ in range(12)]
    with locking(url, "LOCK matches IN SHARE MODE"):
        for refused in at_once([*plays, partial(replica.api.get, "/readyz")]):
            assert_problem(refused, 503, "unavailable")
        assert ask(url, f"SELECT count(*) {OURS} AND wait_event_type = 'Lock'") == 0
        assert ask(url, f"SELECT count(*) {OURS}") <= 11
    assert {answer.status_code for answer in at_once(plays)} == {200}
    assert replica.metric("whist_database_failures_total") >= 13


def test_hundreds_of_creates_and_a_wait_work_through_pgbouncer(postgres, here, start_replicas):
    with pgbouncer(postgres) as port:
        pooled = here.database_url.replace(f":{postgres.port}/", f":{port}/")
        [replica] = start_replicas(pooled, WHIST_DATABASE_LISTEN_URL=here.database_url)
        for _ in range(3):
            created = at_once([partial(replica.api.post, "/v1/matches")] * 100)
            assert {answer.status_code for answer in created} == {201}

        game = replica.create(replica.api.new_player()["token"])
        answer = replica.hold(game.view, "west", **WAIT)
        game.through(here.api).step()
        assert answer()["to_play"] == "west"
        assert game.finish()["outcome"]
        assert {line["level"] for line in replica.log_lines} == {"info"}


def test_a_locked_match_takes_one_connection_however_many_retry(here):
    locked, free = here.create(), here.create()
    with locking_row(locked, here.database_url):
        retries = in_background(partial(at_once, [first_play(locked)] * 30))
        blocked = partial(
            ask, here.database_url, f"SELECT count(*) {OURS} AND wait_event_type = 'Lock'"
        )
        eventually(blocked)
        for _ in range(8):
            free.step()
            assert blocked() <= 1
        assert {answer.status_code for answer in retries.result()} == {503}
    ok(first_play(locked)())


def test_a_locked_match_stops_no_other_clock_and_loses_no_turn(here):
    locked = here.create(turn_seconds=5)
    with locking_row(locked, here.database_url):
        free = here.create(turn_seconds=5)
        eventually(lambda: free.event_types().count("turn_timed_out") == 2, seconds=60)
    eventually(lambda: "deadline_renewed" in locked.event_types())
    assert locked.event_types(locked.created["table"]["version"])[0] == "deadline_renewed"


def test_a_play_that_met_a_lock_gets_fresh_time_before_any_replicas_clock_can_act(here):
    game = here.create(turn_seconds=25)
    with locking_row(game, here.database_url):
        assert_problem(first_play(game)(), 503, "unavailable")
    table = game.table(after=game.created["table"]["version"], **WAIT)
    assert [event["type"] for event in table["events"]] == ["deadline_renewed"]


def test_a_connection_that_was_closed_while_idle_is_replaced_unseen(here):
    for _ in range(3):
        at_once([here.create] * 4)
        ask(here.database_url, f"SELECT count(pg_terminate_backend(pid, 5000)) {OURS}")
        assert here.api.post("/v1/matches").status_code == 201


@pytest.fixture
def cabled(postgres, here, start_replicas):
    with Cable(postgres.port) as cable:
        [replica] = start_replicas(cable.url(here.database_url))
        yield replica, cable


def test_a_replica_cut_off_before_its_commit_soon_stops_locking_the_match(here, cabled):
    replica, cable = cabled
    host, guest = (here.api.new_player()["token"] for _ in range(2))
    game = here.create(host, seats={"north": {"controller": "open"}})
    cable.cut_before(b"COMMIT", after=b"UPDATE matches")
    lost = in_background(partial(game.through(replica.api).join, "north", guest))
    eventually(cable.was_cut.is_set)

    eventually(lambda: game.join("north", guest).is_success)
    assert_problem(lost.result(), 503, "unavailable")
    cable.mend()
    eventually(lambda: replica.api.get("/readyz").is_success)
    assert game.event_types().count("seat_joined") == 1


def test_waiters_wake_though_the_worker_died_between_its_commit_and_its_notice(here, cabled):
    replica, cable = cabled
    game = here.create()
    answer = here.hold(game.view, "west", **WAIT)
    with Stream(game) as stream:
        stream.read(up_to=game.table()["version"])
        cable.cut_before(A_NOTICE)
        played = game.through(replica.api).step()
        eventually(cable.was_cut.is_set)
        replica.kill()
        assert answer()["events"] == stream.read(up_to=played["version"]) == played["events"]


def test_a_turn_is_not_lost_to_a_lock_that_ends_just_before_its_deadline(here):
    """Nobody tries to play, as when a load balancer has taken every replica out."""
    game = here.create(turn_seconds=7)
    with locking(here.database_url, "LOCK matches IN SHARE MODE"):
        time.sleep(4.5)
    table = game.table(after=game.created["table"]["version"], **WAIT)
    assert table["events"][0]["type"] == "deadline_renewed"
