"""Many requests at once: costly ones beside another caller's, and a rush for quick matches."""

import asyncio
import statistics
import time
from collections import Counter
from contextlib import AsyncExitStack
from itertools import cycle, product

from tests.bench.driver import Table, connected, timed
from tests.bench.measuring import report, report_ratio
from tests.bench.standings import fill_duplicate
from tests.live.replica import running_replicas
from tests.support.client import SEATS

SECONDS = 4
PLAYERS, ROUNDS = 100, 7
BROKEN_FILE = b"[\n" * 2**19


def beside_costly_requests(folder, postgres):
    """An analysis and standings beside another caller's costly requests, to those when idle"""
    url = postgres.new_database()
    with running_replicas(folder, url, 1) as [server]:
        asyncio.run(_beside_costly_requests(server, url))


async def _beside_costly_requests(server, url):
    async with connected(server) as line:
        token = (await line.call("POST", "/v1/players"))["token"]
        table = await Table.create(line, token, setup={"seed": 1})
        paths = {"analysis": f"{table.path}/seats/south/hint?analysis=true"}
        for size in (20, 1000):
            body = {"format": "duplicate", "boards": 64}
            created = await line.call("POST", "/v1/tournaments", token, body)
            fill_duplicate(url, created["id"], size, boards=64)
            paths[f"standings of {size}"] = f"/v1/tournaments/{created['id']}/standings"

        async def measure():
            until, rounds = time.monotonic() + SECONDS, []
            while time.monotonic() < until:
                rounds.append(
                    [(await timed(line.call("GET", at, token)))[0] for at in paths.values()]
                )
            return map(statistics.median, zip(*rounds, strict=True))

        played = await Table.create(line, settings={"hands": 8, "target": None, "advance": "auto"})
        await played.play_out()
        reviews = [
            _request(
                f"GET {played.path}/hands/{hand}/review?seat={seat}", played.created["host_token"]
            )
            for hand, seat in product(range(1, 9), SEATS)
        ]
        floods = {
            "10 broken files": [
                _request("POST /v1/deals/from-pbn", body=BROKEN_FILE[2 * number :])
                for number in range(10)
            ],
            "56 of one review": reviews[:1] * 56,
            "56 of 32 reviews": (reviews * 2)[:56],
        }
        await measure()  # to warm up
        for name, requests in floods.items():
            idle, statuses, stop = await measure(), Counter(), asyncio.Event()
            flood = asyncio.gather(*(_repeat(server, one, statuses, stop) for one in requests))
            troubled = await measure()
            stop.set()
            await flood
            report(f"{name}, again and again", f"got {dict(statuses)}")
            for what, before, beside in zip(paths, idle, troubled, strict=True):
                report_ratio(f"  {what}: {beside:.1f} ms to {before:.1f}", beside / before, 5)


def _request(line, token=None, body=b""):
    headers = ["Host: bench", "Connection: close", f"Content-Length: {len(body)}"]
    headers += [f"Authorization: Bearer {token}"] * bool(token)
    return "\r\n".join([f"{line} HTTP/1.1", *headers, "", ""]).encode() + body


async def _repeat(server, request, statuses, stop):
    while not stop.is_set():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(request)
        status = int((await reader.read()).split(maxsplit=2)[1])
        writer.close()
        statuses[status] += 1
        if status == 429:
            await asyncio.sleep(1)


def quick_matches(folder, postgres):
    """100 players who ask two replicas at once for a quick match, to 100 who create a match"""
    urls = {"PostgreSQL": postgres.new_database(), "SQLite": f"sqlite:///{folder}/whist.db"}
    for database, url in urls.items():
        with running_replicas(folder, url, 2) as replicas:
            plain, quick = asyncio.run(_rushes(replicas))
            conflicts = sum(one.metric("whist_write_conflicts_total") for one in replicas)
        report_ratio(f"{database}: {quick:.0f} ms to {plain:.0f}", quick / plain, 2)
        report("  retries in each round", f"{conflicts / ROUNDS:.0f}")


async def _rushes(replicas):
    async with AsyncExitStack() as stack:
        lines = [
            await stack.enter_async_context(connected(replica))
            for replica, _ in zip(cycle(replicas), range(PLAYERS))
        ]

        async def rush(path):
            players = await asyncio.gather(*(line.call("POST", "/v1/players") for line in lines))
            asking = zip(lines, players, strict=True)
            return await timed(
                asyncio.gather(*(line.call("POST", path, at["token"]) for line, at in asking))
            )

        rounds = []
        for _ in range(ROUNDS):
            (plain, _), (quick, seated) = await rush("/v1/matches"), await rush("/v1/quick-match")
            assert {*Counter(one["match_id"] for one in seated).values()} == {len(SEATS)}
            rounds.append((plain, quick))
    return [*map(statistics.median, zip(*rounds, strict=True))]
