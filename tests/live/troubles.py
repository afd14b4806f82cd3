"""Clients that would hold up a worker, for tests and benchmarks to play beside.

Each is a context manager that keeps its trouble going, and gives a function that counts the rounds
of it that have ended.
"""

import multiprocessing
import socket
import sqlite3
import threading
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count

import httpx
import orjson
from sqlalchemy import text

from tests.db.fixtures import connect
from tests.live.replica import at_once
from tests.support.client import BOOK_HANDS, deal_of
from tests.support.server import eventually
from whist_api.features.matches import formats
from whist_api.features.matches.queries import matches

CREATE = b"POST /v1/matches HTTP/1.1\r\nHost: whist\r\n"
_processes = multiprocessing.get_context("fork")


@contextmanager
def repeating(one_round, times=None):
    """In a process of its own, where it cannot slow the thread that is playing."""
    begun, ended = _processes.Event(), _processes.Value("i", 0)

    def repeat():
        begun.set()
        for _ in range(times) if times else count():
            one_round()
            ended.value += 1

    process = _processes.Process(target=repeat, daemon=True)
    process.start()
    try:
        begun.wait()
        yield lambda: ended.value
        assert not process.exitcode, "the trouble failed"
    finally:
        process.kill()
        process.join()


def _flooding(replica, head, more):
    def read_all(connection):
        with suppress(OSError):
            while connection.recv(1 << 20):
                pass

    def until_closed():
        with suppress(OSError), socket.create_connection(("127.0.0.1", replica.port)) as connection:
            threading.Thread(target=read_all, args=(connection,), daemon=True).start()
            connection.sendall(head)
            while True:
                connection.sendall(more)

    return repeating(until_closed)


def endless_body(replica):
    return _flooding(replica, CREATE + b"Content-Length: 999999999999\r\n\r\n", bytes(1 << 16))


def endless_chunks(replica):
    chunks = (b"400\r\n" + bytes(1024) + b"\r\n") * 64
    return _flooding(replica, CREATE + b"Transfer-Encoding: chunked\r\n\r\n", chunks)


def pipelined_requests(replica):
    return _flooding(replica, b"", b"GET /healthz HTTP/1.1\r\nHost: whist\r\n\r\n" * 1000)


def faulty_creates(replica):
    """Each is as dear to check as a body can be, and is refused."""
    deals = [{**deal_of(BOOK_HANDS[0]), "plays": ["no"] * 51}] * 64
    body = orjson.dumps({"setup": {"deals": deals}, **dict.fromkeys(map(str, range(10_000)))})

    def create():
        assert _send(replica, "POST", "/v1/matches", content=body).status_code == 422

    return repeating(create)


def busy_player(replica, played):
    """The token of a player who has finished that many matches of one hand."""
    token = replica.api.new_player()["token"]
    game = replica.api.create(token, settings={"hands": 1, "advance": "auto"})
    game.finish()
    numbers = _numbers(1, played - 1)
    copy = "substr(:id, 1, 18) || CAST(100000 + n AS TEXT)"
    _run(
        replica,
        game,
        f"{numbers} INSERT INTO matches (id, version, state, active_day) SELECT {copy}, version, "
        f"replace(state, :id, {copy}), active_day FROM matches, numbers WHERE id = :id",
        f"{numbers} INSERT INTO listings (match_id, owner_id, seat, status, your_turn, updated_at) "
        f"SELECT {copy}, owner_id, seat, status, your_turn, updated_at - n "
        "FROM listings, numbers WHERE match_id = :id",
        f"{numbers} INSERT INTO scored_hands (match_id, number, hand) "
        f"SELECT {copy}, number, hand FROM scored_hands, numbers WHERE match_id = :id",
    )
    return token


def deleting_a_busy_player(replica, played=6000):
    return _once(replica, "DELETE", "/v1/players/me", busy_player(replica, played))


def streaming_a_long_match(replica, events=500_000):
    game = long_match(replica, events)
    return _once(replica, "GET", f"{game.path}/stream", game.host)


def deleting_a_long_match(replica, events=500_000):
    game = long_match(replica, events)
    return _once(replica, "DELETE", game.path, game.host)


LONG_REQUESTS = [
    partial(deleting_a_busy_player, played=400),
    partial(streaming_a_long_match, events=50_000),
    partial(deleting_a_long_match, events=200_000),
]


def served_during(long_request, replica):
    """Count the health checks that pass in the course of a long request. All must, and it too."""
    served = 0
    with httpx.Client(base_url=replica.url, verify=False) as probe, long_request(replica) as ended:
        time.sleep(0.05)  # what is served before it has begun proves nothing
        while not ended() and served < 10_000:
            assert probe.get("/healthz", timeout=60).is_success
            served += 1
        eventually(ended, seconds=120)
    return served


def plays_on_a_locked_file(replica):
    """Play at four tables at once while the SQLite file is locked, and return the responses."""
    games = [replica.create() for _ in range(4)]
    plays = [partial(game.play, "south", game.view("south")["legal_cards"][0]) for game in games]
    with closing(sqlite3.connect(replica.folder / "whist.db", timeout=60)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        return at_once(plays)


def long_match(replica, events):
    """A match that is over, as if it had first been resumed that many times."""
    game = replica.api.create()
    with closing(connect(replica.database_url)) as database:
        stored = matches.find(database, game.id)
    match = replace(stored.match, table=stored.table._replace(version=events))
    happened = """'[{"type":"resumed","version":' || CAST(n + 1 AS TEXT) || '}]'"""
    _run(
        replica,
        game,
        f"{_numbers(stored.table.version, events - 1)} "
        f"INSERT INTO events SELECT :id, n, {happened} FROM numbers",
        "UPDATE matches SET version = :version, state = :state WHERE id = :id",
        version=events,
        state=formats.dump_match(stored.with_match(match)),
    )
    assert game.post("/abandon").is_success
    return game


def _numbers(first, last):
    return (
        f"WITH RECURSIVE numbers (n) AS (SELECT {first} "
        f"UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
    )


def _run(replica, game, *statements, **values):
    with closing(connect(replica.database_url)) as database, database.transaction() as connection:
        if replica.database_url.startswith("postgres"):
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        for statement in statements:
            connection.execute(text(statement), {"id": game.id, **values})


def _once(replica, method, path, token):
    def send():
        answer = _send(replica, method, path, headers={"Authorization": f"Bearer {token}"})
        assert answer.is_success

    return repeating(send, times=1)


def _send(replica, method, path, **options):
    return httpx.request(method, replica.url + path, timeout=600, verify=False, **options)
