"""What ratings cost a server: a rated hand, its last card, and a page of a large leaderboard."""

import asyncio
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.bench.driver import at_once, connected, timed
from tests.bench.measuring import CpuMeter, report, report_ratio
from tests.support.postgres import Postgres
from tests.support.server import Server

ONE_HAND = {"hands": 1, "advance": "auto", "undo": False, "hints": False}
TABLES, HANDS, ROUNDS = 2, 40, 6
CROWD = 100_000

# One in ten is provisional, and a third have not played for 60 days.
_FILL = """
INSERT INTO players (id, handle, token_digest, name, settings)
SELECT md5(n::text), n, md5(n::text), 'Player ' || n, (SELECT settings FROM players LIMIT 1)
FROM generate_series(1, {crowd}) n;
INSERT INTO ratings
SELECT md5(n::text), '', 1000 + 700 * random(), 30, 0, 20 + n % 100,
       {now} - n % 90 * 86400000::bigint, 0, 0, 0, 0
FROM generate_series(1, {crowd}) n;
"""


async def _play_hand(line, token, rated):
    """Gives the milliseconds that each card took."""
    body = {"settings": ONE_HAND, "rated": rated}
    created = await line.call("POST", "/v1/matches", token, body)
    seat, times = f"/v1/matches/{created['id']}/seats/south", []
    view = await line.call("GET", seat, token)
    while view["phase"] != "finished":
        play = {"card": view["legal_cards"][0]}
        took, view = await timed(line.call("POST", f"{seat}/plays", token, play))
        times.append(took)
    return times


async def _play_hands(server, rated, hands):
    async with connected(server) as line:
        token = (await line.call("POST", "/v1/players"))["token"]
        return [await _play_hand(line, token, rated) for _ in range(hands)]


def rated_hands(folder, postgres):
    """CPU time for a rated solo hand with its rating, and its last card, beside an unrated one's"""
    with Postgres() as second:
        databases = (postgres, second)
        urls = [database.new_database() for database in databases]
        with (
            Server(folder, WHIST_DATABASE_URL=urls[0], WHIST_RATE_LIMIT="off") as one,
            Server(folder, WHIST_DATABASE_URL=urls[1], WHIST_RATE_LIMIT="off") as other,
        ):
            sides = [*zip((one, other), databases, strict=True)]
            # Both play at once and change sides, so that the machine's drift meets both.
            with ThreadPoolExecutor() as threads:
                rounds = [
                    [*threads.map(_cost, sides if number % 2 else sides[::-1], (False, True))]
                    for number in range(1 + ROUNDS)
                ][1:]  # the first is the warm-up
            last_cards = asyncio.run(_time_last_cards(one))

    plain, rated = (statistics.median(costs) for costs in zip(*rounds, strict=True))
    ratio = statistics.median(rated / plain for plain, rated in rounds)
    report_ratio(f"a hand: {plain:.1f} ms unrated, {rated:.1f} rated", ratio, 1.25)
    plain, rated = (statistics.median(last_cards[side]) for side in (False, True))
    report(f"its last card: {plain:.2f} ms unrated, {rated:.2f} rated", f"{rated / plain:.2f}")


def _cost(side, rated):
    server, postgres = side
    meter = CpuMeter(server.process.pid, postgres.pid)
    asyncio.run(at_once(TABLES, (_play_hands(server, rated, HANDS) for _ in range(TABLES))))
    time.sleep(1.5)  # the job looks once a second
    cost = sum(meter.ms_each(TABLES * HANDS))
    with psycopg.connect(server.settings["WHIST_DATABASE_URL"]) as database:
        assert database.execute("SELECT count(*) FROM pending_hands").fetchone() == (0,)
    return cost


async def _time_last_cards(server):
    times = {False: [], True: []}
    async with connected(server) as line:
        token = (await line.call("POST", "/v1/players"))["token"]
        for _ in range(300):
            for rated in times:
                times[rated].append((await _play_hand(line, token, rated))[-1])
    return times


def leaderboard(folder, postgres):
    """A page of the leaderboard with `you`, among 100,000 rated players, beside a solo play"""
    url = postgres.new_database()
    with (
        Server(folder, WHIST_DATABASE_URL=url, WHIST_RATE_LIMIT="off") as server,
        psycopg.connect(url, autocommit=True) as database,
    ):
        asyncio.run(_play_hands(server, rated=False, hands=3))
        database.execute(_FILL.format(crowd=CROWD, now=int(1000 * time.time())))
        database.execute("VACUUM ANALYZE")
        asyncio.run(_read_boards(server, postgres, database))


async def _read_boards(server, postgres, database):
    async with connected(server) as line:
        player = await line.call("POST", "/v1/players")
        token, row = player["token"], [player["id"], int(1000 * time.time())]
        database.execute("INSERT INTO ratings VALUES (%s, '', 0, 30, 0, 99, %s, 0, 0, 0, 0)", row)
        for value, cursor in ((1699.5, 0), (1690, 0), (1350, 0), (1001, 0), (1001, 980)):
            database.execute("UPDATE ratings SET value = %s WHERE player_id = %s", [value, row[0]])
            meter = CpuMeter(server.process.pid, postgres.pid)
            plays = [took for _ in range(20) for took in await _play_hand(line, token, False)]
            play = sum(meter.ms_each(len(plays)))
            meter = CpuMeter(server.process.pid, postgres.pid)
            for _ in range(200):
                page = await line.call("GET", f"/v1/leaderboard?cursor={cursor}", token)
            cost = sum(meter.ms_each(200))
            name = (
                f"from {cursor + 1}, you at {page['you']['rank']}: {cost:.1f} ms, a play {play:.1f}"
            )
            report_ratio(name, cost / play, 5)
