"""What gzip saves a client, and what it costs the server."""

import asyncio
import statistics
from concurrent.futures import ThreadPoolExecutor

from tests.bench.cards import TABLES
from tests.bench.driver import Table, at_once, connected, shared_match
from tests.bench.measuring import CpuMeter, report, report_ratio
from tests.support.postgres import Postgres
from tests.support.server import Server

ROUNDS = 12


def with_and_without_gzip(folder, postgres):
    """Bytes for a hand and CPU time for a card, with gzip and without"""
    settings = {"WHIST_CREATIONS_PER_MINUTE": 10**6}
    with (
        Postgres() as second,
        Server(folder, WHIST_DATABASE_URL=second.new_database(), **settings) as one,
        Server(folder, WHIST_DATABASE_URL=postgres.new_database(), **settings) as other,
    ):
        plain, packed = (asyncio.run(_bytes_for_a_hand(one, gzip)) for gzip in (False, True))
        report("a solo hand, without and with gzip", f"{plain:,} and {packed:,} bytes")
        report_ratio("bytes, with / without", packed / plain, 0.333)

        # Both play at once, so that the machine's drift meets both, and they change sides.
        sides, rounds = [(one, second), (other, postgres)], []
        with ThreadPoolExecutor() as threads:
            for _ in range(1 + ROUNDS):
                rounds.append([*threads.map(_cost_of_a_card, sides, (False, True))])
                sides.reverse()
        del rounds[0]  # the warm-up

    plain, packed = map(statistics.median, zip(*rounds, strict=True))
    report("a card, without and with gzip", f"{plain:.2f} and {packed:.2f} ms")
    ratios = sorted(packed / plain for plain, packed in rounds)
    report_ratio("CPU, with / without", statistics.median(ratios), 1.15)
    report("  lowest and highest round", f"{ratios[0]:.2f}, {ratios[-1]:.2f}")


async def _bytes_for_a_hand(server, gzip):
    """All that south receives after the deal, with the headers."""
    async with connected(server, gzip) as line:
        table = await Table.create(line, settings={"hands": 1}, setup={"seed": 1})
        line.received = 0
        while not table.over:
            if table.view["phase"] == "playing":
                await table.play()
            else:
                token = table.created["seat_tokens"]["south"]
                table.view = await line.call("POST", f"{table.path}/seats/south/advance", token)
        return line.received


def _cost_of_a_card(side, gzip):
    server, database = side
    meter = CpuMeter(server.process.pid, database.pid)
    matches = (shared_match(server, gzip=gzip) for _ in range(TABLES))
    return sum(meter.ms_each(sum(asyncio.run(at_once(TABLES, matches)))))
