"""The queue for costly work, with a real thread for each request."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import Context
from threading import Event

import pytest

from tests.live.replica import assert_problem
from tests.support.client import ok
from tests.support.server import eventually
from tests.support.tournaments import Club
from whist_api import bots
from whist_api.core import fair_queue
from whist_api.core.fair_queue import CALLER, COSTLY_WORK, FairQueue
from whist_api.rules.reasons import Refused


def as_caller(caller, call, *arguments):
    context = Context()
    context.run(CALLER.set, caller)
    return context.run(call, *arguments)


@pytest.fixture
def gate():
    return Event()


@pytest.fixture
def start(gate):
    """Starts a call for a caller, and gives its future."""
    with ThreadPoolExecutor(20) as pool:
        yield lambda *arguments: pool.submit(as_caller, *arguments)
        gate.set()


def test_callers_take_turns_however_much_each_has_asked_for(start, gate):
    queue, served = FairQueue(threads=1), []
    futures = [start("ada", queue.run, gate.wait)]
    eventually(lambda: queue._being_served)
    for caller in ["ada", "ada", "bob", "bob", "bob", "cy"]:
        futures.append(start(caller, queue.run, served.append, caller))
        eventually(lambda: len(queue._waiting) == len(futures) - 1)
    gate.set()
    for future in futures:
        future.result()
    assert served == ["bob", "cy", "ada", "bob", "ada", "bob"]
    assert (queue._lines, queue._jobs) == ({}, set())


def test_one_caller_cannot_take_both_threads(start, gate):
    queue = FairQueue()
    for _ in range(3):
        start("ada", queue.run, gate.wait)
    eventually(lambda: len(queue._waiting) == 2)
    assert start("bob", queue.run, sum, [1, 2]).result(30) == 3


def test_a_shared_job_runs_in_the_turn_of_whoever_joins_it(start, gate):
    queue = FairQueue()
    start("ada", queue.run, gate.wait)
    eventually(lambda: queue._being_served)
    first = start("ada", queue.share, "key", lambda job: job.step(object))
    eventually(lambda: queue._waiting)
    assert start("bob", queue.share, "key", pytest.fail).result(30) is first.result(30)


def test_a_failure_reaches_all_who_share_it_and_is_not_kept(start, gate):
    queue = FairQueue()
    futures = [
        start(caller, queue.share, "key", lambda job: job.step(lambda: gate.wait() / 0))
        for caller in ("ada", "bob")
    ]
    eventually(lambda: len(queue._lines) == 2)
    gate.set()
    assert [type(future.exception()) for future in futures] == [ZeroDivisionError] * 2
    assert queue.share("key", lambda job: job.step(int)) == 0


def test_fresh_work_is_never_older_than_the_request_and_latecomers_share_one_run(start, gate):
    queue, runs = FairQueue(), []

    def work(_job):
        runs.append(number := len(runs) + 1)
        gate.wait()
        return number

    futures = [start("ada", queue.share, "key", work, True)]
    eventually(lambda: runs)
    futures += [start(caller, queue.share, "key", work, True) for caller in ("bob", "cy", "di")]
    eventually(lambda: len(queue._lines) == 4)
    gate.set()
    assert [future.result() for future in futures] == [1, 2, 2, 2]


@pytest.fixture
def fill():
    """Takes a caller's places in the application's queue."""
    with ExitStack() as stack:
        yield lambda caller, count: [
            as_caller(caller, stack.enter_context, COSTLY_WORK.job()) for _ in range(count)
        ]


def test_a_key_has_more_places_than_a_player_and_a_worker_has_a_bound(api, fill):
    for key in ("whist_key_one", "whist_key_two"):
        fill(key, fair_queue.MAX_FOR_A_KEY)
        with pytest.raises(Refused) as refused:
            fill(key, 1)
        assert refused.value.reason.code == "rate_limited"
    assert_problem(api.post("/v1/deals/from-pbn", content=b"x"), 503, "unavailable")


def test_each_costly_route_refuses_a_caller_who_is_at_the_bound_and_serves_another(api, fill):
    club = Club(api, format="duplicate", boards=1)
    other = club.entrant().token
    playing, finished = (api.create(club.host, settings={"hands": 1}) for _ in range(2))
    finished.finish()
    for caller in (club.host, "127.0.0.1"):
        fill(caller, fair_queue.MAX_FOR_A_CALLER)
    for refused in (
        club.get("/standings"),
        playing.get("/seats/south/hint", club.host, analysis="true"),
        finished.get("/hands/1/review", club.host, seat="south"),
        api.post("/v1/deals/from-pbn", content=b"x"),
        api.post("/v1/matches", content=b"{}".ljust(3000)),
    ):
        assert_problem(refused, 429, "rate_limited")
    ok(club.get("/standings", other))
    ok(playing.get("/seats/south/hint", club.host))


def test_a_review_that_several_ask_for_is_worked_out_once(api, start, gate, monkeypatch):
    game, judged = api.create(settings={"hands": 1, "advance": "auto"}), []
    game.finish()

    def review_play(knowledge, card):
        gate.wait()
        judged.append(card)
        verdict, reason = bots.Verdict.GOOD, bots.hint(knowledge)[1]
        return bots.ReviewedPlay(1, (), card, verdict, 0, None, card, card, reason, ())

    monkeypatch.setattr(bots, "review_play", review_play)
    tokens = [game.host, game.spectator, game.tokens["south"]]
    asked = [
        start("", lambda at=at: game.get("/hands/1/review", at, seat="south")) for at in tokens
    ]
    eventually(lambda: len(COSTLY_WORK._lines) == len(tokens))
    gate.set()
    assert len({future.result().raise_for_status().text for future in asked}) == 1
    assert len(judged) == 13
