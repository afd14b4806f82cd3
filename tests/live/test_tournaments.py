"""Tournaments on real servers: waking, racing, being killed, and the manual's programs."""

import random
import re
import subprocess
import sys
import threading
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from tests.features.tournaments.recount import ranks
from tests.live.crowd import Client
from tests.live.replica import LONGEST_WAIT, at_once, in_background
from tests.support.client import Api, ok, refusal
from tests.support.server import eventually
from tests.support.tournaments import Club, game_of

DOCS = Path(__file__).parents[2] / "docs"


def test_next_wakes_on_another_replica_for_each_round_and_for_the_close(here, there):
    club = Club(here.api, format="drive", boards=2)
    ada, bob = club.entrants(2)

    def hold_next(entrant):
        path, wait = f"{club.path}/next", {"wait": LONGEST_WAIT}
        return there.hold(there.api.send_as, "POST", path, entrant.token, params=wait)

    answer = hold_next(ada)
    ok(club.post("/start"))
    assert ok(answer())["board"] == 1
    for expected in ("play", "done"):
        ok(ada.game().move(ada.next()["seat"], "leave"))
        answer = hold_next(ada)
        bob.game().finish()
        assert ok(answer())["status"] == expected


def test_racing_requests_enter_start_and_deal_once(here, there):
    drive = Club(here.api, format="drive", boards=1)
    duplicate = Club(here.api, format="duplicate", boards=2)
    ada = here.api.new_player()["token"]

    def race(club, route, token, **body):
        apis = [here.api, there.api] * 3
        return at_once(
            partial(at.send_as, "POST", club.path + route, token, json=body) for at in apis
        )

    for club in (drive, duplicate):
        entered = race(club, "/entries", ada, invite=club.invite)
        assert sorted(at.status_code for at in entered) == [200] * 5 + [201]
    started = sorted(map(refusal, race(drive, "/start", drive.host)))
    assert started == [(200, None)] + [(409, "already_started")] * 5
    assert len({ok(at)["match_id"] for at in race(duplicate, "/next", ada)}) == 1
    assert len(here.api.matches(ada)["items"]) == 2
    for club in (drive, duplicate):
        assert club.delete().status_code == 204


def play_the_drive(client, club, token, note):
    """Gives the tricks that the entrant's side took in each round, as the entrant saw them."""
    send, taken = partial(client.send, token=token, params={"wait": LONGEST_WAIT}), []
    while (hand := send("POST", f"{club.path}/next"))["status"] != "done":
        if hand["status"] == "play":
            assert hand["board"] == len(taken) + 1
            path = f"/v1/matches/{hand['match_id']}/seats/{hand['seat']}"
            view = send("GET", path)
            while view["phase"] != "finished":
                if view["legal_cards"]:
                    play = {"card": random.choice(view["legal_cards"])}
                    view = send("POST", f"{path}/plays", json=play)
                    note("cards")
                else:
                    view = send("GET", path)
            taken.append(view["last_result"]["tricks"][view["seats"][hand["seat"]]["team"]])
    return taken


def test_a_drive_of_forty_finishes_with_the_right_standings_while_replicas_are_killed(
    postgres, start_replicas
):
    rounds, figures, counting, called_off = 3, Counter(), threading.Lock(), threading.Event()
    replicas = start_replicas(postgres.new_database(), count=2)
    club = Club(replicas[0].api, format="drive", boards=rounds, settings={"turn_seconds": 3600})
    entrants = club.entrants(40)

    def note(what, count=1):
        with counting:
            figures[what] += count

    with ExitStack() as stack:
        stack.callback(called_off.set)
        playing = []
        for entrant in entrants:
            client = Client([stack.enter_context(Api(at.url)) for at in replicas], note, called_off)
            playing.append(
                in_background(partial(play_the_drive, client, club, entrant.token, note))
            )
        ok(club.post("/start"))
        # In mid-round, and as each round is about to give way to the next.
        for turn, cards in enumerate([200, 480, 1000, 1400]):
            eventually(
                lambda cards=cards: figures["cards"] >= cards or any(at.done() for at in playing),
                seconds=300,
            )
            replicas[turn % 2].kill()
            replicas[turn % 2].start()
        taken = {at.id: future.result(300) for at, future in zip(entrants, playing, strict=True)}

    print(f"\n40 entrants, {rounds} rounds, 4 kills: {dict(figures)}")
    assert figures["lost connections"] > 0
    assert figures["cards"] == 40 * 13 * rounds
    standings = club.standings()
    assert {at: (row["tricks"], row["played"]) for at, row in standings.items()} == {
        at: (sum(tricks), rounds) for at, tricks in taken.items()
    }
    assert [row["rank"] for row in standings.values()] == ranks(
        [sum(taken[at]) for at in standings]
    )
    assert len(club.api.matches(entrants[0].token)["items"]) == rounds
    logged = {line["event"] for replica in replicas for line in replica.log_lines}
    assert logged <= {"serving", "request", "database unavailable"}


def test_a_reader_on_another_replica_hears_of_a_scored_hand(here, there):
    club = Club(here.api, format="duplicate", boards=1)
    ada = club.entrant()
    ada.next()
    query = {"after": ok(club.get())["revision"], "wait": LONGEST_WAIT}
    token = club.created["spectator_token"]
    answer = there.hold(there.api.send_as, "GET", club.path, token, params=query)

    ada.play_board()

    assert ok(answer())["revision"] > query["after"]
    assert ok(there.api.send_as("GET", f"{club.path}/standings", token))["items"][0]["played"] == 1


def test_partners_on_two_replicas_are_dealt_each_board_once(here, there):
    club = Club(here.api, format="pairs", boards=4)
    pair = club.pair()
    for board in range(1, 5):
        asking = [
            partial(at.api.send_as, "POST", f"{club.path}/next?wait={LONGEST_WAIT}", one.token)
            for at, one in zip((here, there), pair, strict=True)
        ]
        hands = [*map(ok, at_once(asking))]
        assert sorted((at["board"], at["seat"]) for at in hands) == [
            (board, "north"),
            (board, "south"),
        ]
        game_of(pair).finish()
    assert len(here.api.matches(pair[0].token)["items"]) == 4


@pytest.fixture
def run_program(replica, tmp_path):
    """Runs one of the manual's programs, and gives the words of each line that it prints."""
    manual = "".join((DOCS / page).read_text() for page in ("tournaments.md", "series.md"))
    for name, text in re.findall(r"`(\w+\.\w+)`:\n\n```\w*\n(.*?)```", manual, re.DOTALL):
        (tmp_path / name).write_text(text.replace("http://127.0.0.1:8000", replica.url))

    def run(*command):
        command = [sys.executable, *command]
        printed = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=120)
        return [line.split() for line in printed.splitlines()]

    return run


def test_the_manuals_programs_run_a_scheduled_drive_a_duplicate_and_pairs(run_program):
    drive = run_program("drive.py")
    assert len(drive) == 8
    assert sum(int(tricks) for _, _, tricks in drive) == 3 * 2 * 26
    duplicate = run_program("duplicate.py", "boards.pbn")
    assert len(duplicate) == 3
    assert round(sum(float(percent) for _, _, percent in duplicate)) == 150
    pairs = {names: float(percent) for _, names, percent in run_program("pairs.py")}
    assert ({*pairs}, sum(pairs.values())) == ({"Ada/Bob", "Cy/Di"}, 100)


def test_the_manuals_programs_run_a_season_and_the_daily_deal(run_program):
    season = run_program("season.py")
    assert [played for _, _, played, _ in season] == ["3"] * 3
    # Each event shares out 150, and nobody's worst of three is above their mean.
    assert 300 <= sum(float(points) for *_, points in season) <= 450
    assert run_program("daily.py") == [["Streak:", "1"]]
