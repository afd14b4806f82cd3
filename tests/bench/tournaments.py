"""What tournaments cost: a card, the start of a round, and the standings."""

import asyncio
import json
import random
import statistics

import psycopg

from tests.bench.driver import Table, connected, timed
from tests.bench.measuring import report, report_ratio
from tests.support.client import FOUR_CLIENTS, SEATS
from tests.support.server import Server, run_command

TABLES, BOARDS = 100, 64
LIKE_A_DRIVE = {"hands": 1, "trump": "rotation", "turn_seconds": 3600}


def tournaments(folder, postgres):
    """A card, a round of 100 tables and the standings of a tournament"""
    url = postgres.new_database()
    with Server(folder, WHIST_DATABASE_URL=url, WHIST_RATE_LIMIT="off") as server:
        made = run_command("keys", "create", "--json", WHIST_DATABASE_URL=url)
        asyncio.run(_measure(server, url, json.loads(made.stdout)["key"]))


async def _measure(server, url, key):
    async with connected(server) as line:
        players = [await line.call("POST", "/v1/players", key) for _ in range(4 * TABLES)]
        await _cards(line, key, players[:4])
        await _rounds(server, line, key, players)
        await _standings(line, key, url)


async def _drive(line, key, players):
    body = {"format": "drive", "boards": 1, "settings": {"turn_seconds": 3600}}
    path = f"/v1/tournaments/{(await line.call('POST', '/v1/tournaments', key, body))['id']}"
    for player in players:
        await line.call("POST", f"{path}/entries", key, {"player_id": player["id"]})
    return path


async def _ordinary_table(line, key, players):
    """As like a drive's table as can be, and played with the players' tokens too."""
    seats = {seat: {"player_id": at["id"]} for seat, at in zip(SEATS, players, strict=True)}
    table = await Table.create(line, key, settings=LIKE_A_DRIVE, seats=seats)
    tokens = {seat: at["token"] for seat, at in zip(SEATS, players, strict=True)}
    table.created["seat_tokens"] = tokens
    return table


async def _drive_table(line, key, players):
    path, tokens = await _drive(line, key, players), {}
    await line.call("POST", f"{path}/start", key)
    for player in players:
        hand = await line.call("POST", f"{path}/next", player["token"])
        tokens[hand["seat"]] = player["token"]
    view = await line.call("GET", f"/v1/matches/{hand['match_id']}", key)
    return Table(line, {"id": hand["match_id"], "seat_tokens": tokens, "table": view})


async def _cards(line, key, players):
    ordinary, in_a_drive = [], []
    for _ in range(20):
        tables = await _ordinary_table(line, key, players), await _drive_table(line, key, players)
        for _ in range(52):
            ordinary.append(await tables[0].play())
            in_a_drive.append(await tables[1].play())
    # The mean, so that the last card, which commits the result, is counted.
    plain, ours = statistics.mean(ordinary), statistics.mean(in_a_drive)
    report_ratio(f"a card: {plain:.2f} ms, in a drive {ours:.2f} ms", ours / plain, 1.2)


async def _rounds(server, line, key, players):
    async def create_matches():
        for start in range(0, len(players), 4):
            await _ordinary_table(line, key, players[start : start + 4])

    creating, starting, beside = [], [], []
    for _ in range(5):
        creating.append((await timed(create_matches()))[0])
        path = await _drive(line, key, players)
        starting.append((await timed(line.call("POST", f"{path}/start", key)))[0])

        beside += await _play_beside_a_start(server, line, key, await _drive(line, key, players))
    created, started = statistics.median(creating), statistics.median(starting)
    report_ratio(f"100 matches: {created:.0f} ms, a round {started:.0f} ms", started / created, 1.5)
    figure = f"median {statistics.median(beside):.1f} ms, longest {max(beside):.0f} ms"
    report(f"{len(beside)} turns elsewhere while rounds started", figure)


async def _play_beside_a_start(server, line, key, path):
    """The milliseconds of each turn, a read and a play, at a table that is not in the drive."""
    times = []
    async with connected(server) as other_line:
        table = await Table.create(other_line, settings={"hands": 8}, seats=FOUR_CLIENTS)
        start = asyncio.create_task(line.call("POST", f"{path}/start", key))
        while not (start.done() or table.over):
            times.append((await timed(table.play()))[0])
        await start
    return times


async def _standings(line, key, url):
    paths = []
    for size in (1000, 10_000):
        body = {"format": "duplicate", "boards": BOARDS}
        tournament_id = (await line.call("POST", "/v1/tournaments", key, body))["id"]
        fill_duplicate(url, tournament_id, size)
        paths.append(f"/v1/tournaments/{tournament_id}/standings")
    times = [[(await timed(line.call("GET", at, key)))[0] for at in paths] for _ in range(15)]
    few, many = map(statistics.median, zip(*times, strict=True))
    report_ratio(f"standings of 1,000: {few:.0f} ms, 10,000: {many:.0f} ms", many / few, 15)


def fill_duplicate(url, tournament_id, size):
    """Playing 640,000 hands would take hours, so the entrants are given random scorecards."""
    rng = random.Random(size)
    ids = [f"{rng.getrandbits(96):024x}" for _ in range(size)]
    cards = ["".join(rng.choices("456789", k=BOARDS)) for _ in ids]
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(
            "INSERT INTO players (id, token_digest, name, settings) "
            "SELECT id, id, id, '' FROM unnest(%s::text[]) AS id",
            [ids],
        )
        database.execute(
            "INSERT INTO entries (id, tournament_id, player_id, entered_at, withdrawn, scorecard) "
            "SELECT id, %s, id, 0, false, card "
            "FROM unnest(%s::text[], %s::text[]) AS given (id, card)",
            [tournament_id, ids, cards],
        )
        database.execute("ANALYZE")
