"""What the routes about players cost as a platform grows, and what blocks add to a quick match."""

import json
import statistics
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import psycopg

from tests.bench.measuring import report_ratio
from tests.support.client import SEATS
from tests.support.server import Server, run_command
from whist_api.features.accounts.models import handle_of

ROUNDS = 40
BLOCKS = 500
FRIENDS = 21

# The crowd is never read, so its matches share one state. Each player has a record and a block,
# a seat at a table of four, an invitation, a report and a second device.
_FILL = """
INSERT INTO players (id, handle, token_digest, key_id, name, settings)
SELECT crowd.id, crowd.handle, crowd.id, key_id, 'Player ' || n, settings
FROM crowd, (SELECT key_id, settings FROM players LIMIT 1) AS model;
INSERT INTO records
SELECT id, level, 0, 0, 0 FROM crowd, unnest('{easy,normal,hard}'::text[]) level;
INSERT INTO player_tokens (token_digest, player_id) SELECT md5(id), id FROM crowd;
INSERT INTO matches (id, version, state, active_day)
SELECT match_id, version, state, active_day
FROM crowd, (SELECT * FROM matches LIMIT 1) AS model WHERE n % 4 = 0;
INSERT INTO listings (match_id, owner_id, seat, status, your_turn, updated_at)
SELECT match_id, id, 'south', 'finished', false, n FROM crowd;
INSERT INTO blocks SELECT id, other_id, n FROM crowd;
INSERT INTO invitations SELECT id, match_id, id, other_id, n, true, false FROM crowd;
INSERT INTO reports (id, key_id, player_id, reason, reporter_id, created_at)
SELECT id, key_id, id, 'other', other_id, n FROM crowd JOIN players USING (id);
"""


class Platform:
    """An API key on a server of its own. It keeps the time of each call that is given a name."""

    def __init__(self, connection, key):
        self.connection, self.key, self.times = connection, key, defaultdict(list)

    def call(self, method, path, token=None, body=None, name=None, status=None):
        headers = {"Authorization": f"Bearer {token or self.key}"}
        began = time.perf_counter()
        self.connection.request(method, f"/v1/{path}", body and json.dumps(body), headers)
        response = self.connection.getresponse()
        content = response.read()
        self.times[name].append(1000 * (time.perf_counter() - began))
        assert response.status == status if status else response.status < 300, content
        return content and json.loads(content)

    def new_player(self):
        return self.call("POST", "players", body={"name": "Ada"})

    def median(self, name):
        return statistics.median(self.times[name])


def many_players(folder, postgres):
    """The routes about players with 10,000 and 100,000 of one API key, and 500 blocks"""
    with ExitStack() as stack:
        few, many = (
            stack.enter_context(_filled(folder, postgres, size)) for size in (10**4, 10**5)
        )
        for _ in range(ROUNDS):
            for platform in (few, many):
                _use_each_route(platform)
        for name in filter(None, few.times):
            less, more = few.median(name), many.median(name)
            report_ratio(f"{name}: {less:.2f}, {more:.2f} ms", more / less, 1.5)
        _ask_for_quick_matches(many)
        plain, blocker = many.median("plain"), many.median("blocker")
        report_ratio(
            f"quick match, 0 and {BLOCKS} blocks: {plain:.2f}, {blocker:.2f} ms", blocker / plain, 2
        )


@contextmanager
def _filled(folder, postgres, size):
    url = postgres.new_database()
    with (
        Server(folder, WHIST_DATABASE_URL=url, WHIST_RATE_LIMIT="off") as server,
        closing(HTTPConnection("127.0.0.1", server.port)) as connection,
        psycopg.connect(url, autocommit=True) as database,
    ):
        made = run_command("keys", "create", "--json", WHIST_DATABASE_URL=url)
        platform = Platform(connection, json.loads(made.stdout)["key"])
        _befriend(platform)
        ids = [f"{number * 0x9E3779B97F4A7C15F39CC061 % 2**96:024x}" for number in range(size)]
        platform.handles = [*map(handle_of, ids)]
        database.execute(
            "CREATE TEMP TABLE crowd (n int, id text, handle text, other_id text, match_id text)"
        )
        with database.cursor().copy("COPY crowd FROM STDIN") as copy:
            for n, player_id in enumerate(ids):
                copy.write_row((n, player_id, platform.handles[n], ids[n - 1], ids[n - n % 4]))
        database.execute("SET session_replication_role = replica")  # foreign keys go unchecked
        for command in (_FILL, "VACUUM ANALYZE", "CHECKPOINT"):
            database.execute(command)
        connection.close()  # it may have been idle for too long
        yield platform


def _befriend(platform):
    """Give one player a full page of recent players, of blocks and of invitations."""
    ada = platform.ada = platform.new_player()
    friends = [platform.new_player() for _ in range(FRIENDS)]
    for start in range(0, FRIENDS, 3):
        table = zip(SEATS, [ada, *friends[start : start + 3]], strict=True)
        platform.call(
            "POST", "matches", body={"seats": {s: {"player_id": p["id"]} for s, p in table}}
        )
    for friend in friends:
        seats = {"west": {"handle": ada["handle"]}}
        platform.call("POST", "matches", friend["token"], {"seats": seats})
        other = platform.new_player()
        platform.call("PUT", f"players/me/blocks/{other['handle']}", ada["token"])


def _use_each_route(platform):
    call, ada, stranger = platform.call, platform.ada["token"], platform.handles.pop()
    call("GET", f"profiles/{stranger}", ada, name="profile")
    call("GET", "profiles/BBBBBBBBBB", ada, name="unknown handle", status=404)
    call("GET", "players/me/recent", ada, name="recent players")
    call("GET", "invitations", ada, name="list invitations")
    call("GET", "players/me/blocks", ada, name="list blocks")
    call("PUT", f"players/me/blocks/{stranger}", ada, name="block")
    call("DELETE", f"players/me/blocks/{stranger}", ada, name="unblock")
    call("GET", "players/me/export", ada, name="export")
    call("GET", "phrases", name="list phrases")

    host, guest = platform.new_player(), platform.new_player()
    token, kept = guest["token"], {"controller": "open", "handle": guest["handle"]}
    created = call(
        "POST", "matches", host["token"], {"seats": {"west": kept}}, "create, with a handle"
    )
    seat = f"matches/{created['id']}/seats/west"
    [invitation] = call("GET", "invitations", token)["items"]
    call("DELETE", f"invitations/{invitation['id']}", token, name="decline")
    call("PUT", seat, host["token"], kept, "keep a seat")
    call("POST", f"{seat}/join", token, name="join with no invite")
    call(
        "POST", f"{seat}/say", token, {"phrase": call("GET", "phrases")["items"][0]["code"]}, "say"
    )
    call("GET", f"{seat}/leaving-cost", token, name="leaving cost")
    call("POST", "reports", token, {"handle": host["handle"], "reason": "name"}, "report")
    call("GET", "reports", name="list reports")
    call("GET", f"reports?player_id={host['id']}", name="list one player's reports")

    call("POST", "players/me/tokens", token)
    devices = call("GET", "players/me/tokens", token, name="list devices")["items"]
    [other] = [device for device in devices if not device["current"]]
    call("DELETE", f"players/me/tokens/{other['id']}", token, name="cut off a device")
    locked = {"name": "Grace", "name_locked": True}
    call("PATCH", f"players/{guest['id']}", body=locked, name="rename and lock")
    call("PATCH", f"players/{guest['id']}", body={"suspended": True}, name="suspend")
    call("GET", "matches?include_left=true", host["token"], name="list with include_left")
    call("DELETE", "players/me", host["token"], name="delete a player")


def _ask_for_quick_matches(platform):
    """In turn, each asks for the table at which a stranger waits, and leaves it again."""
    askers = {name: platform.new_player()["token"] for name in ("plain", "blocker")}
    for handle in platform.handles[:BLOCKS]:
        platform.call("PUT", f"players/me/blocks/{handle}", askers["blocker"])
    stranger = platform.new_player()["token"]
    waiting = platform.call("POST", "quick-match", stranger)["match_id"]
    for _ in range(ROUNDS):
        for name, token in askers.items():
            found = platform.call("POST", "quick-match", token, name=name)
            assert found["match_id"] == waiting
            platform.call("POST", f"matches/{waiting}/seats/{found['seat']}/leave", token)
