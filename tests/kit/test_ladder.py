"""`whist-api bot` as a player: rated matches, quick matches, restarts and stops."""

import json
import re
import signal
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from urllib3 import HTTPResponse, PoolManager

from tests.kit.test_bot import FIRST_CARD
from tests.live.replica import PATIENCE, Replica
from tests.support.client import Api, ok
from tests.support.people import Person
from tests.support.platforms import keys_command
from tests.support.server import WHIST_API, environment, eventually
from whist_api.kit import connection

FOUR_HANDS = ("--preset", "rotation_4_hands")


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client


@pytest.fixture
def held_bot(write_bot, tmp_path):
    """A bot that stops to think with nine cards left, and the files that say so and release it."""
    thinking, go_on = tmp_path / "thinking", tmp_path / "go on"
    before = f"""
import pathlib, time

def think(view):
    while len(view["hand"]) == 9 and not pathlib.Path({str(go_on)!r}).exists():
        pathlib.Path({str(thinking)!r}).touch()
        time.sleep(0.02)
"""
    return write_bot(f"think(view); {FIRST_CARD}", before), thinking, go_on


@contextmanager
def running(player, url, token, *options):
    command = [WHIST_API, "bot", player, "--url", url, "--json", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(WHIST_PLAYER_TOKEN=token), **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, words):
    assert any(words in line for line in process.stderr), words


def report_of(process):
    printed, logged = process.communicate(timeout=4 * PATIENCE)
    assert process.returncode == 0, logged
    return json.loads(printed)


def forfeits(person):
    return [
        hand["forfeited"] for hand in ok(person.send("GET", "players/me/export"))["rated_hands"]
    ]


def test_a_new_bot_gets_a_rating_and_can_add_to_it(command, server, api):
    words = ["bot", "easy", "--url", server.url, "--rated", *FOUR_HANDS]
    run = command(*words, "--matches", 2, "--name", "Deep Trump", "--seat", "west")
    [token] = re.findall(r"WHIST_PLAYER_TOKEN=(\S+)", run.stderr)
    me = api.me(token)
    assert (me["name"], me["bot"]) == ("Deep Trump", True)
    assert run.stdout == (
        "The bot won {won}, lost {lost} and drew {drawn}. ".format_map(me["record"])
        + "Its rating is {value} ± {deviation} after 8 hands, ".format_map(me["rating"])
        + "and is provisional.\n"
    )
    assert (run.stderr.count("Hand "), run.stderr.count(" of 2: playing west")) == (8, 2)

    report = json.loads(command(*words, "--player-token", token, "--json").stdout)
    assert (report["hands"], report["rating"]["hands"], report["rank"]) == (4, 12, None)


def test_a_person_is_warned_of(command, server, api):
    words = ["bot", "easy", "--url", server.url, "--rated"]
    run = command(*words, WHIST_PLAYER_TOKEN=Person(api).token)
    assert (run.exit_code, run.stderr.startswith("Warning: this player is not a bot")) == (0, True)


def test_a_player_token_serves_for_new_matches_seats_and_tournaments(command, server, api):
    ada, bot = Person(api, "Ada"), Person(api, "Deep Trump", bot=True)

    def run(*options):
        done = command(
            "bot", "easy", "--url", server.url, "--json", *options, WHIST_PLAYER_TOKEN=bot.token
        )
        assert done.exit_code == 0, done.output
        return [*map(json.loads, done.stdout.splitlines())]

    computer, open_seat = {"controller": "computer"}, {"controller": "open"}
    kept = ada.invite(bot, seats={"south": computer, "west": open_seat | {"handle": bot.handle}})
    by_invite = ada.invite(bot, seats={"south": computer, "west": open_seat})
    views = [
        *run("--matches", 2, "--seat", "west"),
        *run("--match", kept.id, "--seat", "west"),
        *run("--match", kept.id, "--seat", "west"),  # which it has now
        *run("--match", by_invite.id, "--seat", "west", "--invite", by_invite.invites["west"]),
    ]
    seen = [(view["phase"], view["rated"], view["seats"]["west"]["handle"]) for view in views]
    assert seen == [("finished", False, bot.handle)] * 5

    made = ok(ada.send("POST", "tournaments", json={"format": "duplicate", "boards": 1}))
    [standing] = run("--tournament", made["id"], "--invite", made["invite"])
    assert (standing["handle"], standing["played"]) == (bot.handle, 1)


def test_four_bots_meet_at_a_quick_table(server, api):
    bots = [Person(api, bot=True) for _ in range(4)]
    # They ask first, so that a slow start cannot leave the table to computers.
    for bot in bots:
        ok(bot.send("POST", "quick-match", json={"preset": FOUR_HANDS[1]}))
    with ExitStack() as stack:
        options = "--quick-match", "--matches", 1, *FOUR_HANDS
        runs = [
            stack.enter_context(running("easy", server.url, bot.token, *options)) for bot in bots
        ]
        reports = [*map(report_of, runs)]
    assert [report["rating"]["hands"] for report in reports] == [4] * 4
    assert sum(report["won"] - report["lost"] for report in reports) == 0
    assert len({match["id"] for bot in bots for match in bot.items("matches")}) == 1


def test_a_stop_while_it_waits_for_a_table_gives_the_seat_up(server, api):
    bot = Person(api, bot=True)
    with running("easy", server.url, bot.token, "--quick-match", "--preset", "rubber") as process:
        read_until(process, "Waiting for other players")
        process.terminate()
        assert report_of(process)["rating"] is None
    assert bot.items("matches", seated="true") == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_waits_for_the_end_of_the_hand(server, api, held_bot, number):
    (player, thinking, go_on), bot = held_bot, Person(api, bot=True)
    with running(player, server.url, bot.token, "--rated", "--matches", 99, *FOUR_HANDS) as process:
        eventually(thinking.exists)
        process.send_signal(number)
        read_until(process, "Stopping after this hand")
        go_on.touch()
        assert report_of(process)["rating"]["hands"] == 1
    assert forfeits(bot) == [False]


def test_a_second_stop_is_at_once_and_the_next_run_carries_on(command, server, api, held_bot):
    (player, thinking, _), bot = held_bot, Person(api, bot=True)
    with running(player, server.url, bot.token, "--rated", *FOUR_HANDS) as process:
        eventually(thinking.exists)
        process.send_signal(signal.SIGINT)
        read_until(process, "Stopping after this hand")
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read().strip()) == (1, "Aborted!")
    run = command("bot", "easy", "--url", server.url, "--rated", "--player-token", bot.token)
    assert "Match 1 of 1: carrying on as south" in run.stderr
    assert forfeits(bot) == [False] * 4


def test_it_goes_on_to_the_next_match_when_one_is_deleted(server, api, held_bot):
    (player, thinking, go_on), bot = held_bot, Person(api, bot=True)
    with running(player, server.url, bot.token, "--rated", "--matches", 2, *FOUR_HANDS) as process:
        eventually(thinking.exists)
        [match] = bot.items("matches")
        bot.send("DELETE", f"matches/{match['id']}").raise_for_status()
        go_on.touch()
        read_until(process, "The bot lost its seat.")
        assert report_of(process)["hands"] == 4


def test_it_rides_out_a_crash_of_a_server_that_requires_a_key(command, held_bot, tmp_path):
    player, thinking, go_on = held_bot
    with Replica(tmp_path, f"sqlite:///{tmp_path}/whist.db", WHIST_REQUIRE_KEY="on") as replica:
        assert "401" in command("bot", "easy", "--url", replica.url, "--rated").stderr
        bot = Person(replica.api, key=keys_command(replica, "create", "--json")["key"], bot=True)
        with running(player, replica.url, bot.token, "--rated", *FOUR_HANDS) as process:
            eventually(thinking.exists)
            replica.kill()
            go_on.touch()
            read_until(process, "Trying again")
            replica.start()
            assert report_of(process)["rating"]["hands"] == 4
        assert forfeits(bot) == [False] * 4


def test_it_waits_out_more_refusals_than_other_play_does(command, server, api, monkeypatch):
    bot, pauses, request = Person(api, bot=True), [], PoolManager.request

    def limited(pool, method, url, **options):
        if "/plays" in url and len(pauses) < 30:
            return HTTPResponse(status=429, headers={"Retry-After": "7"})
        return request(pool, method, url, **options)

    monkeypatch.setattr(PoolManager, "request", limited)
    monkeypatch.setattr(connection, "sleep", pauses.append)
    run = command("bot", "easy", "--url", server.url, "--rated", "--player-token", bot.token)
    assert (run.exit_code, pauses) == (0, [7] * 30)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--rated", "--quick-match"], "either --rated or --quick-match"),
        (["--rated", "--matches", "0"], "not in the range"),
        (["--rated", "--token", "t"], "give --player-token"),
        (["--rated", "--match", "m", "--token", "t"], "not for --match"),
        (["--matches", "2", "--tournament", "t", "--token", "t"], "not for --tournament"),
        (["--quick-match", "--difficulty", "easy"], "not for --quick-match"),
        (["--player-token", "t\n"], "--player-token has characters"),
    ],
)
def test_options_that_do_not_fit_are_refused(command, server, options, words):
    run = command("bot", "easy", "--url", server.url, *options)
    assert (run.exit_code, words in run.stderr) == (2, True)
