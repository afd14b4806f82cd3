"""Play that goes on while the machinery under it fails.

This is the short form. The full one has 50 tables play 100,000 cards, and prints its figures:

    FULL_FAULT_TEST=1 .venv/bin/pytest tests/live/test_faults.py -s -k nothing_is_lost
"""

import os
import time
from collections import Counter
from contextlib import ExitStack

import httpx
import pytest

from tests.bench.release import FIRST_RELEASE, LAST_RELEASE, unpack_release
from tests.live.cable import A_NOTICE, Cable
from tests.live.crowd import Crowd
from tests.support.postgres import Postgres
from tests.support.server import eventually, free_port
from whist_api.db.postgresql.connection import SILENCE_SECONDS

FULL = bool(os.environ.get("FULL_FAULT_TEST"))
TABLES, SETTINGS, CARDS, ROUNDS = (50, {}, 100_000, 5) if FULL else (4, {"hands": 1}, 0, 1)


def complaints(replicas):
    """What the servers logged beyond requests and outages, such as a stop that timed out."""
    lines = [line for replica in replicas for line in replica.log_lines]
    expected = ("serving", "request", "database unavailable")
    return [line for line in lines if line["event"] not in expected]


class Machinery:
    """Three replicas on a primary with a synchronous standby. The first has a cable to be cut."""

    def __init__(self, stack, primary, start_replicas):
        self._stack, self._primary = stack, primary
        url = primary.new_database()
        self._cable = stack.enter_context(Cable(primary.port))
        # The others have both servers in their URL. Each new standby takes the port that is free.
        self._free_port = free_port()
        both = url.replace(f":{primary.port}/", f":{primary.port},127.0.0.1:{self._free_port}/")
        self.replicas = [*start_replicas(self._cable.url(url)), *start_replicas(both, count=2)]

    def kill_two_replicas(self, crowd):
        for victim in self.replicas[1:]:
            victim.kill()
            crowd.play_a_while()
        for victim in self.replicas[1:]:
            victim.launch()
        for victim in self.replicas[1:]:
            victim.wait_until_up()

    def kill_between_commit_and_notice(self, crowd):
        self._cable.cut_before(A_NOTICE)
        eventually(self._cable.was_cut.is_set)
        self.replicas[0].kill()
        crowd.play_a_while()
        self._cable.mend(losing_what_was_sent=True)
        self.replicas[0].start()

    def cut_the_network(self, _crowd):
        self._cable.cut()
        time.sleep(SILENCE_SECONDS + 1)
        self._cable.mend()

    def crash_the_database(self, _crowd):
        self._primary.stop("immediate")
        self._primary.start()

    def fail_over(self, crowd):
        standby = self._stack.enter_context(Postgres(self._primary, self._free_port))
        self._primary.set(synchronous_standby_names="*")
        eventually(self._primary.has_synchronous_standby)
        crowd.play_a_while()
        self._primary.stop("immediate")
        standby.promote()
        self._primary, self._free_port = standby, self._primary.port
        self._cable.to_port = standby.port


def test_nothing_is_lost_while_replicas_networks_and_databases_fail(own_postgres, start_replicas):
    suffered = Counter()
    with ExitStack() as stack:
        machinery = Machinery(stack, own_postgres, start_replicas)
        faults = ROUNDS * [
            machinery.kill_two_replicas,
            machinery.kill_between_commit_and_notice,
            machinery.cut_the_network,
            machinery.crash_the_database,
            machinery.fail_over,
        ]
        with Crowd(machinery.replicas, TABLES, SETTINGS, not FULL, rated_tables=2) as crowd:
            for number, fault in enumerate(faults):
                crowd.play_a_while(at_least=CARDS * number // len(faults))
                fault(crowd)
                suffered[fault.__name__] += 1
            crowd.play_a_while(at_least=CARDS)
        assert complaints(machinery.replicas) == []

    print(f"\n{TABLES} tables, {dict(suffered)}: {dict(crowd.figures)}")
    assert crowd.figures["lost connections"] > 0
    assert crowd.figures["503s"] > 0
    assert crowd.figures["rated hands"] >= 4
    assert crowd.figures["matches"] >= TABLES


@pytest.mark.parametrize("commit", [FIRST_RELEASE, LAST_RELEASE])
def test_a_rolling_upgrade_from_a_release_fails_no_client(
    postgres, start_replicas, tmp_path, commit
):
    release = unpack_release(tmp_path, commit)
    # No computer plays here, and compiling the release's Hard would take most of the test's time.
    no_warm_up = "from whist_api import bots; bots.warm_up = lambda: None"
    (release / "sitecustomize.py").write_text(no_warm_up)
    replicas = start_replicas(postgres.new_database(), 2, PYTHONPATH=release)
    assert "Content-Language" not in httpx.get(f"{replicas[0].url}/v1/presets").headers
    with Crowd(replicas, TABLES, SETTINGS, checks_answers=False) as crowd:
        for replica in replicas:
            crowd.play_a_while()
            assert replica.stop() == 0
            del replica.settings["PYTHONPATH"]
            replica.start()
        crowd.play_a_while()

    print(f"\n{TABLES} tables, a rolling upgrade: {dict(crowd.figures)}")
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
