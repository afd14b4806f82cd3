"""What standings cost: for a large field, for a thousand screens, and in a full daily deal."""

import asyncio
import random
import statistics
import time
from contextlib import contextmanager
from itertools import count

import psycopg

from tests.bench.driver import Table, connected, timed
from tests.bench.measuring import percentiles, report, report_ratio, worker_of
from tests.support.client import FOUR_CLIENTS
from tests.support.server import Server, allow_open_files
from whist_api.core.tokens import TokenKind, digest
from whist_api.features.tournaments.service.entering import MAX_IN_THE_DAILY_DEAL

SCREENS, SECONDS = 1000, 30
DAILY = "/v1/series/daily"


@contextmanager
def _serving(folder, postgres):
    url = postgres.new_database()
    with Server(folder, WHIST_DATABASE_URL=url, WHIST_RATE_LIMIT="off") as server:
        yield server, url


def pages(folder, postgres):
    """A page of standings for 1,000 entrants and for 10,000, while hands are being scored"""
    with _serving(folder, postgres) as (server, url):
        asyncio.run(_pages(server, url))


async def _pages(server, url):
    async with connected(server) as line:
        fields = [await _duplicate(line, url, size) for size in (1000, 10_000)]
        times = [[], []]
        for turn in range(100):
            for (path, tokens), took in zip(fields, times, strict=True):
                await _play_a_board(line, path, tokens[turn])
                for token in tokens[-20:]:
                    took.append((await timed(line.call("GET", f"{path}/standings", token)))[0])
    for name, average in [("median", statistics.median), ("mean", statistics.mean)]:
        few, many = map(average, times)
        report_ratio(f"{name} for 1,000: {few:.1f} ms, 10,000: {many:.1f} ms", many / few, 2)


def open_screens(folder, postgres):
    """Another table's card, beside 1,000 screens on a duplicate of 1,000"""
    allow_open_files()
    with _serving(folder, postgres) as (server, url):
        asyncio.run(_open_screens(server, url))


async def _open_screens(server, url):
    async with connected(server) as line:
        path, tokens = await _duplicate(line, url, SCREENS)
        players = iter(tokens)

        async def keep_scoring():
            while True:
                await _play_a_board(line, path, next(players))
                await asyncio.sleep(1)

        scoring = asyncio.create_task(keep_scoring())
        for name, screen in [("waiting, as the page does", _wait), ("polling every 5 s", _poll)]:
            idle = await _cards_elsewhere(server, asyncio.sleep(SECONDS / 3))
            reads = count()
            screens = [asyncio.create_task(screen(server, path, one, reads)) for one in tokens]
            await asyncio.sleep(6)
            beside = await _cards_elsewhere(server, asyncio.sleep(SECONDS))
            # Any answer but a 2xx ends a screen.
            assert not [one.exception() for one in screens if one.done()]
            for one in screens:
                one.cancel()
            report(f"screens {name}", f"{next(reads)} reads of the standings, and no 503")
            _report_cards(idle, beside)
            await asyncio.sleep(5)
        scoring.cancel()


async def _wait(server, path, token, reads):
    await asyncio.sleep(random.uniform(0, 5))
    async with connected(server) as line:
        revision = (await line.call("GET", path, token))["revision"]
        while True:
            await line.call("GET", f"{path}/standings", token)
            next(reads)
            revision = (await line.call("GET", f"{path}?after={revision}&wait=25", token))[
                "revision"
            ]


async def _poll(server, path, token, reads):
    await asyncio.sleep(random.uniform(0, 5))
    async with connected(server) as line:
        while True:
            await asyncio.gather(line.call("GET", f"{path}/standings", token), asyncio.sleep(5))
            next(reads)


def full_daily_deal(folder, postgres):
    """The daily deal with 100,000 entrants"""
    with _serving(folder, postgres) as (server, url):
        asyncio.run(_full_daily_deal(server, url))


async def _full_daily_deal(server, url):
    async with connected(server) as line:
        newcomers = [(await line.call("POST", "/v1/players"))["token"] for _ in range(60)]
        event_id = (await line.call("GET", DAILY, newcomers[0]))["current_tournament_id"]
        few = await _visits(line, event_id, newcomers[:30])
        fill_duplicate(url, event_id, MAX_IN_THE_DAILY_DEAL - len(newcomers), boards=4)
        path = f"/v1/tournaments/{event_id}"
        first, _ = await timed(line.call("GET", f"{path}/standings", newcomers[0]))
        many = await _visits(line, event_id, newcomers[30:])
        assert (await line.call("GET", path, newcomers[0]))["entrants"] == MAX_IN_THE_DAILY_DEAL
        for name in few:
            report(f"{name}, among 30 and among all", f"{few[name]:.1f} ms, {many[name]:.1f} ms")
        report("ranking everyone, as a worker does once a minute", f"{first / 1000:.1f} s")

        idle = await _cards_elsewhere(server, asyncio.sleep(5))
        counting, beside = await timed(_cards_elsewhere(server, _close_and_count(url, event_id)))
        report("closing the day and adding it to the season", f"{counting / 1000:.0f} s")
        _report_cards(idle, beside)
    async with connected(server) as line:
        reads = [await timed(line.call("GET", f"{DAILY}/standings", one)) for one in newcomers]
    assert all(page["you"] for _, page in reads)
    report("the season's table, with `you`", f"{statistics.median(ms for ms, _ in reads):.1f} ms")
    report("the worker's memory", f"{worker_of(server).memory_info().rss / 1e6:.0f} MB")


async def _visits(line, event_id, tokens):
    """Have each player come for today's deal, and give the median milliseconds of each step."""
    path, times = f"/v1/tournaments/{event_id}", {}
    for token in tokens:
        for name, step in {
            "reading the series": line.call("GET", DAILY, token),
            "entering": line.call("POST", f"{path}/entries", token),
            "playing a board": _play_a_board(line, path, token),
            "the standings": line.call("GET", f"{path}/standings?limit=20", token),
            "a board's results": line.call("GET", f"{path}/boards/1?limit=1", token),
        }.items():
            times.setdefault(name, []).append((await timed(step))[0])
    return {name: statistics.median(took) for name, took in times.items()}


async def _close_and_count(url, event_id):
    """Bring midnight forward for one event, and wait until its series has counted it."""
    now = round(1000 * time.time())
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(
            "UPDATE tournaments SET closes_at = %s, due_at = %s WHERE id = %s", [now, now, event_id]
        )
        uncounted = "SELECT count_at IS NOT NULL FROM tournaments WHERE id = %s"
        while database.execute(uncounted, [event_id]).fetchone()[0]:
            await asyncio.sleep(0.5)


async def _cards_elsewhere(server, until):
    """Play 20 cards a second at ordinary tables until that is done, and give their milliseconds."""
    until, times = asyncio.create_task(until), []
    async with connected(server) as line:
        while not until.done():
            table = await Table.create(line, settings={"hands": 1}, seats=FOUR_CLIENTS)
            while not (table.over or until.done()):
                times.append(await table.play())
                await asyncio.sleep(0.05)
    await until
    return times


def _report_cards(idle, beside):
    report("  another table's card, idle", percentiles(idle))
    report("  meanwhile", percentiles(beside))
    report_ratio("  the medians", statistics.median(beside) / statistics.median(idle), 3)


async def _play_a_board(line, path, token):
    hand = await line.call("POST", f"{path}/next", token)
    await (await Table.open(line, hand, token)).play_out()


async def _duplicate(line, url, size):
    """Give the path of a duplicate that is half played, and its entrants' tokens."""
    host = (await line.call("POST", "/v1/players"))["token"]
    created = await line.call(
        "POST", "/v1/tournaments", host, {"format": "duplicate", "boards": 64}
    )
    return f"/v1/tournaments/{created['id']}", fill_duplicate(url, created["id"], size, boards=32)


def fill_duplicate(url, tournament_id, size, boards):
    """Playing so many hands would take hours, so the entrants are given random scorecards."""
    rng = random.Random(size)
    ids = [f"{rng.getrandbits(96):024x}" for _ in range(size)]
    tokens = [f"{TokenKind.PLAYER}{one}" for one in ids]
    cards = ["".join(rng.choices("456789", k=boards)) for _ in ids]
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(
            "INSERT INTO players (id, token_digest, name, settings) "
            "SELECT id, digest, id, (SELECT settings FROM players LIMIT 1) "
            "FROM unnest(%s::text[], %s::text[]) AS given (id, digest)",
            [ids, [*map(digest, tokens)]],
        )
        database.execute(
            "INSERT INTO entries (id, tournament_id, player_id, entered_at, withdrawn, scorecard) "
            "SELECT id, %s, id, 0, false, card "
            "FROM unnest(%s::text[], %s::text[]) AS given (id, card)",
            [tournament_id, ids, cards],
        )
        database.execute(
            "UPDATE tournaments SET entrants = entrants + %s, version = version + 1 WHERE id = %s",
            [size, tournament_id],
        )
        database.execute("ANALYZE")
    return tokens
