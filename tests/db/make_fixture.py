"""Writes the fixture of the current stored format: `python -m tests.db.make_fixture`.

Run it once for each new format or migration. The old fixtures stay as they are.
"""

import json
import tempfile
from dataclasses import replace

import httpx
from sqlalchemy import text

from tests.db.fixtures import RELEASED
from tests.support.client import FOUR_CLIENTS, Api, Game, ok
from tests.support.clocks import fire_deadlines
from tests.support.deals import BOOK_DEAL, book_table, one_suit_each, play_cards
from tests.support.people import Person
from tests.support.platforms import new_key, revoke
from tests.support.ratings import rated_match
from tests.support.tournaments import Club, Series, run_jobs
from whist_api.app import create_app, create_context
from whist_api.config import read_config
from whist_api.db.formats import FORMAT
from whist_api.db.migrate import migrate
from whist_api.db.tables import metadata
from whist_api.features.ratings.service.counting import count_pending
from whist_api.runtime.clock import system_time
from whist_api.runtime.logs import configure_logging

OPEN = {"controller": "open"}
KEY = "the-key-of-a-create-whose-answer-was-lost"


def in_each_phase(api):
    for phase in ("playing", "trick_complete", "hand_complete", "finished"):
        game = api.create(settings={"hands": 1 if phase == "finished" else 4})
        game.play_until(lambda table, phase=phase: table["phase"] == phase)
        yield game
    yield api.create(seats={"west": OPEN})
    for action in ("pause", "abandon", "restart"):
        game = api.create()
        table = ok(game.post(f"/{action}"))
        yield game
    yield Game(api, {**game.created, "id": table["id"]})


def in_each_variant(api):
    for settings, setup in [
        ({"preset": "traditional_honours"}, {"score": {"east_west": 4}, "deals": [BOOK_DEAL]}),
        ({"preset": "capped_honours", "target": 10}, {"deals": [one_suit_each(trump="spades")]}),
        ({"preset": "rubber", "target": 7}, {"deals": [one_suit_each(trump="hearts")] * 3}),
        ({"preset": "rotation_4_hands", "difficulty": "hard"}, {"seed": 42}),
        ({"hands": 4}, {"deals": [one_suit_each(trump="no_trump")] * 2}),
        ({"trump": "rotation_no_trump", "hands": 8, "difficulty": "easy"}, {}),
    ]:
        game = api.create(settings={"advance": "auto", **settings}, setup=setup)
        game.play_until(lambda table: table["last_result"])
        yield game


def at_shared_tables(api, key, player):
    advancing = book_table(api, turn_seconds=600, hands=1)
    play_cards(advancing, "2D 4D QD AD")
    ok(advancing.move("west", "advance"))
    yield advancing

    reseated = api.create(player["token"], seats={"west": OPEN}, settings={"hands": 1})
    ok(reseated.reassign("south", controller="open"))
    ok(reseated.join("south", player["token"]))
    ok(reseated.join("west", name="李雷"))
    yield reseated

    seats = {**FOUR_CLIENTS, "east": {"player_id": player["id"]}}
    yield api.create(key, seats=seats, settings={"hands": 1}, external_id="7", metadata={"a": [1]})

    away = api.create(settings={"turn_seconds": 5, "hands": 1})
    for ahead in (10_000, 20_000):
        fire_deadlines(replace(api.context, now=lambda by=ahead: system_time() + by))
    yield away


def in_tournaments(api, key):
    """Paths and tokens to read, and the entrants who have a hand still to play."""
    drive = Club(api, key, name="Friday", format="drive", boards=2)
    duplicate = Club(api, format="duplicate", boards=2, settings={"trump": "turn_up"})
    closed = Club(api, format="duplicate", deals=[BOOK_DEAL])
    (dancer, dropout), (ada, bob) = drive.entrants(2), duplicate.entrants(2)
    ok(drive.post("/start"))
    dropout.withdraw()
    for entrant in (dancer, ada, closed.entrant("李雷")):
        entrant.play_board()
    drive.advance()
    bob.game().step()
    ok(closed.post("/close"))

    clubs = (drive, duplicate, closed)
    reads = [(club.path + route, club.host) for club in clubs for route in ("", "/standings")]
    reads += [(f"{drive.path}/tables", key), (f"{duplicate.path}/boards/1", ada.token)]
    reads += [(f"{closed.path}/boards/1", closed.host), (duplicate.path, duplicate.invite)]
    return reads, [[entrant.club.path, entrant.token] for entrant in (dancer, ada, bob)]


def in_clubs(api):
    """Paths and tokens to read, of a pair that has played a board and a series with a result."""
    pairs = Club(api, format="pairs", deals=[{**BOOK_DEAL, "board": "13"}] * 2, metadata={"a": 1})
    south, _ = pairs.pair("Flo", "Gus")
    south.next(alone=True)
    south.play_board()
    pairs.delete(f"/entries/{pairs.entrant('Hal').id}")
    series = Series(api, name="Lunchtime", time_zone="Asia/Tokyo", best_of=3)
    event, member = series.event(), series.member("Ivy")["token"]
    ok(event.post("/start"))
    event.member(member).play_board()
    ok(event.post("/close"))
    run_jobs(api.context)
    reads = [(pairs.path + route, pairs.host) for route in ("/standings", "/entries")]
    reads += [(pairs.path, south.token), (pairs.path, pairs.created["spectator_token"])]
    routes = ("/standings", "/tournaments", "/members")
    return reads + [(series.path + route, series.host) for route in routes]


def among_people(api, key):
    """Paths and tokens to read, of players who have met, talked, blocked and reported."""
    bea, cal, dan = (Person(api, name, key, metadata={"club": 1}) for name in ("Bea", "Cal", "Dan"))
    met = bea.deal_with(cal)
    ok(met.move("west", "say", phrase="hello"))
    bea.invite(dan)
    cal.block(dan)
    ok(cal.report(dan))
    ok(bea.send("POST", "players/me/tokens"))
    ok(api.send_as("PATCH", f"/v1/players/{dan.id}", key, json={"name_locked": True}))
    routes = ("invitations", "players/me", "players/me/blocks", "players/me/recent")
    reads = [(f"/v1/{route}", one.token) for one in (bea, cal, dan) for route in routes]
    return [*reads, ("/v1/players/me/tokens", bea.token), ("/v1/reports", key), *answers_about(met)]


def being_rated(api):
    """Paths and tokens to read. One hand is counted, one is waiting to be, and one is in play."""
    eve = Person(api, "Eve", bot=True)
    game = rated_match(eve)
    game.play_until(lambda table: table["hand_number"] == 2)
    count_pending(api.context)
    game.play_until(lambda table: (table["hand_number"], table["trick_number"]) == (3, 3))
    routes = ("/v1/players/me/stats", f"{game.path}/seats/south/rated-hands")
    return [*((route, eve.token) for route in routes), *answers_about(game)]


def answers_about(game):
    """Paths, each with a token and what it answered."""
    reads = [(game.path, game.host), (f"{game.path}/events?limit=1000", game.spectator)]
    reads += [(f"{game.path}/seats/{seat}", token) for seat, token in game.tokens.items()]
    scored = ok(game.get("/hands"))["items"]
    return reads + [(f"{game.path}/hands/{hand['number']}", game.spectator) for hand in scored]


def build(api):
    key, revoked = new_key(api, "http://127.0.0.1:9/never-called"), new_key(api)
    revoke(api, revoked)
    player, loner = api.new_player(key, name="Ada"), api.new_player()
    for_friends = {"friends_settings": {"hands": 4, "advance": "auto"}}
    ok(api.send_as("PATCH", "/v1/players/me", loner["token"], json=for_friends))
    counted = api.create(loner["token"], settings={"hands": 1, "advance": "auto"})
    counted.finish()
    retried = Game(api, ok(api.send_as("POST", "/v1/matches", key=KEY)))
    games = [counted, retried, *in_each_phase(api), *in_each_variant(api)]
    games += at_shared_tables(api, key, player)

    reads, entrants = in_tournaments(api, key)
    reads += among_people(api, key) + being_rated(api) + in_clubs(api)
    reads += [read for game in games for read in answers_about(game)]
    reads += [("/v1/matches", token) for token in (key, player["token"], loner["token"])]
    reads += [("/v1/players/me", token) for token in (player["token"], loner["token"])]
    database = api.context.database
    return {
        "schema": database.read(text("SELECT version_num FROM alembic_version"))[0][0],
        "rows": [
            [table.name, row._asdict()]
            for table in metadata.sorted_tables
            for row in database.read(table.select())
            if table.name not in ("notices", "probes", "heartbeat")
        ],
        "answers": [[path, token, ok(api.send_as("GET", path, token))] for path, token in reads],
        "matches": [{**game.created, "seat_tokens": game.tokens, "table": None} for game in games],
        "entrants": entrants,
        "revoked_key": revoked,
        "retry": {"key": KEY, "host_token": retried.host},
    }


if __name__ == "__main__":
    configure_logging("error")
    with tempfile.TemporaryDirectory() as folder:
        context = create_context(
            read_config({"WHIST_DATABASE_URL": f"sqlite:///{folder}/whist.db"})
        )
        migrate(context.database)
        client = Api(transport=httpx.WSGITransport(create_app(context)))
        client.context = context
        fixture = build(client)
    with (RELEASED / f"schema-{fixture['schema']}-format-{FORMAT}.json").open("x") as file:
        file.write(json.dumps(fixture, separators=(",", ":")) + "\n")
