"""Who gets the next connection, and who gives up."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from sqlalchemy import NullPool, create_engine, exc

from tests.support.server import eventually
from whist_api.db import pool as module
from whist_api.db.pool import LOW_PRIORITY, Pool


@pytest.fixture
def pool():
    options = {"poolclass": NullPool, "connect_args": {"check_same_thread": False}}
    pool = Pool(create_engine("sqlite://", **options), 1, is_healthy=lambda _: True)
    yield pool
    pool.clear()


def test_plays_go_before_the_streams_that_came_first_and_do_not_starve_them(pool):
    served = []

    def use(name, low_priority):
        LOW_PRIORITY.set(low_priority)
        connection = pool.acquire()
        served.append(name)
        pool.release(connection, worked=True)

    held = pool.acquire()
    with ThreadPoolExecutor(8) as threads:
        for count, name in enumerate(["stream"] * 3 + ["play"] * 5, start=1):
            threads.submit(use, name, name == "stream")
            eventually(lambda count=count: len(pool._high_priority + pool._low_priority) == count)
        pool.release(held, worked=True)
    assert served == ["play", "play", "play", "stream", "play", "play", "stream", "stream"]


@pytest.mark.parametrize("low_priority", [False, True])
def test_everyone_gives_up_on_a_queue_that_stands_still(pool, monkeypatch, low_priority):
    monkeypatch.setattr(module, "TIMEOUT_SECONDS", 0.05)

    def take():
        LOW_PRIORITY.set(low_priority)
        return pool.acquire()

    held = pool.acquire()
    with ThreadPoolExecutor() as threads, pytest.raises(exc.TimeoutError):
        threads.submit(take).result()
    pool.release(held, worked=True)
    assert pool.acquire() is held


def test_a_stream_stays_in_a_queue_that_moves(monkeypatch, pool):
    monkeypatch.setattr(module, "TIMEOUT_SECONDS", 0.05)

    def open_stream():
        LOW_PRIORITY.set(True)
        return pool.acquire()

    # With the pool's clock stopped, the last statement always seems to have just succeeded.
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: 1.0))
    pool.release(pool.acquire(), worked=True)
    held = pool.acquire()
    with ThreadPoolExecutor() as threads:
        stream = threads.submit(open_stream)
        time.sleep(0.3)
        pool.release(held, worked=True)
        assert stream.result() is held
