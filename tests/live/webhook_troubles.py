"""Receivers that would hold up a worker, for the benchmarks to play beside.

Each is a context manager, for a Replica that was started with `trouble_settings`. It gives a
function that says how many attempts have ended since it began.
"""

import multiprocessing
import os
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from tests.db.fixtures import connect
from tests.live.receiver import Receiver, endless, make_certificate
from tests.support.platforms import keys_command, queue
from tests.support.server import eventually

_BACKLOG = 30_000  # a minute's worth, at the quickest that a worker sends
_SYSTEM_CERTIFICATES = Path("/etc/ssl/certs/ca-certificates.crt")
_numbers = count()


def trouble_settings(folder, slow_name_seconds=10):
    """The server trusts `receiver.pem` beside the system's certificates, and knows .test names."""
    trusted = make_certificate(folder / "receiver.pem").read_text()
    if _SYSTEM_CERTIFICATES.exists():
        trusted += _SYSTEM_CERTIFICATES.read_text()
    (folder / "trusted.pem").write_text(trusted)
    path = [str(Path(__file__).with_name("made_up_names")), os.environ.get("PYTHONPATH")]
    return {
        "SSL_CERT_FILE": folder / "trusted.pem",
        "PYTHONPATH": os.pathsep.join(filter(None, path)),
        "SLOW_NAME_SECONDS": slow_name_seconds,
    }


def endless_answers(replica):
    receiver = Receiver()
    receiver.respond = endless
    return _trouble(replica, receiver, receiver.url)


def closed_tls_connections(replica):
    receiver = Receiver(replica.folder / "receiver.pem")
    return _trouble(replica, receiver, receiver.url)


def slow_name(replica):
    receiver, name = Receiver(), f"receiver{next(_numbers)}.slow.test"
    lookups = replica.folder / "lookups"
    url = receiver.url.replace("127.0.0.1", name)
    return _trouble(
        replica, receiver, url, lambda: lookups.exists() and name in lookups.read_text()
    )


@contextmanager
def _trouble(replica, receiver, url, has_begun=None):
    def attempts():
        return replica.metric("whist_webhook_attempts_total")

    # In a process of its own, where it cannot slow the thread that is timing the plays.
    process = multiprocessing.get_context("fork").Process(target=receiver.serve_forever)
    process.start()
    receiver.server_close()
    key_id = keys_command(replica, "create", "--webhook-url", url, "--json")["id"]
    try:
        before = attempts()
        with closing(connect(replica.database_url)) as database:
            queue(database, key_id, _BACKLOG)
        eventually(has_begun or (lambda: attempts() > before))
        yield lambda: attempts() - before
    finally:
        keys_command(replica, "webhook", key_id, "--off")
        process.kill()
        process.join()
