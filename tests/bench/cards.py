"""What a card costs: beside boardgame.io, early and late in a rubber, and in time to the client."""

import asyncio
import json
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.bench.driver import Table, at_once, connected, shared_match
from tests.bench.measuring import CpuMeter, percentiles, report, report_ratio
from tests.bench.release import LAST_RELEASE, unpack_release
from tests.support.client import FOUR_CLIENTS
from tests.support.postgres import Postgres
from tests.support.programs import is_listening
from tests.support.server import Server, eventually, free_port

PEER = Path(__file__).parent / "peer"
TABLES, HANDS, ROUNDS = 8, 24, 7


@contextmanager
def peer_server(database_url):
    port = free_port()
    settings = {**os.environ, "PORT": str(port), "PG": database_url, "NODE_ENV": "production"}
    process = subprocess.Popen(
        ["node", "server.js"], cwd=PEER, env=settings, stdout=subprocess.DEVNULL
    )
    try:
        eventually(lambda: is_listening(port))
        yield process.pid, port
    finally:
        process.kill()
        process.wait()


def drive_peer(port):
    command = ["node", "drive.js", str(port), str(TABLES), str(HANDS)]
    return json.loads(subprocess.check_output(command, cwd=PEER, timeout=600))["plays"]


def drive(server, keyed=False):
    matches = (shared_match(server, keyed=keyed) for _ in range(HANDS))
    return sum(asyncio.run(at_once(TABLES, matches)))


def beside_the_peer(folder, postgres):
    """CPU time for a stored card, beside boardgame.io"""
    url = postgres.new_database()
    with (
        Server(folder, WHIST_DATABASE_URL=url, WHIST_CREATIONS_PER_MINUTE=10**6) as server,
        Server(folder) as on_sqlite,
        peer_server(url) as (peer_pid, peer_port),
    ):
        sides = {
            "boardgame.io": (peer_pid, lambda: drive_peer(peer_port)),
            "whist-api": (server.process.pid, lambda: drive(server)),
            "whist-api, with Idempotency-Key": (server.process.pid, lambda: drive(server, True)),
            "whist-api on SQLite": (on_sqlite.process.pid, lambda: drive(on_sqlite)),
        }
        rounds = [
            {name: _cost(pid, postgres.pid, play) for name, (pid, play) in sides.items()}
            for _ in range(1 + ROUNDS)
        ][1:]  # the first is the warm-up

    for name in sides:
        own, database = (
            statistics.median(costs[name][part] for costs in rounds) for part in (0, 1)
        )
        database *= "SQLite" not in name
        report(name, f"{own + database:.2f} ms  (server {own:.2f}, PostgreSQL {database:.2f})")
    for name in [*sides][1:3]:
        ratios = sorted(sum(costs[name]) / sum(costs["boardgame.io"]) for costs in rounds)
        report_ratio(f"{name} / boardgame.io", statistics.median(ratios), 0.5)
        report("  lowest and highest round", f"{ratios[0]:.2f}, {ratios[-1]:.2f}")


def beside_the_release(folder, postgres):
    """CPU time for a stored card, beside the last release's"""
    settings = {"WHIST_CREATIONS_PER_MINUTE": 10**6}
    released = {"PYTHONPATH": unpack_release(folder, LAST_RELEASE), **settings}
    with (
        Postgres() as second,
        Server(folder, WHIST_DATABASE_URL=second.new_database(), **released) as release,
        Server(folder, WHIST_DATABASE_URL=postgres.new_database(), **settings) as server,
    ):

        def cost(side, database):
            return sum(_cost(side.process.pid, database.pid, partial(drive, side)))

        # Both play at once, each on its own PostgreSQL, so that the machine's drift meets both.
        with ThreadPoolExecutor() as threads:
            rounds = [
                [*threads.map(cost, (release, server), (second, postgres))]
                for _ in range(1 + ROUNDS)
            ][1:]  # the first is the warm-up

    for name, costs in zip((LAST_RELEASE, "this checkout"), zip(*rounds, strict=True), strict=True):
        report(name, f"{statistics.median(costs):.2f} ms")
    ratios = sorted(now / then for then, now in rounds)
    report_ratio(f"this checkout / {LAST_RELEASE}", statistics.median(ratios), 1.05)
    report("  lowest and highest round", f"{ratios[0]:.2f}, {ratios[-1]:.2f}")


def _cost(server_pid, database_pid, play):
    meter = CpuMeter(server_pid, database_pid)
    return meter.ms_each(play())


def through_a_rubber(folder, postgres):
    """A card in the first and last hands of a long rubber"""
    with Server(folder, WHIST_DATABASE_URL=postgres.new_database()) as server:
        hands, first, last = asyncio.run(_first_and_last(server, postgres))
    report("first hand", f"{first:.2f} ms of CPU, with the reading of the view")
    report(f"last hand (number {hands})", f"{last:.2f} ms")
    report_ratio("last / first", last / first, 1.2)


async def _first_and_last(server, postgres):
    # This seed, played by first legal card, gives a three-game rubber to ten.
    body = {
        "settings": {"rubber": True, "target": 10},
        "seats": FOUR_CLIENTS,
        "setup": {"seed": 11},
    }

    async def cost_of_a_hand(tables):
        meter = CpuMeter(server.process.pid, postgres.pid)
        for table in tables:
            for _ in range(52):
                await table.play()
        return sum(meter.ms_each(52 * len(tables)))

    async with connected(server) as line:
        hands = len(await (await Table.create(line, **body)).play_out()) // 52
        late = [await Table.create(line, **body) for _ in range(16)]
        for _ in range(hands - 1):
            await cost_of_a_hand(late)
        first, last = [], []
        for batch in (late[at::4] for at in range(4)):  # in turn, so that drift cancels out
            first.append(await cost_of_a_hand([await Table.create(line, **body) for _ in batch]))
            last.append(await cost_of_a_hand(batch))
        assert all(table.over for table in late)
    return hands, statistics.mean(first), statistics.mean(last)


def latency(folder, postgres):
    """Time to answer a play"""
    for name, url in (("PostgreSQL", postgres.new_database()), ("SQLite", "sqlite:///whist.db")):
        with Server(folder, WHIST_DATABASE_URL=url) as server:
            for tables in (1, TABLES):
                times = _play_times(server, tables, 32, settings={"hands": 1}, seats=FOUR_CLIENTS)
                report(f"{name}, four clients, {tables} at once", percentiles(times))
            for level in ("easy", "normal", "hard"):
                settings = {"hands": 8, "advance": "auto", "difficulty": level}
                times = _play_times(server, 1, 8, settings=settings)
                report(f"{name}, solo against {level}", percentiles(times))


def _play_times(server, tables, matches, **body):
    async def one_match():
        async with connected(server) as line:
            return await (await Table.create(line, **body)).play_out()

    asyncio.run(one_match())  # to warm up
    played = asyncio.run(at_once(tables, (one_match() for _ in range(matches))))
    return [took for times in played for took in times]
