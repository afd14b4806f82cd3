"""What a long queue of webhooks costs, and how long it can get."""

import json
import re
from collections import Counter
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from sqlalchemy import event

from tests.support.platforms import keys_command, new_key, queue
from whist_api.features.accounts import queries as keys
from whist_api.features.webhooks.queries import outbox
from whist_api.features.webhooks.service.delivery import retry_delay
from whist_api.features.webhooks.service.outbox import trim_backlogs
from whist_api.features.webhooks.tables import webhooks


@pytest.fixture
def database(api_on_each_database):
    return api_on_each_database.context.database


@pytest.fixture
def key_ids(api_on_each_database, database):
    for _ in range(2):
        new_key(api_on_each_database, "http://127.0.0.1:9/never-called")
    return [key.id for key in keys.list_keys(database)]


@contextmanager
def statements_of(database):
    seen = []

    def note(_connection, _cursor, sql, values, *_):
        seen.append((sql, values))

    event.listen(database.engine, "before_cursor_execute", note)
    yield seen
    event.remove(database.engine, "before_cursor_execute", note)


def work_of(database, sql, values):
    """SQLite's instructions, or the pages that PostgreSQL touches."""
    with database.connect() as connection:
        if database.engine.name == "postgresql":
            plan = connection.exec_driver_sql(f"EXPLAIN (ANALYZE, BUFFERS) {sql}", values).all()
            buffers = next(line for (line,) in plan if "Buffers" in line)
            return sum(map(int, re.findall(r"\d+", buffers)))
        steps, driver = [], connection.connection.driver_connection
        driver.set_progress_handler(lambda: steps.append(1), 10)
        connection.exec_driver_sql(sql, values).all()
        driver.set_progress_handler(None, 0)
        return len(steps)


@pytest.mark.parametrize("under_way", [0, 16])
def test_a_poll_does_not_walk_a_backlog(database, key_ids, under_way):
    stuck, sound = key_ids
    queue(database, stuck, 20_000)
    with database.connect() as connection:
        connection.exec_driver_sql("ANALYZE")  # so that the planner sees one key with every row
    queue(database, sound, 1, due_at=1)

    with statements_of(database) as statements:
        due = outbox.list_due(database, 1, {stuck: under_way}, limit=16)
    assert Counter(at.key_id for at in due) == Counter({stuck: 16 - under_way, sound: 1})
    whole_queue = work_of(database, "SELECT max(body) FROM webhooks", ())
    assert 0 < sum(work_of(database, *statement) for statement in statements) < whole_queue / 10


def kinds_queued(database, key_id):
    rows = database.read(webhooks.select().where(webhooks.c.key_id == key_id))
    return Counter((json.loads(row.body)["type"], row.ready_at) for row in rows)


def test_a_long_queue_loses_old_turn_notices_first_and_then_the_oldest_results(
    database, key_ids, monkeypatch
):
    monkeypatch.setattr(outbox, "_SKIP", 70)
    long, short = key_ids
    for ready_at, kind in enumerate(2 * ["match.ended", "seat.must_act"]):
        # The older a webhook is, the more often it has failed, and the later it is tried again.
        queue(database, long, 250, kind, due_at=100 - ready_at, ready_at=ready_at)
    queue(database, short, 300, "seat.must_act")

    trim_backlogs(database, kept=300)
    assert kinds_queued(database, long) == {
        ("seat.must_act", 3): 250,
        ("match.ended", 2): 250,
        ("match.ended", 0): 100,
    }
    assert kinds_queued(database, short) == {("seat.must_act", 0): 300}


@pytest.mark.parametrize("command", [["revoke"], ["webhook", "--off"]], ids=["revoke", "off"])
def test_a_keys_queue_goes_with_its_receiver(database, database_url, key_ids, command):
    for key_id in key_ids:
        queue(database, key_id, 450)
    keys_command(SimpleNamespace(database_url=database_url), *command, key_ids[0])
    assert outbox.list_backlogs(database) == {key_ids[1]: True}
    assert outbox.count_backlog(database, now=0) == 450


def test_what_an_interrupted_command_left_is_never_sent_and_goes_a_little_at_a_time(
    database, key_ids
):
    queue(database, key_ids[0], 450)
    with database.transaction() as tx:
        keys.revoke_key(tx, key_ids[0], now=1)
    assert outbox.list_due(database, 1, {}, limit=16) == []
    with statements_of(database) as statements:
        trim_backlogs(database)
    assert [len(values) for sql, values in statements if "DELETE" in sql] == [200, 200, 50]
    assert outbox.count_backlog(database, now=0) == 0


@pytest.mark.parametrize(
    ("attempts_before", "retry_after", "seconds"),
    [(0, 0, 1), (3, 2, 8), (80, 0, 3600), (0, 7200, 7200)],
)
def test_retries_are_spread_out_and_never_early(attempts_before, retry_after, seconds):
    delays = {retry_delay(attempts_before, retry_after) for _ in range(100)}
    assert 1000 * seconds <= min(delays) < max(delays) <= 1200 * seconds
