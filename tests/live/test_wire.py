"""Clients that are slow, or do not speak HTTP well."""

import socket
import time
from contextlib import ExitStack

import httpx
import pytest

from tests.live.replica import answer_on, assert_problem
from tests.support.client import Api, ok
from tests.support.nginx import nginx
from whist_api.config import SECONDS_TO_SEND

CREATE = b"POST /v1/matches HTTP/1.1\r\nHost: whist\r\n"
CHUNKED = CREATE + b"Transfer-Encoding: chunked\r\n\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: whist\r\n"
TOO_MUCH = 256 * 1024 + 1

MALFORMED = {
    "not HTTP": b"Good evening\r\n\r\n",
    "binary": bytes(range(256)) + b"\r\n\r\n",
    "HTTP/2": b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    "unparsable target": b"GET http://[/ HTTP/1.1\r\nHost: whist\r\n\r\n",
    "header without a colon": HEALTH + b"Via\r\n\r\n",
    "negative length": CREATE + b"Content-Length: -1\r\n\r\n",
    "two lengths": CREATE + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n{}",
    "length and chunks": CREATE + b"Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n{}",
    "unknown coding": CREATE + b"Transfer-Encoding: morse\r\n\r\n",
    "bad chunk size": CHUNKED + b"two\r\n{}\r\n0\r\n\r\n",
    "overrun chunk": CHUNKED + b"1\r\n{}\r\n0\r\n\r\n",
    "bad trailer": CHUNKED + b"2\r\n{}\r\n0\r\nno colon\r\n\r\n",
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_request_gets_a_problem(replica, fault):
    with replica.connect(MALFORMED[fault]) as connection:
        assert_problem(answer_on(connection), 400, "malformed_request")


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        (b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\nHost: whist\r\n\r\n", 414, "uri_too_long"),
        (HEALTH + b"Cookie: " + b"a" * 33_000 + b"\r\n\r\n", 431, "headers_too_large"),
        (HEALTH + b"Via: a\r\n" * 200 + b"\r\n", 431, "headers_too_large"),
        (HEALTH + (b"Via: " + b"a" * 8000 + b"\r\n") * 95 + b"\r\n", 431, "headers_too_large"),
    ],
    ids=["long request line", "long header", "many headers", "many long headers"],
)
def test_a_head_that_is_too_long_gets_its_own_status(replica, sent, status, code):
    with replica.connect(sent) as connection:
        assert_problem(answer_on(connection), status, code)


def test_a_body_cut_short_gets_a_problem(replica):
    with replica.connect(CREATE + b"Content-Length: 50\r\n\r\n{}") as connection:
        connection.shutdown(socket.SHUT_WR)
        assert_problem(answer_on(connection), 400, "malformed_request")


def test_a_chunked_body_is_read(replica):
    chunks = iter([b'{"settings": ', b'{"target": 7}}'])
    created = ok(replica.api.post("/v1/matches", content=chunks))
    assert created["table"]["settings"]["target"] == 7


@pytest.mark.parametrize("size", [TOO_MUCH, 20 * TOO_MUCH])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_is_too_large_gets_a_problem(replica, size, chunked):
    body = b" " * size
    with httpx.Client(verify=False, timeout=60) as client:
        response = client.post(
            f"{replica.url}/v1/matches", content=iter([body]) if chunked else body
        )
    assert_problem(response, 413, "body_too_large")


def test_a_body_declared_too_large_is_refused_before_it_is_sent(replica):
    with replica.connect(CREATE + b"Content-Length: 1000000000\r\n\r\n") as connection:
        assert_problem(answer_on(connection), 413, "body_too_large")


@pytest.mark.parametrize(
    "head", [CREATE + b"Content-Length: 9000000\r\n\r\n", b"GET" + CHUNKED[4:]]
)
def test_a_long_body_that_is_not_read_closes_the_connection(replica, head):
    with replica.connect(head) as connection:
        assert answer_on(connection).headers["Connection"] == "close"
        assert connection.recv(1) == b""


def test_pipelined_requests_are_all_answered(replica):
    last = HEALTH + b"Connection: close\r\n\r\n"
    with replica.connect((HEALTH + b"\r\n") * 500 + last) as connection:
        assert connection.makefile("rb").read().count(b"200 OK") == 501


def test_a_refused_requests_body_is_not_taken_for_the_next_request(replica):
    body = b"GET /nowhere HTTP/1.1\r\nHost: whist\r\n\r\n"
    head = b"POST /healthz HTTP/1.1\r\nHost: whist\r\nContent-Length: %d\r\n\r\n" % len(body)
    with replica.connect(head + body) as connection:
        assert_problem(answer_on(connection), 405, "method_not_allowed")
        connection.sendall(HEALTH + b"\r\n")
        assert answer_on(connection).status_code == 200


def test_slow_and_idle_clients_starve_nobody_and_are_sent_away(replica):
    with ExitStack() as stack:

        def many(sending):
            return [stack.enter_context(replica.connect(sending)) for _ in range(100)]

        silent, half_a_head, kept_alive = many(b""), many(HEALTH), many(HEALTH + b"\r\n")
        half_a_body = many(CREATE + b"Content-Length: 50\r\n\r\n{")
        assert replica.create(seats={}).step()["version"] > 2

        assert {answer_on(connection).status_code for connection in kept_alive} == {200}
        assert {connection.recv(1) for connection in silent + half_a_head} == {b""}
        for connection in half_a_body:
            assert_problem(answer_on(connection), 408, "request_timeout")

        # An idle connection has far longer than a slow head.
        for connection in kept_alive:
            connection.sendall(HEALTH + b"\r\n")
            assert answer_on(connection).status_code == 200


def test_an_idle_connection_is_closed_in_the_end(start_replicas, sqlite_url):
    [replica] = start_replicas(sqlite_url, WHIST_KEEPALIVE_SECONDS=1)
    with replica.connect(HEALTH + b"\r\n") as connection:
        assert answer_on(connection).headers["Connection"] == "keep-alive"
        assert connection.recv(1) == b""


def test_nginx_keeps_its_connection_through_a_lull(replica, tmp_path):
    def connections_from_nginx():
        [worker] = replica.worker_processes
        return {at.raddr for at in worker.net_connections() if at.status == "ESTABLISHED"}

    with nginx(tmp_path, [replica.port]) as url, Api(url) as api:
        game = api.create()
        before = connections_from_nginx()
        time.sleep(SECONDS_TO_SEND + 1)
        assert game.step()["version"] > 2
        assert before & connections_from_nginx()
