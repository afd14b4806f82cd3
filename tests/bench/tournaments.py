"""What drives cost: a card, the start of a round, and tables that everyone has left."""

import asyncio
import json
import statistics

from tests.bench.driver import Table, connected, timed
from tests.bench.measuring import report, report_ratio
from tests.support.client import FOUR_CLIENTS, SEATS
from tests.support.server import Server, run_command

TABLES = 100
LIKE_A_DRIVE = {"hands": 1, "trump": "rotation", "turn_seconds": 3600}


def tournaments(folder, postgres):
    """A card in a drive, and a round of 100 tables"""
    url = postgres.new_database()
    with Server(folder, WHIST_DATABASE_URL=url, WHIST_RATE_LIMIT="off") as server:
        made = run_command("keys", "create", "--json", WHIST_DATABASE_URL=url)
        asyncio.run(_measure(server, json.loads(made.stdout)["key"]))


async def _measure(server, key):
    async with connected(server) as line:
        players = [await line.call("POST", "/v1/players", key) for _ in range(4 * TABLES)]
        await _cards(line, key, players[:4])
        await _rounds(server, line, key, players)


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


def beside_empty_tables(folder, postgres):
    """Another drive's rounds, beside a Hard drive of 60 from which 59 have withdrawn"""
    url = postgres.new_database()
    with Server(folder, WHIST_DATABASE_URL=url, WHIST_RATE_LIMIT="off") as server:
        asyncio.run(_beside_empty_tables(server))


async def _beside_empty_tables(server):
    async with connected(server) as line, connected(server) as other_line:
        idle = await _waits_for_rounds(line, *await _started_drive(line, "normal", 1))
        emptied = await _started_drive(other_line, "hard", 60, boards=64)
        playing_on = asyncio.create_task(_waits_for_rounds(other_line, *emptied))
        beside = await _waits_for_rounds(line, *await _started_drive(line, "normal", 1))
        assert not playing_on.done(), "the Hard drive ended during the measurement"
        playing_on.cancel()
    for name, waits in [("alone", idle), ("beside it", beside)]:
        figure = f"median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms"
        report(f"the wait for each of {len(waits)} rounds, {name}", figure)
    report_ratio("the most seconds late", (max(beside) - statistics.median(idle)) / 1000, 1)


async def _started_drive(line, difficulty, entrants, boards=21):
    """Give its path, and the token of the one entrant who does not withdraw."""
    tokens = [(await line.call("POST", "/v1/players"))["token"] for _ in range(entrants)]
    settings = {"difficulty": difficulty, "turn_seconds": 3600}
    body = {"format": "drive", "boards": boards, "settings": settings}
    created = await line.call("POST", "/v1/tournaments", tokens[0], body)
    path, invite = f"/v1/tournaments/{created['id']}", {"invite": created["invite"]}
    entries = [await line.call("POST", f"{path}/entries", token, invite) for token in tokens]
    await line.call("POST", f"{path}/start", tokens[0])
    for entry, token in zip(entries[1:], tokens[1:], strict=True):
        await line.call("DELETE", f"{path}/entries/{entry['id']}", token)
    return path, tokens[0]


async def _waits_for_rounds(line, path, token):
    """Play a drive to its end, and give the milliseconds from each last card to the next round."""
    waits = []
    while True:
        waited, hand = await timed(line.call("POST", f"{path}/next?wait=30", token))
        if hand["status"] != "play":
            return waits[1:]
        waits.append(waited)
        await (await Table.open(line, hand, token)).play_out()
