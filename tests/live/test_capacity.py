"""What waiters cost, and what happens when there is no room for more."""

from contextlib import ExitStack

import pytest

from tests.live.cable import Cable
from tests.live.replica import LONGEST_WAIT, Replica, answer_on, assert_problem, borrowed
from tests.live.stream import Stream
from tests.support.client import SEATS, Api, ok
from tests.support.platforms import keys_command
from tests.support.server import allow_open_files

WAIT = {"wait": LONGEST_WAIT}


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    caps = {"WHIST_MAX_WAITERS": 3, "WHIST_MAX_WAITERS_PER_TOKEN": 2}
    with Replica(tmp_path_factory.mktemp("small"), "sqlite:///whist.db", **caps) as running:
        yield running


@pytest.fixture
def small(small_server):
    with borrowed([small_server]):
        yield small_server


def test_a_token_with_too_many_waits_gets_429_and_others_do_not(small):
    game = small.create()
    token = game.tokens["east"]
    small.hold(game.view, "east", **WAIT)
    with Stream(game, token):
        assert_problem(game.get("/seats/east", token, **WAIT), 429, "rate_limited")
        assert_problem(Stream(game, token).response, 429, "rate_limited")
        assert game.view("east")["seat"] == "east"
        small.hold(game.view, "west", **WAIT)


def test_one_address_cannot_fill_a_worker_with_many_tokens(start_replicas, sqlite_url):
    [replica] = start_replicas(sqlite_url, WHIST_MAX_WAITERS_PER_ADDRESS=2, WHIST_PROXIES=1)
    key = keys_command(replica, "create", "--json")["key"]
    games = [replica.create(key) for _ in range(3)]
    with Stream(games[0]), Stream(games[1]):
        assert_problem(Stream(games[2]).response, 429, "rate_limited")
        with Stream(games[2], key) as by_key:
            assert by_key.response.status_code == 200
        with Api(replica.url, headers={"X-Forwarded-For": "192.0.2.1"}) as elsewhere:
            assert Stream(games[2].through(elsewhere)).response.status_code == 200
    replica.until_waiters(0)
    with Stream(games[2]) as again:
        assert again.response.status_code == 200


def test_a_full_worker_refuses_waits_and_serves_all_else(small):
    game = small.create()
    answers = [small.hold(game.view, seat, **WAIT) for seat in SEATS[1:]]
    assert_problem(game.get(after=game.table()["version"], **WAIT), 503, "unavailable")
    assert_problem(Stream(game).response, 503, "unavailable")
    assert [small.api.get(probe).status_code for probe in ("/healthz", "/readyz")] == [200, 200]

    # Neither a view that is ready nor a play needs room.
    card = game.view("south", **WAIT)["legal_cards"][0]
    played = game.play("south", card, params=WAIT)
    assert ok(played)["to_play"] == answers[0]()["to_play"] == "west"
    assert small.log_lines_of(played)[-1]["waited_ms"] == 0

    small.hold(game.view, "south", **WAIT)


def test_idle_connections_make_way_when_a_worker_has_no_room_for_more(start_replicas, sqlite_url):
    allow_open_files()
    [replica] = start_replicas(sqlite_url, WHIST_MAX_WAITERS=0, WHIST_KEEPALIVE_SECONDS=600)
    with ExitStack() as stack:
        kept_alive = []
        for _ in range(5050):
            kept_alive.append(stack.enter_context(replica.open_request("/healthz", "")))
            assert kept_alive[-1].recv(1000).startswith(b"HTTP/1.1 200")
        assert kept_alive[0].recv(1) == b""


def test_the_places_of_clients_that_vanish_are_given_back(small):
    game = small.create()
    with (
        small.open_request(f"{game.path}/stream", game.spectator),
        small.open_request(f"{game.path}/seats/east?wait={LONGEST_WAIT}", game.tokens["east"]),
    ):
        small.until_waiters(2)
    small.until_waiters(0)


def test_a_token_at_its_limit_gets_the_place_of_a_closed_wait_at_once(small):
    game = small.create()
    path = f"{game.path}?after={game.table()['version']}&wait={LONGEST_WAIT}"
    with small.open_request(path, game.spectator) as staying:
        small.until_waiters(1)
        for _ in range(3):
            with small.open_request(path, game.spectator):
                small.until_waiters(2)
            ok(game.get(token=game.spectator, after=game.table()["version"], wait=0.01))
        game.step()
        assert answer_on(staying).json()["events"][0]["type"] == "card_played"


def test_thousands_of_waits_and_streams_leave_other_requests_served(postgres, start_replicas):
    allow_open_files()
    [replica] = start_replicas(postgres.new_database(), WHIST_HEARTBEAT_SECONDS=15)
    streamed, awaited = ([replica.create() for _ in range(count)] for count in (35, 5))
    with ExitStack() as stack:
        held = {}

        def hold_fifty(game, route):
            path = game.path + route
            held[game] = [
                stack.enter_context(replica.open_request(path, game.host)) for _ in range(50)
            ]
            replica.until_waiters(50 * len(held))

        # Most are streams and the waits come last, as a wait would run out on a busy machine.
        for game in streamed:
            hold_fifty(game, "/stream")
        for game in awaited:
            hold_fifty(game, f"?after={game.table()['version']}&wait={LONGEST_WAIT}")

        assert replica.api.get("/readyz").status_code == 200
        assert replica.create(seats={}, advance="auto").finish()["outcome"]
        assert replica.waiters == 2000

        for game in awaited + streamed:
            ok(game.post("/abandon"))
            assert all(b'"abandoned"' in answer_on(waiter).content for waiter in held[game])


def test_streams_that_open_together_queue_for_the_database_behind_the_plays(
    postgres, start_replicas
):
    """With two slow connections, the queue takes longer than the pool's timeout to clear."""
    with Cable(postgres.port) as cable, ExitStack() as stack:
        [replica] = start_replicas(cable.url(postgres.new_database()), WHIST_DATABASE_CONNECTIONS=2)
        games = [replica.create() for _ in range(4)]
        cable.delay = 0.02
        streams = [
            stack.enter_context(replica.open_request(f"{game.path}/stream", game.host))
            for game in games
            for _ in range(60)
        ]
        assert games[0].step()["to_play"] == "west"
        assert replica.api.get("/readyz").status_code == 200
        assert replica.waiters < len(streams)
        for stream in streams:
            stream.settimeout(120)
            assert stream.recv(12) == b"HTTP/1.1 200"


def test_waiters_hold_no_connection_and_are_woken_only_if_concerned(
    postgres, pair_on_postgresql, start_replicas
):
    """The waiters' server has two connections, and PostgreSQL logs whatever is asked on them."""
    elsewhere = pair_on_postgresql[0]
    logged = f"{elsewhere.database_url}?options=-clog_statement%3Dall"
    [replica] = start_replicas(logged, WHIST_DATABASE_CONNECTIONS=2)
    game, other = replica.create(), replica.create()

    def statements_about(match):
        replica.api.get("/readyz")  # it queues behind whoever has been woken
        return (postgres.folder / "log").read_text().count(f"'{match.id}'")

    bystanders = 20
    for _ in range(bystanders):
        replica.hold(game.view, "east", **WAIT)
    answer = replica.hold(game.view, "west", **WAIT)
    with Stream(other) as stream:
        stream.read(up_to=other.table()["version"])
        before, other_before = statements_about(game), statements_about(other)
        game.through(elsewhere.api).step()
        assert answer()["to_play"] == "west"
        assert statements_about(game) - before < bystanders
        assert statements_about(other) == other_before

    # The log does show them when they are woken.
    before = statements_about(game)
    ok(game.through(elsewhere.api).post("/abandon"))
    replica.until_waiters(0)
    assert statements_about(game) - before >= bystanders
