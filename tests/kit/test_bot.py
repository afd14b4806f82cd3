"""`whist-api bot`, against a real server."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from types import SimpleNamespace

import httpx
import pytest

from tests.bots.positions import normal
from tests.support.client import ok
from tests.support.clocks import fire_deadlines
from whist_api.kit import connection
from whist_api.kit.connection import Connection
from whist_api.kit.remote import RemoteSeat, knowledge_in
from whist_api.kit.user_bot import UserBot
from whist_api.rules import flow, moves
from whist_api.rules.cards import codes
from whist_api.rules.occupants import Controller, GivenSeat
from whist_api.rules.seats import SEATS, Tally
from whist_api.rules.settings import Preset
from whist_api.rules.setup import Setup
from whist_api.rules.view import seat_view

ALL_CLIENTS = dict.fromkeys(SEATS, GivenSeat(Controller.CLIENT))
FIRST_CARD = 'return view["legal_cards"][0]'


def first_card(view):
    return view["legal_cards"][0]


def create(server, seats=None, **settings):
    body = {"settings": {"hands": 1, **settings}, "seats": seats or {}}
    return httpx.post(f"{server.url}/v1/matches", json=body).raise_for_status().json()


def seated(server, match, seat="south"):
    return RemoteSeat(
        Connection(server.url, 0, print), match["id"], seat, match["seat_tokens"][seat]
    )


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def last_view(run):
    assert run.exit_code == 0, run.output
    return json.loads(run.stdout)


def test_the_guides_bot_plays_a_new_match(command, example, server):
    options = ["--seat", "east", "--name", "Ada", "--preset", "rotation_4_hands", "--json"]
    bot = f"{example('my_bot.py')}:play"
    run = command("bot", bot, "--url", server.url, "--difficulty", "hard", *options)
    view = last_view(run)
    assert (view["phase"], view["seat"], view["seats"]["east"]["name"]) == (
        "finished",
        "east",
        "Ada",
    )
    assert view["seats"]["south"]["difficulty"] == "hard"
    assert run.stderr.count("Hand ") == 4


def test_the_guides_node_bot_plays_a_match(command, node_bot, server):
    options = ["--url", server.url, "--preset", "rotation_4_hands", "--json"]
    assert last_view(command("bot", node_bot, *options))["phase"] == "finished"


def test_a_built_in_player_plays_as_the_servers_own_does(command, server):
    settings = {"hands": 1, "advance": "auto", "difficulty": "normal"}
    body = {"settings": settings, "setup": {"seed": 5}}
    match = httpx.post(f"{server.url}/v1/matches", json=body).json()
    options = ["--match", match["id"], "--token", match["seat_tokens"]["south"], "--json"]
    view = last_view(command("bot", "normal", "--url", server.url, *options))

    played = [card for trick in view["memory"]["tricks"] for card in trick["cards"]]
    expected = flow.new_match("id", 0, {"hands": 1}, ALL_CLIENTS, Setup(seed=5))
    while seat := expected.table.to_play:
        expected = moves.play(expected, seat, normal(expected.knowledge(seat)))
    assert played == codes(expected.scored[0].hand.played)


@pytest.mark.parametrize("preset", Preset)
def test_a_built_in_player_knows_from_a_view_what_the_server_knows(preset):
    setup = Setup(seed=3, score=Tally(1, 3))
    match = flow.new_match("id", 0, {"preset": preset}, ALL_CLIENTS, setup)
    while not match.scored:
        seat = match.table.to_play
        shown = json.loads(json.dumps(seat_view(match.table, seat, match.held(seat))))
        # By repr, since a name and its member of an enum are equal but not the same.
        assert repr(knowledge_in(shown)) == repr(match.knowledge(seat))
        match = moves.play(match, seat, match.knowledge(seat).legal_cards[0])


def test_the_guides_http_bot_plays_a_match(example, server):
    program = [sys.executable, example("http_bot.py"), server.url]
    printed = subprocess.run(program, capture_output=True, text=True, check=True).stdout
    assert printed in ("north_south won\n", "east_west won\n")


def test_a_given_seat_is_played_and_advanced(command, write_bot, server):
    match = create(server, advance="manual")
    words = ("bot", write_bot(FIRST_CARD), "--url", server.url, "--match", match["id"])
    run = command(*words, WHIST_SEAT_TOKEN=match["seat_tokens"]["south"])
    assert run.exit_code == 0, run.output
    assert run.stdout.startswith(("The bot won: north-south", "The bot lost: north-south 0"))


def test_one_bot_waits_for_another_that_joins_by_invite(command, write_bot, server):
    match = create(server, {"west": {"controller": "open"}}, advance="manual")
    with ThreadPoolExecutor() as threads:
        south = threads.submit(
            list, seated(server, match).play(UserBot("south", first_card).choose)
        )
        options = ["--match", match["id"], "--seat", "west", "--invite", match["invites"]["west"]]
        run = command("bot", write_bot(FIRST_CARD), "--url", server.url, *options, "--json")
    assert last_view(run)["outcome"] == south.result()[-1]["outcome"]
    assert "WHIST_SEAT_TOKEN=" in run.stderr


def test_a_bot_that_is_overtaken_while_it_thinks_looks_again(server):
    match = create(server, advance="auto")
    path, turns = f"{server.url}/v1/matches/{match['id']}", count()

    def interrupted(view):
        turn = next(turns)
        if turn == 2:
            south = bearer(match["seat_tokens"]["south"])
            httpx.post(f"{path}/seats/south/plays", json={"card": first_card(view)}, headers=south)
        if turn == 5:
            httpx.post(f"{path}/abandon", headers=bearer(match["host_token"]))
        return first_card(view)

    *_, view = seated(server, match).play(UserBot("bot", interrupted).choose)
    assert (view["phase"], len(view["hand"])) == ("abandoned", 13 - 5)


def test_a_bot_sits_out_a_pause(server):
    match = create(server, advance="auto")
    path, host = f"{server.url}/v1/matches/{match['id']}", bearer(match["host_token"])
    httpx.post(f"{path}/pause", headers=host)
    views = seated(server, match).play(UserBot("bot", first_card).choose)
    assert next(views)["paused"]
    httpx.post(f"{path}/resume", headers=host)
    assert list(views)[-1]["phase"] == "finished"


def test_a_bot_that_was_marked_away_takes_its_seat_back(api, clock):
    game = api.create(settings={"hands": 1, "advance": "auto", "turn_seconds": 60})
    for _ in range(2):
        clock.skip(61)
        fire_deadlines(api.context)
    direct = SimpleNamespace(
        get=lambda path, token: ok(api.send_as("GET", path, token)),
        post=lambda path, token, body: ok(api.send_as("POST", path, token, json=body)),
    )
    seat = RemoteSeat(direct, game.id, "south", game.tokens["south"])
    first, *_, last = seat.play(UserBot("bot", first_card).choose)
    assert first["seats"]["south"]["away"]
    assert (last["phase"], last["seats"]["south"]["away"]) == ("finished", False)


def test_a_bot_gets_the_same_view_in_the_arena_as_from_a_server(command, write_bot, server):
    bot, match = write_bot("raise ValueError"), create(server)
    token = match["seat_tokens"]["south"]
    runs = (
        command("arena", bot, "easy", "--json"),
        command(
            "bot", bot, "--url", server.url, "--match", match["id"], "--token", token, "--json"
        ),
    )
    in_arena, served = (json.loads(run.stdout)["error"]["view"] for run in runs)
    assert in_arena.keys() == served.keys()
    for field in ("settings", "seats", "trick", "memory", "actions"):
        assert in_arena[field].keys() == served[field].keys()
    assert in_arena["hand"][0].keys() == served["hand"][0].keys()


@pytest.fixture
def unreliable(server):
    """The server's address by a way that refuses some requests and loses some answers."""
    requests = count()

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            fate = next(requests) % 5
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, content = {1: 503, 3: 429}.get(fate), b""
            if not status:
                answer = upstream.request(
                    self.command, self.path, content=body, headers=self.headers.items()
                )
                status, content = answer.status_code, answer.content
            if fate != 0:
                self.send_response_only(status)
                self.send_header("Retry-After", "3")
                self.end_headers()
                self.wfile.write(content)

        do_GET = do_POST = relay  # noqa: N815

    with (
        httpx.Client(base_url=server.url) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay,
    ):
        threading.Thread(target=relay.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{relay.server_port}"
        relay.shutdown()


@pytest.fixture
def pauses(monkeypatch):
    """The pauses between attempts, which are noted and not taken."""
    noted = []
    monkeypatch.setattr(connection, "sleep", noted.append)
    return noted


def test_lost_answers_and_refusals_are_retried_with_no_card_played_twice(
    server, unreliable, pauses
):
    match, asked = create(server, advance="auto"), []
    way = Connection(unreliable, 3, print)
    seat = RemoteSeat(way, match["id"], "south", match["seat_tokens"]["south"])
    views = list(
        seat.play(UserBot("bot", lambda view: asked.append(view) or first_card(view)).choose)
    )
    # One view a card: each repeat was answered as the first request, and none refused as stale.
    assert (views[-1]["phase"], len(asked), len(views)) == ("finished", 13, 14)
    assert set(pauses) == {0.25, 3}


def test_a_repeated_join_is_not_taken_for_a_second_guest(server, unreliable, pauses):
    match = create(server, {"west": {"controller": "open"}})
    way = Connection(unreliable, 3, print)
    seat = RemoteSeat.join(way, match["id"], "west", match["invites"]["west"], "Ada")
    assert pauses
    assert next(seat.play(UserBot("bot", first_card).choose))["seats"]["west"]["name"] == "Ada"


def test_the_command_gives_up_when_its_retries_are_spent(command, write_bot, unreliable, pauses):
    run = command("bot", write_bot(FIRST_CARD), "--url", unreliable, "--retries", 1)
    assert (run.exit_code, len(pauses)) == (1, 1)
    assert run.stderr.endswith(f"Error: {unreliable} answered 503.\n")


def test_a_refusal_is_told_in_the_servers_words(command, write_bot, server):
    options = ["--url", server.url, "--match", create(server)["id"], "--token", "wrong"]
    run = command("bot", write_bot(FIRST_CARD), *options)
    assert run.exit_code == 1
    assert "401 invalid_token" in run.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--url", "localhost:8000"], "Give the server's address"),
        (["--url", "http://localhost:port"], "Give the server's address"),
        (["--match", "m"], "needs either --token or --invite"),
        (["--match", "m", "--token", "t", "--invite", "i"], "needs either --token or --invite"),
        (["--time-limit", "1"], "only for an exec: bot"),
        (["--token", "t"], "needs --match"),
        (["--match", "m", "--token", "t\n"], "characters that no token has"),
        (["--match", "m", "--token", "t", "--difficulty", "easy"], "are for a new match"),
    ],
)
def test_options_that_do_not_fit_are_refused(command, write_bot, server, options, words):
    run = command("bot", write_bot(FIRST_CARD), "--url", server.url, *options)
    assert run.exit_code == 2
    assert words in run.stderr
