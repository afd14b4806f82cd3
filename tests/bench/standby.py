"""Two minutes without the synchronous standby, at the real timeouts."""

import threading
import time
from functools import partial
from uuid import uuid4

from tests.bench.measuring import percentiles, report
from tests.live.replica import in_background, running_replicas
from tests.support.client import ok
from tests.support.postgres import synchronous_standby
from tests.support.server import eventually

SECONDS = 120
TABLES = 16
DOCUMENTED_BACKENDS = 11


def without_the_standby(folder, postgres):
    """One worker with 16 tables in play, through two minutes without the synchronous standby"""
    url, over = postgres.new_database(), threading.Event()
    with synchronous_standby(postgres) as standby, running_replicas(folder, url, 1) as [replica]:
        replica.api.event_hooks = {}  # checking responses would be timed with the reads
        games = [replica.create(hands=4) for _ in range(TABLES)]
        players = [in_background(partial(_play, game, over)) for game in games]
        time.sleep(3)
        standby.stop()
        stopped_at = time.monotonic()
        backends, reads = _watch(postgres, games[0], until=stopped_at + SECONDS)
        returned_at = time.monotonic()
        standby.start()
        eventually(lambda: replica.api.get("/readyz").is_success)
        recovery = time.monotonic() - returned_at
        time.sleep(5)
        over.set()
        plays = [play for player in players for play in player.result()]
        postgres.stop()
        standby.promote()
        stored = dict(standby.query("SELECT id, version FROM matches", url.rpartition("/")[2]))

    failed = sum(not worked for worked, _ in reads)
    # A commit that the standby confirmed as it stopped may be answered a moment later.
    early = sum(stopped_at + 1 < at < returned_at for at, *_ in plays)
    lost = sum(stored[match_id] < version for _, match_id, version in plays)
    _report_count("most backends", max(backends), DOCUMENTED_BACKENDS)
    _report_count(f"reads that failed, of {len(reads)}", failed, 0)
    report("a read", percentiles([took for _, took in reads]))
    _report_count("plays acknowledged without the standby", early, 0)
    _report_count(f"plays missing from the standby, of {len(plays)}", lost, 0)
    report("from starting the standby until ready", f"{recovery:.1f} s")


def _play(game, over):
    """A card a second, each retried with its key. Gives those that were acknowledged."""
    acknowledged = []
    while not over.wait(1):
        view = game.view(game.table()["to_play"])
        play = partial(game.play, view["seat"], view["legal_cards"][0], key=str(uuid4()))
        while (answer := play()).status_code == 503:
            time.sleep(1)
        acknowledged.append((time.monotonic(), game.id, ok(answer)["version"]))
    return acknowledged


def _watch(postgres, game, until):
    backends, reads = [], []
    while (began := time.monotonic()) < until:
        reads.append((game.get().is_success, 1000 * (time.monotonic() - began)))
        backends.append(len(postgres.backends()))
        time.sleep(0.25)
    return backends, reads


def _report_count(name, count, most):
    report(name, f"{count}  ({'meets' if count <= most else 'MISSES'} the target of {most})")
