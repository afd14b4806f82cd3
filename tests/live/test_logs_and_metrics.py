"""Neither standard output nor TMPDIR can fail a play."""

import json
import os
import re
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.live.replica import PATIENCE, Replica, in_background
from tests.support.client import Api
from tests.support.server import eventually


@pytest.fixture
def start_with(tmp_path, sqlite_url):
    with ExitStack() as stack:

        def start(stdout=None, workers=1, **settings):
            replica = stack.push(Replica(tmp_path, sqlite_url, workers, **settings).launch(stdout))
            return replica.wait_until_up()

        yield start


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as reader, os.fdopen(writing, "wb") as writer:
        yield reader, writer


def assert_plays_and_stops(replica):
    assert replica.create().step()["to_play"] == "west"
    eventually(lambda: replica.metric("whist_log_lines_lost_total"))
    assert replica.stop() == 0


def test_plays_are_answered_when_the_log_file_is_unwritable(start_with, tmp_path):
    (tmp_path / "out").touch()
    with (tmp_path / "out").open("rb") as read_only:
        assert_plays_and_stops(start_with(read_only))


def test_plays_are_answered_when_the_logs_reader_has_gone(start_with, pipe):
    reader, writer = pipe
    replica = start_with(writer)
    reader.close()
    assert_plays_and_stops(replica)


def fill(replica):
    """Log more than a pipe holds."""

    def ask():
        with Api(replica.url) as api:
            for number in range(300):
                api.get("/v1/nothing", headers={"X-Request-Id": f"fill-{number:059}"})

    for asking in [in_background(ask) for _ in range(2)]:
        asking.result(2 * PATIENCE)


def test_a_log_that_nobody_reads_holds_up_no_play_and_is_whole_once_it_is_read(start_with, pipe):
    reader, writer = pipe
    replica = start_with(writer, workers=2)
    writer.close()
    fill(replica)
    assert replica.create().step()["to_play"] == "west"

    reading = in_background(reader.readlines)
    assert replica.stop() == 0
    lines = [json.loads(line) for line in reading.result(PATIENCE)]
    assert sum(line.get("request_id", "").startswith("fill-") for line in lines) == 600
    assert "play_card" in [line.get("operation") for line in lines]


def test_a_log_that_nobody_reads_does_not_keep_the_server_from_stopping(start_with, pipe):
    replica = start_with(pipe[1])
    fill(replica)
    assert replica.stop() == 0
    assert replica.log == ""


def test_a_worker_is_replaced_without_tmpdir_and_its_counts_are_kept(start_with, tmp_path):
    folder = tmp_path / "tmp"
    folder.mkdir()
    replica = start_with(TMPDIR=folder, workers=2)
    replica.create().step()
    workers = eventually(lambda: replica.worker_processes[1:] and replica.worker_processes)
    # What has no file there cannot find it full.
    files = [mapped.path for worker in workers for mapped in worker.memory_maps()]
    assert [file for file in files if Path(file).is_relative_to(folder)] == []
    folder.rmdir()

    for worker in workers:
        worker.kill()
    eventually(lambda: {*replica.worker_processes} - {*workers})
    replica.wait_until_up().create().step()
    assert replica.metric("whist_requests_total", operation="play_card", status="200") == 2
    eventually(lambda: replica.metric("whist_waiter_capacity") == 2 * 5000)

    [shared] = {Path(file).parent for file in files if "whist-metrics" in file}
    assert (replica.stop(), shared.exists()) == (0, False)


def test_a_worker_that_is_held_up_shows_in_the_lag(start_with):
    def late_wakes():
        text = replica.api.get("/metrics").text
        prompt, every = re.findall(r'lag_seconds_bucket{le="(?:0.5|.Inf)"} (.*)', text)
        return float(every) - float(prompt)

    replica = start_with()
    eventually(lambda: replica.metric("whist_event_loop_lag_seconds_bucket", le="0.5"))
    [worker], before = replica.worker_processes, late_wakes()
    worker.suspend()
    time.sleep(0.7)
    worker.resume()
    eventually(lambda: late_wakes() > before)
