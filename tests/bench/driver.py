"""Clients for the benchmarks, on bare sockets, so that they take little CPU from the server.

They ask for gzip only when told to, since the releases and the peer that they compare have none.
"""

import asyncio
import time
from contextlib import asynccontextmanager
from gzip import decompress
from uuid import uuid4

import orjson

from tests.support.client import SEATS


class Connection:
    def __init__(self, reader, writer, gzip=False):
        self._reader, self._writer, self._gzip = reader, writer, gzip
        self.received = 0  # bytes

    async def call(self, method, path, token=None, body=None, keyed=False):
        self.send(method, path, token, body, keyed)
        return await self.receive()

    def send(self, method, path, token=None, body=None, keyed=False):
        content = orjson.dumps(body) if body is not None else b""
        lines = [f"{method} {path} HTTP/1.1", "Host: bench", f"Content-Length: {len(content)}"]
        lines += ["Content-Type: application/json"] * bool(content)
        lines += [f"Authorization: Bearer {token}"] * bool(token)
        lines += [f"Idempotency-Key: {uuid4()}"] * keyed
        lines += ["Accept-Encoding: gzip"] * self._gzip
        self._writer.write("\r\n".join([*lines, "", ""]).encode() + content)

    async def receive(self):
        head = await self._reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0] or 0)
        body = await self._reader.readexactly(length)
        assert head.startswith(b"HTTP/1.1 20"), body
        self.received += len(head) + length
        return body and orjson.loads(decompress(body) if b"Encoding: gzip" in head else body)

    def close(self):
        self._writer.close()


async def connect(server, gzip=False):
    return Connection(*await asyncio.open_connection("127.0.0.1", server.port), gzip)


@asynccontextmanager
async def connected(server, gzip=False):
    connection = await connect(server, gzip)
    try:
        yield connection
    finally:
        connection.close()


async def timed(awaitable):
    """Its milliseconds, and its result."""
    began = time.perf_counter()
    result = await awaitable
    return 1000 * (time.perf_counter() - began), result


async def at_once(tables, jobs):
    """Await the coroutines of the iterator `jobs`, `tables` of them at a time."""

    async def work():
        return [await job for job in jobs]

    return [
        done for batch in await asyncio.gather(*(work() for _ in range(tables))) for done in batch
    ]


async def shared_match(server, hands=1, keyed=False, gzip=False):
    """Seat four guests, who make one request a card. Gives the number of cards."""
    body = {"settings": {"hands": hands}, "seats": {seat: {"controller": "open"} for seat in SEATS}}
    async with connected(server) as host:
        created = await host.call("POST", "/v1/matches", body=body)
    guests = (_guest(server, created, seat, keyed, gzip) for seat in SEATS)
    return sum(await asyncio.gather(*guests))


async def _guest(server, created, seat, keyed, gzip):
    path, cards = f"/v1/matches/{created['id']}/seats/{seat}", 0
    async with connected(server, gzip) as line:
        invite = {"invite": created["invites"][seat]}
        token = (await line.call("POST", f"{path}/join", body=invite))["token"]
        view = await line.call("GET", f"{path}?wait=30", token)
        while view["phase"] != "finished":
            play = {"card": view["legal_cards"][0], "expected_version": view["version"]}
            view = await line.call("POST", f"{path}/plays?wait=30", token, play, keyed)
            cards += 1
    return cards


class Table:
    """A match whose client seats are all played from one connection, with no waiting."""

    def __init__(self, line, created):
        self.line, self.created, self.view = line, created, created["table"]
        self.path = f"/v1/matches/{created['id']}"

    @classmethod
    async def create(cls, line, token=None, **body):
        return cls(line, await line.call("POST", "/v1/matches", token, body))

    @classmethod
    async def open(cls, line, hand, token):
        """Sit down at a tournament's hand whose other seats are computers."""
        view = await line.call("GET", f"/v1/matches/{hand['match_id']}/seats/{hand['seat']}", token)
        return cls(line, {"id": view["id"], "seat_tokens": {hand["seat"]: token}, "table": view})

    @property
    def over(self):
        return self.view["phase"] == "finished"

    async def next_play(self):
        """The arguments of the request that plays the next card."""
        seat = self.view["to_play"]
        path, token = f"{self.path}/seats/{seat}", self.created["seat_tokens"][seat]
        if self.view.get("seat") != seat:
            self.view = await self.line.call("GET", path, token)
        return "POST", f"{path}/plays", token, {"card": self.view["legal_cards"][0]}

    async def play(self):
        """Play the next card, and give the milliseconds that the request took."""
        request = await self.next_play()
        took, self.view = await timed(self.line.call(*request))
        return took

    async def play_out(self):
        times = []
        while not self.over:
            times.append(await self.play())
        return times
