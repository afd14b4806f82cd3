import json
import logging
import os

import httpx
import pytest
from prometheus_client import REGISTRY

from tests.support.client import refusal
from whist_api.app import create_app
from whist_api.runtime.logs import BoundedHandler, LogWriter, log


def our_handler():
    [handler] = [one for one in logging.root.handlers if isinstance(one, BoundedHandler)]
    return handler


@pytest.fixture
def reader(monkeypatch):
    """The other end of a pipe that takes the place of standard output."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    writer = LogWriter(writing)
    writer.start()
    monkeypatch.setattr(our_handler(), "writer", writer)
    with os.fdopen(reading, "rb") as pipe:
        yield pipe
    writer.stop()
    os.close(writing)


def test_lines_for_a_stopped_reader_are_bounded_and_the_rest_are_counted(reader):
    before = REGISTRY.get_sample_value("whist_log_lines_lost_total")
    for number in range(12_000):
        log.error("x" * 30, number=number)
    kept = 12_000 - int(REGISTRY.get_sample_value("whist_log_lines_lost_total") - before)
    assert 10_000 <= kept < 11_000
    numbers = [json.loads(reader.readline())["number"] for _ in range(kept)]
    assert numbers == sorted({*numbers})


@pytest.mark.parametrize("text", ["plain", "two\nlines", "100%s", "half a pair \ud83d"])
def test_any_text_makes_one_line_from_us_or_a_library(reader, monkeypatch, text):
    # Without pytest's own handlers, whose report could not carry every text.
    monkeypatch.setattr(logging.root, "handlers", [our_handler()])
    log.error(text)
    logging.getLogger("library").error("%s", text)
    for line in (json.loads(reader.readline()) for _ in range(2)):
        assert (line["event"], line["level"], line["time"][-1]) == (text, "error", "Z")


def test_an_exception_is_logged_by_its_type_and_frames_and_never_its_message(reader):
    try:
        raise ValueError("whist_seat_secret")
    except ValueError as error:
        log.exception("ours")
        log.error("given", exc_info=error)
        logging.getLogger("library").exception("theirs")
    for text in (reader.readline() for _ in range(3)):
        assert (json.loads(text)["exception"], len(json.loads(text)["frames"])) == ("ValueError", 1)
        assert b"secret" not in text


def test_our_own_failure_after_a_view_is_a_500(api):
    app = create_app(api.context)
    app.after_request(lambda response: 1 / 0 if response.status_code == 200 else response)
    with httpx.Client(transport=httpx.WSGITransport(app), base_url=api.base_url) as client:
        assert refusal(client.get("/v1/presets")) == (500, "internal_error")
