"""Only a real conflict is retried. A bug is a logged 500."""

import httpx
import psycopg
import pytest
from sqlalchemy import exc, func, insert, select, text, update
from structlog.testing import capture_logs

from tests.support.client import refusal
from tests.support.clocks import fire_deadlines
from whist_api.db.postgresql.merge import merge
from whist_api.db.tables import notices
from whist_api.db.writes import Prepared, WriteConflict, insert_if_absent
from whist_api.features.matches.tables import events, matches

MATCH = {"id": "a", "version": 1, "state": "", "deadline": None, "active_day": 0}
each_way = pytest.mark.parametrize("rows", [1, 2], ids=["as one statement", "as a transaction"])


@pytest.fixture
def api(api_on_each_database):
    return api_on_each_database


@pytest.fixture
def database(api):
    return api.context.database


def new_events(match_id, count):
    rows = [{"match_id": match_id, "after_version": n, "events": ""} for n in range(count)]
    return [Prepared(insert(events), row) for row in rows]


@each_way
def test_a_write_that_breaks_a_constraint_is_no_conflict_and_changes_nothing(database, rows):
    writes = [Prepared(insert(matches), MATCH), *new_events("b", rows)]
    assert (merge(writes) is not None) == (rows == 1)
    with pytest.raises((exc.IntegrityError, psycopg.IntegrityError)):
        database.write(*writes)
    assert database.read(matches.select()) == []


@each_way
def test_a_guarded_write_that_touches_no_row_undoes_the_others(database, rows):
    guard = Prepared(insert_if_absent(matches, database.engine.name), MATCH, is_guard=True)
    database.write(guard)
    with pytest.raises(WriteConflict):
        database.write(*new_events("a", rows), guard)
    assert database.read(events.select()) == []


def test_each_part_of_a_write_sees_the_work_of_those_before_it(database):
    database.write(Prepared(insert(matches), MATCH))
    count = select(func.count()).select_from(events).scalar_subquery()
    database.write(*new_events("a", 1), Prepared(update(matches).values(active_day=count), {}))
    assert database.read(select(matches.c.active_day)) == [(1,)]


def test_a_bug_in_a_write_is_tried_once_and_logged(api, clock):
    tries = []

    def break_not_null(*_):
        tries.append(1)
        return [Prepared(insert(notices), {"notice": None})]

    game = api.create(settings={"turn_seconds": 5})
    before = game.table()
    api.context.registry.write_hooks.append(break_not_null)
    clock.skip(6)
    # Not the tests' own client, which allows only what the contract documents.
    client = httpx.Client(transport=api._transport, base_url=api.base_url)
    with capture_logs() as logged:
        paused = client.post(f"{game.path}/pause", headers={"Authorization": f"Bearer {game.host}"})
        fire_deadlines(api.context)

    assert refusal(paused) == (500, "internal_error")
    assert [line["event"] for line in logged] == ["request failed", "deadline failed"]
    assert len(tries) == 2
    assert game.table() == before


def test_faulty_sql_is_no_outage(database):
    with pytest.raises(exc.DBAPIError):
        database.read(text("SELECT no_such_column FROM matches"))
