"""Several processes that start, deal, count and die side by side."""

from contextlib import ExitStack

import pytest

from tests.live.replica import LONGEST_WAIT, PATIENCE, Replica, borrowed, in_background
from tests.support.client import FOUR_CLIENTS, Api
from tests.support.server import eventually

WORKERS = 2
# Python imports this as it starts. It makes Hard block its thread until the test lets it go.
STUCK_HARD = """
import pathlib, select
from whist_api import bots

def choose(difficulty, knowledge, choose=bots.choose, block=select.select):
    while difficulty == "hard" and pathlib.Path("stuck").exists():
        pathlib.Path("thinking").touch()
        block([], [], [], 0.05)
    return choose(difficulty, knowledge)

bots.choose = choose
"""


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    with Replica(tmp_path_factory.mktemp("workers"), "sqlite:///whist.db", WORKERS) as running:
        yield running


@pytest.fixture
def client_of_each(workers):
    """For each worker process, a client whose kept-alive connection is to that worker."""
    with borrowed([workers]), ExitStack() as stack:
        clients = {}

        def connect_another():
            client = stack.enter_context(Api(workers.url))
            connection = client.get("/healthz").extensions["network_stream"]
            address = connection.get_extra_info("client_addr")
            for worker in workers.worker_processes:
                if address in [accepted.raddr for accepted in worker.net_connections()]:
                    clients[worker] = client
            return len(clients) == WORKERS

        eventually(connect_another, seconds=120)
        yield clients


def test_servers_that_start_at_once_on_an_empty_database_all_serve(start_replicas, database_url):
    first, *others = start_replicas(database_url, count=3)
    game = first.create()
    assert [game.through(other.api).table() for other in others] == [game.table()] * 2
    assert {line["level"] for replica in (first, *others) for line in replica.log_lines} == {"info"}


def test_two_hundred_matches_on_several_workers_have_different_deals(client_of_each):
    games = [api.create(seats=FOUR_CLIENTS) for api in [*client_of_each.values()] * 100]
    hands = {tuple(held["card"] for held in game.view()["hand"]) for game in games}
    assert len(hands) == 200


def test_metrics_add_up_across_workers(workers, client_of_each):
    def counts():
        return (
            workers.metric("whist_requests_total", operation="list_presets", status="200"),
            workers.metric("whist_request_seconds_count", operation="list_presets"),
            workers.waiters,
        )

    game = workers.create()
    for api in client_of_each.values():
        api.get("/v1/presets")
        workers.hold(game.through(api).view, "east", wait=LONGEST_WAIT)
    assert counts() == (WORKERS,) * 3


def test_a_killed_worker_is_replaced_and_its_waiters_are_no_longer_counted(workers, client_of_each):
    game = workers.create()
    answers = {
        worker: workers.hold(game.through(api).view, "west", wait=LONGEST_WAIT)
        for worker, api in client_of_each.items()
    }
    victim, survivor = answers
    victim.kill()
    workers.until_waiters(1)
    eventually(lambda: len({*workers.worker_processes} - {victim}) == WORKERS)
    game.step()
    assert answers[survivor]()["to_play"] == "west"


def test_hards_thinking_holds_up_no_other_request(start_replicas, sqlite_url, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(STUCK_HARD)
    [replica] = start_replicas(sqlite_url, PYTHONPATH=tmp_path)
    game = replica.create(seats={}, difficulty="hard")
    (tmp_path / "stuck").touch()
    thinking = in_background(game.step)
    eventually((tmp_path / "thinking").exists)

    elsewhere = in_background(lambda: replica.create(seats={}).step())
    assert elsewhere.result(PATIENCE)["trick"]["complete"]
    assert not thinking.done()
    (tmp_path / "stuck").unlink()
    assert thinking.result(PATIENCE)["trick"]["complete"]
