"""`whist-api bot --tournament`, against a real server."""

import json
import re

import pytest

from tests.live.replica import PATIENCE, in_background
from tests.support.client import Api, ok
from tests.support.server import eventually, run_command


@pytest.fixture
def host(server):
    with Api(server.url) as api:
        token = api.new_player()["token"]
        yield lambda method, path, **body: ok(
            api.send_as(method, f"/v1/tournaments{path}", token, json=body or None)
        )


def test_a_bot_plays_every_board_of_a_duplicate_and_can_come_back(command, server, host):
    made = host("POST", "", format="duplicate", boards=2)
    words = ["bot", "normal", "--url", server.url, "--tournament", made["id"], "--json"]
    run = command(*words, "--invite", made["invite"], "--name", "Ada")
    standing = json.loads(run.stdout)
    assert (standing["name"], standing["played"], standing["rank"]) == ("Ada", 2, 1)
    [listed] = host("GET", f"/{made['id']}/standings")["items"]
    assert listed["entry_id"] == standing["entry_id"]

    [token] = re.findall(r"WHIST_SEAT_TOKEN=(\S+)", run.stderr)
    assert json.loads(command(*words, WHIST_SEAT_TOKEN=token).stdout) == standing
    assert "invalid_token" in command(*words, "--invite", "whist_invite_wrong").stderr


@pytest.mark.slow
def test_a_bot_with_no_partner_plays_pairs_with_a_computer(command, server, host):
    made = host("POST", "", format="pairs", boards=1)
    words = ["bot", "easy", "--url", server.url, "--tournament", made["id"], "--json"]
    standing = json.loads(command(*words, "--invite", made["invite"]).stdout)
    assert (standing["played"], standing["partner"]) == (1, None)


@pytest.mark.slow
def test_a_bot_waits_for_a_drive_to_start_and_plays_each_round(server, host):
    made = host("POST", "", format="drive", boards=2)
    words = ["bot", "easy", "--url", server.url, "--tournament", made["id"]]
    running = in_background(lambda: run_command(*words, "--invite", made["invite"]))
    eventually(lambda: host("GET", f"/{made['id']}")["entrants"])
    host("POST", f"/{made['id']}/start")
    assert running.result(2 * PATIENCE).stdout.startswith("The bot ranks 1, with ")
    assert host("GET", f"/{made['id']}/standings")["items"][0]["played"] == 2


@pytest.mark.parametrize(
    "more", [[], ["--invite", "i", "--match", "m"], ["--invite", "i", "--preset", "rubber"]]
)
def test_options_that_do_not_fit_a_tournament_are_refused(command, more):
    run = command("bot", "normal", "--tournament", "t", *more)
    assert (run.exit_code, "--tournament" in run.stderr) == (2, True)
