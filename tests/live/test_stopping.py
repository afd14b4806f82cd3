"""Servers that are stopped, and servers that are killed."""

from contextlib import closing
from uuid import uuid4

import pytest
from gevent.socket import socketpair

from tests.live.replica import LONGEST_WAIT, answer_on
from tests.live.stream import Stream
from tests.support.client import ok
from tests.support.server import eventually
from whist_api.server.client_socket import ClientSocket

WAIT = {"wait": LONGEST_WAIT}


def test_an_answered_play_survives_kill_9_and_the_match_goes_on(start_replicas, database_url):
    [replica] = start_replicas(database_url)
    game, key = replica.create(seats={}, advance="auto"), str(uuid4())
    card = game.view()["legal_cards"][0]
    played = ok(game.play("south", card, key=key))
    replica.kill()
    replica.start()

    assert game.view(after=played["events"][0]["version"] - 1) == played
    assert game.play("south", card, key=key).headers["Idempotent-Replayed"] == "true"
    assert game.finish()["outcome"]
    assert game.event_types().count("card_played") == 52


def test_sigterm_answers_waits_ends_streams_and_exits_cleanly(postgres, start_replicas):
    [replica] = start_replicas(postgres.new_database())
    game = replica.create()
    card = game.view("south")["legal_cards"][0]
    play = replica.hold(game.play, "south", card, params=WAIT)
    eventually(lambda: game.table()["to_play"] == "west")
    view = replica.hold(game.view, "east", **WAIT)
    stream = Stream(game)
    stream.read(up_to=game.table()["version"])

    waiting = replica.open_request(f"{game.path}/seats/north?wait=30", game.tokens["north"])
    replica.until_waiters(4)

    with waiting, replica.open_request(game.path, game.host) as kept_alive:
        answer_on(kept_alive)
        replica.process.terminate()
        assert answer_on(waiting).headers["Connection"] == "close"
        assert ok(play())["to_play"] == view()["to_play"] == "west"
        assert stream.read() == []
        assert kept_alive.recv(1) == b""
        assert replica.process.wait(timeout=60) == 0
    assert {line["level"] for line in replica.log_lines} == {"info"}


def test_sigterm_lets_a_request_under_way_finish(start_replicas, sqlite_url):
    [replica] = start_replicas(sqlite_url)
    answer = replica.hold(replica.create().view, "east", **WAIT)
    head = b"POST /v1/matches HTTP/1.1\r\nHost: whist\r\nExpect: 100-continue\r\n"
    with replica.connect(head + b"Content-Length: 2\r\n\r\n") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 100")
        replica.process.terminate()
        answer()  # the worker has begun to stop
        connection.sendall(b"{}")
        assert answer_on(connection).status_code == 201
    assert replica.process.wait(timeout=60) == 0


def test_a_request_that_a_stop_cuts_short_gets_no_refusal_and_so_is_sent_again():
    """Its headers come just as its kept-alive connection is closed, and its body comes too late."""
    ours, theirs = socketpair()
    with closing(ClientSocket(ours)) as client, theirs:
        theirs.sendall(b"headers")
        client.end_input()
        client.expect_body()
        assert [client.recv(100), client.recv(100)] == [b"headers", b""]
        client.sendall(b"HTTP/1.1 400")
        with pytest.raises(BrokenPipeError):
            client.flush()
        assert theirs.recv(100) == b""
