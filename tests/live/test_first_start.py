"""Servers that start with no machine code for Hard. Only the last test compiles it to the end."""

import fcntl
import os
import shutil
from functools import partial
from pathlib import Path

import psutil
from numba.core.caching import UserProvidedCacheLocator

from tests.live.replica import PATIENCE, answer_on, assert_problem, in_background
from tests.support.client import ok
from tests.support.server import eventually
from tests.support.tournaments import Club
from whist_api import bots
from whist_api.bots.hard import compiled
from whist_api.features.matches.queries.matches import list_overdue

NOWHERE_TO_WRITE = """
import os, pathlib
from whist_api.bots.hard import cache
cache._PACKAGE = pathlib.Path(os.devnull, "hard")
"""


def copy_our_cache(folder):
    bots.warm_up()
    ours = Path(compiled._entry.stats.cache_path)
    theirs = folder / UserProvidedCacheLocator.get_suitable_cache_subpath(compiled.__file__)
    theirs.mkdir(parents=True, exist_ok=True)
    for file in ours.glob("compiled.*.nb[ci]"):
        shutil.copy(file, theirs)


def logged(replica, event):
    return [line for line in replica.log_lines if line["event"] == event]


def compilers(replica):
    return [child for worker in replica.worker_processes for child in worker.children()]


def has_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def has_loaded_numba(replica):
    processes = [psutil.Process(replica.process.pid), *replica.worker_processes]
    return any("llvmlite" in part.path for each in processes for part in each.memory_maps())


def first_card_of(game):
    """The request that plays south's card, to which Hard must reply."""
    return partial(game.play, "south", game.view()["legal_cards"][0])


def between_rounds(api, level):
    """The one entrant of a drive whose second round is for a server's job to deal."""
    drive = Club(api, format="drive", boards=2, settings={"difficulty": level})
    entrant = drive.entrant()
    ok(drive.post("/start"))
    entrant.game().finish()
    return entrant


def test_only_what_needs_hard_waits_for_it_and_no_turn_is_lost(
    start_replicas, api, migrated_sqlite_url, tmp_path
):
    folder = tmp_path / "cache"
    folder.mkdir()
    with (folder / "hard.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # as another server does while it compiles
        [replica] = start_replicas(migrated_sqlite_url, NUMBA_CACHE_DIR=folder)
        finished = replica.create(seats={})
        finished.finish()
        against_hard, against_normal = (between_rounds(api, level) for level in ("hard", "normal"))

        timed = partial(replica.create, seats={}, turn_seconds=5)
        playing, asking = timed(difficulty="hard"), replica.create(turn_seconds=5, hints=True)
        requests = [
            first_card_of(playing),
            partial(asking.get, "/seats/south/hint", asking.tokens["south"], analysis=True),
            partial(finished.get, "/hands/1/review", seat="south"),
            partial(
                replica.api.post,
                "/v1/matches",
                json={"settings": {"difficulty": "hard"}, "setup": {"first_dealer": "south"}},
            ),
        ]
        waiting = [in_background(request) for request in requests]
        # More than the deadlines that a worker fires at once.
        idle, ordinary = [timed(difficulty="hard") for _ in range(6)], timed()

        assert against_normal.next(wait=PATIENCE)["board"] == 2
        eventually(lambda: "turn_timed_out" in ordinary.event_types())
        # A replica that has Hard would act on these, and on no other.
        overdue = list_overdue(api.context.database, api.context.now(), 100)
        assert {*overdue} - {ordinary.id} == {game.id for game in idle}
        assert not any(request.done() for request in waiting)
        assert against_hard.next()["status"] == "wait"
        copy_our_cache(folder)

    assert [request.result(PATIENCE).is_success for request in waiting] == [True] * len(waiting)
    assert "turn_timed_out" not in playing.event_types()
    assert against_hard.next(wait=PATIENCE)["board"] == 2
    for game in idle:
        eventually(lambda game=game: game.table()["deadline"] > game.created["table"]["deadline"])
    since_the_deal = eventually(partial(asking.event_types, asking.created["table"]["version"]))
    assert since_the_deal[0] == "deadline_renewed"
    assert logged(replica, "compiling hard") == []
    assert {line["level"] for line in replica.log_lines} == {"info"}

    replica.delete_matches()
    assert against_hard.club.delete().is_success
    replica.kill()
    replica.start().create(seats={}).finish()
    assert not has_loaded_numba(replica)
    ok(first_card_of(replica.create(seats={}, difficulty="hard"))())
    assert has_loaded_numba(replica)


def test_a_compiler_is_replaced_if_it_dies_and_never_outlives_its_worker(
    start_replicas, sqlite_url, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(NOWHERE_TO_WRITE)
    read_only = {"PYTHONPATH": tmp_path, "XDG_CACHE_HOME": os.devnull, "NUMBA_CACHE_DIR": ""}
    [replica] = start_replicas(sqlite_url, **read_only)
    [first] = eventually(lambda: compilers(replica))
    first.kill()
    [failure] = eventually(lambda: logged(replica, "hard failed"))
    assert failure["cause"] == "status -9"

    game = replica.create(seats={}, difficulty="hard")
    [second] = eventually(lambda: compilers(replica))
    folder = Path(second.environ()["NUMBA_CACHE_DIR"])
    second.parent().kill()
    eventually(lambda: has_gone(second), seconds=10)

    [third] = eventually(lambda: compilers(replica))
    analysis = f"{game.path}/seats/south/hint?analysis=true"
    with replica.open_request(analysis, game.tokens["south"]) as waiting:
        game.table()  # by its answer, the worker has taken up the earlier request
        assert replica.stop() == 0
        assert_problem(answer_on(waiting), 503, "unavailable")
    assert not third.is_running()
    assert not folder.exists()
    assert logged(replica, "hard failed") == [failure]


def test_a_damaged_cache_is_compiled_again_once_and_plays_the_same(start_replicas, api, tmp_path):
    folder = tmp_path / "cache"
    copy_our_cache(folder)
    for file in folder.rglob("*.nbc"):
        file.write_bytes(b"")
    settings = {"workers": 2, "NUMBA_CACHE_DIR": folder, "PYTHONHASHSEED": 1}
    [replica] = start_replicas("sqlite:///cold.db", **settings)
    eventually(lambda: logged(replica, "compiling hard"))
    assert replica.create(seats={}).finish()["outcome"]
    assert logged(replica, "hard compiled") == []
    eventually(lambda: logged(replica, "hard compiled"), seconds=300)

    def hand_and_review(client):
        game = client.create(settings={"hands": 1, "difficulty": "hard"}, setup={"seed": 3})
        game.finish()
        cards = [event["card"] for event in game.events() if event["type"] == "card_played"]
        return cards, ok(game.get("/hands/1/review", seat="south"))

    assert hand_and_review(replica.api) == hand_and_review(api)
    assert len(logged(replica, "compiling hard")) == 1
    assert "error" not in {line["level"] for line in replica.log_lines}
