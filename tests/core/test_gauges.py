"""The gauges that are read from the database."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import ok
from tests.support.clocks import fire_deadlines, read_gauges
from tests.support.platforms import new_key
from whist_api.db.database import Unavailable

NAMES = ("whist_live_matches", "whist_timed_matches", "whist_overdue_deadlines")


def served(api):
    families = text_string_to_metric_families(api.get("/metrics").text)
    return {sample.name: sample.value for family in families for sample in family.samples}


def test_the_gauges_follow_the_matches(api_on_each_database, clock, monkeypatch):
    monkeypatch.setattr("whist_api.features.matches.queries.census._PAGE", 2)
    api = api_on_each_database

    def gauges():
        read_gauges(api.context)
        return [*map(served(api).get, NAMES)]

    assert gauges() == [0, 0, 0]
    forgotten = api.create(metadata={"abandoned": True, "outcome": "only a label"})
    api.create(new_key(api), settings={"turn_seconds": 60})
    ok(api.create().post("/abandon"))
    assert gauges() == [2, 1, 0]
    clock.skip(61)
    assert gauges() == [2, 1, 1]
    fire_deadlines(api.context)
    assert gauges()[2] == 0

    clock.skip(2 * 24 * 3600)
    assert gauges()[0] == 0
    forgotten.step()
    assert gauges()[0] == 1


def test_a_scrape_asks_the_database_nothing_and_a_failed_reading_is_left_out(api, monkeypatch):
    read_gauges(api.context)
    asked = []

    def fail():
        asked.append(True)
        raise Unavailable("It is frozen.")

    monkeypatch.setattr(api.context.database, "connect", fail)
    assert (served(api)["whist_live_matches"], asked) == (0, [])

    with pytest.raises(Unavailable):
        read_gauges(api.context)
    assert "whist_live_matches" not in served(api)
    assert "whist_waiters" in served(api)
