"""What grows with use: the time to list and play, a worker's memory, and the database."""

import asyncio
import json
import statistics
from contextlib import ExitStack, contextmanager

import psycopg

from tests.bench.driver import Table, at_once, connected, shared_match, timed
from tests.bench.measuring import report, report_ratio, worker_of
from tests.support.client import FOUR_CLIENTS
from tests.support.server import Server, run_command

ORIGINALS = 100
HELLO = {"phrase": "hello"}
LISTS = ["", "?status=finished", "?status=active", "?your_turn=true", "?external_id=table-7"]

# Playing 100,000 matches would take hours, so real ones are copied under new ids.
_COPY = """
WITH copies AS (
    SELECT id AS original, left(md5(id || n), 24) AS id, n
    FROM matches, generate_series(1, {copies}) AS n
), new_matches AS (
    INSERT INTO matches (id, version, state, active_day)
    SELECT copies.id, version, replace(state, original, copies.id), active_day
    FROM copies JOIN matches ON matches.id = original
), new_events AS (
    INSERT INTO events
    SELECT id, after_version, events FROM copies JOIN events ON match_id = original
), new_phrases AS (
    INSERT INTO phrases_said
    SELECT id, version, seat, left(md5(player_id || n), 24), phrase, said_at
    FROM copies JOIN phrases_said ON match_id = original
)
INSERT INTO listings (match_id, owner_id, seat, external_id, status, your_turn, updated_at)
SELECT id, CASE WHEN seat IS NULL THEN owner_id ELSE left(md5(owner_id || n), 24) END,
    seat, external_id || n, status, your_turn, updated_at - 1000 * n
FROM copies JOIN listings ON match_id = original
"""
_COPY_PLAYERS = """
INSERT INTO players (id, token_digest, key_id, name, settings, external_id)
SELECT left(md5(id || n), 24), token_digest || n, key_id, name, settings, external_id || '-' || n
FROM players, generate_series(1, {copies}) AS n
"""


def many_matches(folder, postgres):
    """Listing and playing with 10,000 and 100,000 matches and players, all of one API key"""
    with ExitStack() as stack:
        sides = [stack.enter_context(_filled(folder, postgres, size)) for size in (10**4, 10**5)]
        rounds = [[asyncio.run(_list_and_play(server)) for server in sides] for _ in range(10)]
    for name in rounds[0][0]:
        few, many = (statistics.median(at[side][name] for at in rounds) for side in (0, 1))
        report_ratio(f"{name}: {few:.2f}, {many:.2f} ms", many / few, 1.3)


@contextmanager
def _filled(folder, postgres, size):
    url = postgres.new_database()
    with Server(folder, WHIST_DATABASE_URL=url, WHIST_RATE_LIMIT="off") as server:
        made = run_command("keys", "create", "--json", WHIST_DATABASE_URL=url)
        server.key = json.loads(made.stdout)["key"]
        asyncio.run(_play_originals(server))
        with psycopg.connect(url, autocommit=True) as database:
            for copy in (_COPY_PLAYERS, _COPY):
                database.execute(copy.format(copies=size // ORIGINALS - 1))
            database.execute("VACUUM ANALYZE")
            database.execute("CHECKPOINT")
            assert database.execute("SELECT count(*) FROM matches").fetchone() == (size,)
        yield server


async def _play_originals(server):
    settings = {"hands": 1, "advance": "auto"}
    async with connected(server) as line:
        for number in range(ORIGINALS):
            label = f"table-{number}" if number == 7 else f"other-{number}"
            player = await line.call("POST", "/v1/players", server.key, {"external_id": label})
            server.player_id, seats = player["id"], {"south": {"player_id": player["id"]}}
            body = {"settings": settings, "seats": seats, "external_id": label}
            table = await Table.create(line, server.key, **body)
            await line.call("POST", f"{table.path}/seats/south/say", player["token"], HELLO)
            if number % 4:
                await table.play_out()


async def _list_and_play(server):
    figures = {}
    async with connected(server) as line:
        paths = {f"list{query}": f"/v1/matches{query}" for query in LISTS}
        paths["list by player_id"] = f"/v1/matches?player_id={server.player_id}"
        paths["a player by external_id"] = "/v1/players?external_id=table-7"
        paths["the phrases"] = "/v1/phrases"
        for name, path in paths.items():
            calls = [await timed(line.call("GET", path, server.key)) for _ in range(20)]
            figures[name] = statistics.median(took for took, _ in calls)
        players = [await line.call("POST", "/v1/players", server.key) for _ in range(12)]
        calls = [await timed(line.call("POST", "/v1/quick-match", at["token"])) for at in players]
        figures["quick match"] = statistics.mean(took for took, _ in calls)
        paths = [f"/v1/matches/{at['match_id']}/seats/{at['seat']}/say" for _, at in calls]
        saying = zip(paths, players, strict=True)
        calls = [await timed(line.call("POST", path, at["token"], HELLO)) for path, at in saying]
        figures["say a phrase"] = statistics.median(took for took, _ in calls)
        table = await Table.create(line, server.key, settings={"hands": 1}, seats=FOUR_CLIENTS)
        return figures | {"play": statistics.median(await table.play_out())}


def footprint(folder, postgres):
    """Memory over 100,000 plays, and stored bytes"""
    url = postgres.new_database()
    with Server(folder, WHIST_DATABASE_URL=url) as server:
        plays = 0
        for matches in (24, 24, 96, 104):
            plays += sum(asyncio.run(at_once(8, (shared_match(server, 8) for _ in range(matches)))))
            memory = worker_of(server).memory_full_info()
            figure = f"{memory.rss / 1e6:.1f} MB resident, {memory.uss / 1e6:.1f} MB its own"
            report(f"a worker after {plays:,} plays", figure)
    report("stored for a hand of four clients", f"{_stored_bytes(url) / (plays / 52):,.0f} bytes")

    url = postgres.new_database()
    with Server(folder, WHIST_DATABASE_URL=url) as server:
        asyncio.run(at_once(4, (_solo_match(server) for _ in range(200))))
    report("stored for a solo match to five", f"{_stored_bytes(url) / 200:,.0f} bytes")


async def _solo_match(server):
    async with connected(server) as line:
        await (await Table.create(line, settings={"advance": "auto"})).play_out()


def _stored_bytes(url):
    """With indexes."""
    with psycopg.connect(url) as database:
        sizes = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
        return int(database.execute(sizes).fetchone()[0])
