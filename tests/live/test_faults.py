"""Play that goes on while the machinery under it fails.

This is the short form. The full one has 50 tables of whole games, and prints its figures:

    FULL_FAULT_TEST=1 .venv/bin/pytest tests/live/test_faults.py -s
"""

import os

from tests.live.crowd import Crowd

FULL = bool(os.environ.get("FULL_FAULT_TEST"))
TABLES, SETTINGS, ROUNDS = (50, {}, 3) if FULL else (4, {"hands": 1}, 1)


def complaints(replicas):
    """What the servers logged beyond requests and outages, such as a stop that timed out."""
    lines = [line for replica in replicas for line in replica.log_lines]
    expected = ("serving", "request", "database unavailable")
    return [line for line in lines if line["event"] not in expected]


def test_nothing_is_lost_while_replicas_are_killed_and_the_database_crashes(
    own_postgres, start_replicas
):
    replicas = start_replicas(own_postgres.new_database(), count=3)
    with Crowd(replicas, TABLES, SETTINGS) as crowd:
        for turn in range(ROUNDS):
            victims = [replicas[turn], replicas[turn - 1]]
            for victim in victims:
                crowd.play_a_while()
                victim.kill()
            crowd.play_a_while()
            for victim in victims:
                victim.launch()
            for victim in victims:
                victim.wait_until_up()
            crowd.play_a_while()
            own_postgres.stop("immediate")
            own_postgres.start()
        crowd.play_a_while()

    print(f"\n{TABLES} tables, {2 * ROUNDS} kills, {ROUNDS} crashes: {dict(crowd.figures)}")
    assert crowd.figures["lost connections"] > 0
    assert crowd.figures["matches"] >= TABLES
    assert complaints(replicas) == []


def test_a_rolling_restart_fails_no_request_and_loses_no_card(postgres, start_replicas):
    replicas = start_replicas(postgres.new_database(), count=2)
    with Crowd(replicas, TABLES, SETTINGS) as crowd:
        for replica in replicas:
            crowd.play_a_while()
            assert replica.stop() == 0
            replica.start()
        crowd.play_a_while()

    print(f"\n{TABLES} tables, a rolling restart: {dict(crowd.figures)}")
    assert crowd.figures["matches"] >= TABLES
    assert complaints(replicas) == []
