"""A synchronous standby that stops, so that every commit waits, and then returns."""

import os
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

import pytest

from tests.live.cable import Cable
from tests.live.replica import assert_problem, at_once, in_background, running_replicas
from tests.support.client import ok
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import synchronous_standby
from tests.support.server import eventually

POOL = 4
_PATH = [str(Path(__file__).with_name("short_timeouts")), os.environ.get("PYTHONPATH")]
SETTINGS = {"WHIST_DATABASE_CONNECTIONS": POOL, "PYTHONPATH": os.pathsep.join(filter(None, _PATH))}
WAITING = "wait_event = 'SyncRep'"


@pytest.fixture(scope="module")
def primary(new_postgres):
    with new_postgres() as running:
        running.set(fsync="off")  # the machine never crashes
        yield running


@pytest.fixture(scope="module")
def standby(primary):
    with synchronous_standby(primary) as running:
        yield running


@pytest.fixture(scope="module")
def cable(primary):
    with Cable(primary.port) as cable:
        yield cable


@pytest.fixture(scope="module")
def replica(primary, cable, tmp_path_factory):
    """Its pool goes by the cable, which a test can point at PgBouncer."""
    url, folder = primary.new_database(), tmp_path_factory.mktemp("standby")
    settings = {"WHIST_DATABASE_LISTEN_URL": url, **SETTINGS}
    with running_replicas(folder, cable.url(url), 1, **settings) as [only]:
        yield only


@contextmanager
def without(standby, replica):
    standby.stop()
    try:
        yield
    finally:
        standby.start()
    eventually(lambda: replica.api.get("/readyz").is_success)


def first_play(game):
    return partial(game.play, "south", game.view("south")["legal_cards"][0], key=str(uuid4()))


def assert_refused(*requests):
    for response in at_once(requests):
        assert_problem(response, 503, "unavailable")


def version_on(postgres, game):
    query = f"SELECT version FROM matches WHERE id = '{game.id}'"
    return postgres.query(query, "whist_1")[0][0]


@pytest.fixture(params=["direct", "through PgBouncer"])
def route(request, primary, cable, replica):
    def switch_to(port):
        cable.to_port = port
        primary.signal("terminate")
        eventually(lambda: replica.api.get("/readyz").is_success)

    with ExitStack() as stack:
        if request.param != "direct":
            switch_to(stack.enter_context(pgbouncer(primary)))
            stack.callback(switch_to, primary.port)
        yield


def test_writes_are_refused_reads_go_on_and_no_backends_pile_up(primary, standby, replica, route):
    games = [replica.create() for _ in range(POOL + 2)]
    plays, before = [*map(first_play, games)], games[0].table()["version"]
    create = partial(replica.api.post, "/v1/matches")

    with without(standby, replica):
        refusals = in_background(partial(assert_refused, *plays))
        eventually(lambda: len(primary.backends(WAITING)) == POOL - 1)
        stuck = {*primary.backends(WAITING)}
        assert {game.table()["version"] for game in games} == {before}
        refusals.result()
        # Each second the worker asks whether to keep those connections, and must keep them.
        for _ in range(3):
            time.sleep(0.6)
            assert_refused(*plays, create, partial(replica.api.get, "/readyz"))
            assert {game.table()["version"] for game in games} == {before}
        assert {*primary.backends(WAITING)} == stuck
        assert len(primary.backends()) <= POOL + 1

    for game, play in zip(games, plays, strict=True):
        version = ok(play())["version"]
        assert game.event_types().count("card_played") == 1
        eventually(lambda game=game, version=version: version_on(standby, game) == version)
    assert "error" not in {line["level"] for line in replica.log_lines}


def test_a_commit_whose_wait_is_cancelled_is_not_acknowledged(primary, standby, replica):
    game = replica.create()
    play = first_play(game)
    with without(standby, replica):
        refusal = in_background(partial(assert_refused, play))
        eventually(lambda: primary.signal("cancel", WAITING))
        refusal.result()
        assert game.table()["to_play"] == "west"
        assert_refused(play)
    assert ok(play())["to_play"] == "west"


@pytest.mark.parametrize("retry", ["with a key", "with nothing left to change"])
def test_a_commit_that_a_restart_reveals_is_not_acknowledged(primary, standby, replica, retry):
    token = replica.api.new_player()["token"]
    key = str(uuid4()) if retry == "with a key" else None
    method, path = ("POST", "/v1/matches") if key else ("PATCH", "/v1/players/me")
    body = {} if key else {"name": "Ada"}
    request = partial(replica.api.send_as, method, path, token, key, json=body)

    with without(standby, replica):
        refusal = in_background(partial(assert_refused, request))
        eventually(lambda: primary.backends(WAITING))
        primary.stop()
        primary.start()
        refusal.result()
        assert replica.api.matches(token)["items"] or replica.api.me(token)["name"] == "Ada"
        assert_refused(request)
    assert request().is_success


def test_a_connection_that_is_never_answered_is_not_kept_when_no_commit_waits(replica, cable):
    """This is what a failover leaves, when the old primary vanishes without a word."""
    game = replica.create()
    play = first_play(game)
    cable.lose_connection_at(b"card_played")
    assert_refused(play)
    eventually(lambda: play().is_success)
    assert "error" not in {line["level"] for line in replica.log_lines}
