"""A server with a client of its own, and ways to have several requests in flight."""

import socket
import threading
from concurrent.futures import Future, as_completed
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from http.client import HTTPResponse

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import FOUR_CLIENTS, Api
from tests.support.server import Server, eventually

LONGEST_WAIT = 30
# Less than the longest wait, or a waiter that nobody woke would pass by timing out.
PATIENCE = 25


def in_background(call):
    future = Future()

    def run():
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def at_once(calls):
    """The results of calls that all start together."""
    calls = list(calls)
    start = threading.Barrier(len(calls))

    def with_the_others(call):
        start.wait()
        return call()

    futures = [in_background(partial(with_the_others, call)) for call in calls]
    for future in as_completed(futures):
        future.result()  # the first to fail may be what the others are waiting for
    return [future.result() for future in futures]


def answer_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return httpx.Response(response.status, headers=response.getheaders(), content=response.read())


def assert_problem(response, status, code):
    assert (response.status_code, response.json()["code"]) == (status, code), response.text
    assert response.headers["Content-Type"] == "application/problem+json"
    if status in (429, 503):
        assert int(response.headers["Retry-After"]) > 0


class Replica(Server):
    def __init__(self, folder, database_url, workers=1, **settings):
        defaults = {"WHIST_RATE_LIMIT": "off", "WHIST_HEARTBEAT_SECONDS": 1}
        super().__init__(folder, workers, WHIST_DATABASE_URL=database_url, **defaults | settings)
        self.database_url = database_url
        self._games = []

    def __exit__(self, *_):
        self.kill()
        self.api.close()

    @cached_property
    def api(self):
        # A new connection each time reaches any worker, and outlives no restart.
        return Api(self.url, limits=httpx.Limits(max_connections=None, max_keepalive_connections=0))

    def create(self, token=None, seats=FOUR_CLIENTS, **settings):
        """A match of one hand, in which south leads."""
        body = {"seats": seats, "settings": {"hands": 1, **settings}}
        self._games.append(self.api.create(token, **body, setup={"first_dealer": "east"}))
        return self._games[-1]

    def delete_matches(self):
        while self._games:
            game = self._games.pop()
            self.api.send_as("DELETE", game.path, game.host)

    def hold(self, request, *arguments, **options):
        """Start a request, and return once it waits here. Gives a function that gets its answer."""
        before = self.waiters
        future = in_background(partial(request, *arguments, **options))
        eventually(lambda: future.done() or self.waiters > before)
        assert not future.done(), f"it did not wait: {future.result()}"
        return partial(future.result, PATIENCE)

    def connect(self, sending=b""):
        """A bare socket, for what an HTTP client will not do."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        connection.sendall(sending)
        return connection

    def open_request(self, path, token):
        head = f"GET {path} HTTP/1.1\r\nHost: whist\r\nAuthorization: Bearer {token}\r\n\r\n"
        return self.connect(head.encode())

    def log_lines_of(self, response):
        """Waits for the request's own line, which is its last, since a thread writes the log."""
        request_id = response.headers["X-Request-Id"]

        def lines():
            found = [line for line in self.log_lines if line.get("request_id") == request_id]
            return found if found and "status" in found[-1] else None

        return eventually(lines)

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.api.get("/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    @property
    def waiters(self):
        return self.metric("whist_waiters")

    def until_waiters(self, count):
        eventually(lambda: self.waiters == count, PATIENCE)

    @property
    def worker_processes(self):
        return psutil.Process(self.process.pid).children()


@contextmanager
def running_replicas(folder, database_url, count, **settings):
    with ExitStack() as stack:
        replicas = [Replica(folder, database_url, **settings) for _ in range(count)]
        for replica in replicas:
            stack.push(replica.launch())
        yield [replica.wait_until_up() for replica in replicas]


@contextmanager
def borrowed(replicas):
    """Deleting a test's matches ends its waits, so that the next test counts from none."""
    yield replicas
    for replica in replicas:
        replica.delete_matches()
    for replica in replicas:
        replica.until_waiters(0)
